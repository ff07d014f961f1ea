"""What to do with a case that the hypotheses do not close.

It is a counterexample, or is closed by inverting further, or calls for a new lemma.
"""

from functools import partial

from alps_py.algebra.terms import size
from alps_py.search.method import Search
from alps_py.search.trees import depth
from alps_py.search.trees.counterexamples import take_counterexample
from alps_py.search.trees.goals import Goal, Refuted, Stuck
from alps_py.search.trees.learning import Learner
from alps_py.search.trees.lemmas import Gap
from alps_py.search.trees.nesting import rare_hit
from alps_py.search.trees.proofs import Proof
from alps_py.search.trees.prover import Prover
from alps_py.search.trees.rule import Atom
from alps_py.search.trees.state import OUTER, State

_PROBED_HITS, _PROBE_WIDTH, _PROBE_FUEL = 4, 2, 20
_EFFORT = 2_000


class OpenCases:
    """Those of one goal. `generations` has each learned lemma's distance from the first goals."""

    def __init__(
        self, goal: Goal, prover: Prover, learner: Learner, generations: dict[Goal, int]
    ) -> None:
        self._goal, self._prover, self._learner = goal, prover, learner
        self._generations = generations
        self._fuel = 0

    def settle(self, lookahead: int, state: State, known: list[depth.Inequality]) -> Search[Proof]:
        """Raises Refuted or Stuck."""
        prover, learner, style = self._prover, self._learner, self._learner.style
        if take_counterexample(self._goal, prover, state, _EFFORT):
            raise Refuted
        slots = prover.frames.open_hits(state)
        settle = partial(self.settle, lookahead)
        for nesting in range(style.probe_depth):
            for atom in sorted(slots, key=_probe_order)[:_PROBED_HITS]:
                self._fuel = _PROBE_FUEL
                if proof := (yield from self._probe(nesting, state, slots[atom])):
                    return proof
            if rare := rare_hit(prover, state, slots.values()):
                return (yield from prover.invert(state, rare, settle))
        if state.undecided:  # A query's own products, which are evaluated from the inside out.
            return (yield from prover.split(state, min(state.undecided), settle))
        generation = self._generations.get(self._goal, 0)
        if generation < style.generations:
            lemmas = yield from learner.propose(list(slots), known)
            if lemmas and (not lookahead or learner.price(lemmas) <= style.cheap_lemma):
                prover.hypotheses.add(lemmas)
                self._generations.update(dict.fromkeys(lemmas, generation + 1))
                return (yield from prover.refute(state, settle))
        if not lookahead or not slots:
            self._suspect(state)
            raise Stuck

        def promise(atom: Atom) -> tuple[bool, bool, int, int]:
            bare, smallness = _probe_order(atom)
            inversions = len(prover.frames.ancestry(slots[atom]))
            return learner.evidence.facts.fits(atom), bare, inversions, smallness

        slot = slots[min(slots, key=promise)]
        return (yield from prover.invert(state, slot, partial(self.settle, lookahead - 1)))

    def _suspect(self, state: State) -> None:
        evidence, atoms = self._learner.evidence, self._prover.goal.atoms
        if atoms:
            evidence.suspect([state.hits[slot] for slot in range(len(atoms))])
        elif isinstance(self._goal, Gap) and self._goal.under is None:
            evidence.suspected_patterns.add(state.marks[OUTER][:2])

    def _probe(self, nesting: int, state: State, slot: int) -> Search[Proof]:
        """Close the state by inverting a hit, without any new lemma; None if that fails."""

        def go_deeper(state: State, _: list[depth.Inequality]) -> Search[Proof]:
            self._fuel -= 1
            slots = self._prover.frames.open_hits(state) if nesting else {}
            for atom in sorted(slots, key=_probe_order)[:_PROBE_WIDTH]:
                if self._fuel > 0 and (
                    proof := (yield from self._probe(nesting - 1, state, slots[atom]))
                ):
                    return proof
            raise Stuck

        try:
            return (yield from self._prover.invert(state, slot, go_deeper))
        except Stuck:
            return None


def _probe_order(atom: Atom) -> tuple[bool, int]:
    """A hit on two bare variables always has solutions, so inverting it seldom helps."""
    return type(atom[0]) is int and type(atom[1][0]) is int, -size(atom)
