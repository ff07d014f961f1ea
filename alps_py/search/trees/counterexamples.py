"""Open cases that the facts satisfy."""

from alps_py.algebra.terms import Term
from alps_py.search.trees.goals import Goal, Query
from alps_py.search.trees.lemmas import Gap
from alps_py.search.trees.prover import Prover
from alps_py.search.trees.state import STRIDE, State


def take_counterexample(goal: Goal, prover: Prover, state: State, effort: int) -> bool:
    """Whether the case is one. If so, its hits become facts, and its frames known patterns."""
    facts, atoms = prover.hypotheses.evidence.facts, list(prover.frames.open_hits(state))
    if state.undecided or not all(map(facts.fits, atoms)):
        return False
    solution = facts.violation(prover.goal, atoms, state.subject, effort)
    if solution is None or isinstance(goal, Query):
        return solution is not None
    for frame, (rule, frame_hits, _) in state.marks.items():
        facts.patterns.add((rule, frame_hits))
        if (slot := prover.frames.premise_derived_by(state, frame)) is not None:
            facts.nested_hits[slot % STRIDE] |= frame_hits
    prover.hypotheses.forget_patterns()
    hits: list[Term] = list(reversed(state.hits.values()))
    if isinstance(goal, Gap) and state.subject is not None:
        hits.append(state.subject)
    for fact in facts.instantiate(hits, atoms, solution):
        facts.add(fact)
    return True
