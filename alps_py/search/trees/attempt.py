"""One attempt at one theory: prove a goal, then everything that its proof assumed.

A goal that turns out false, or stays open, is banned, and the proofs that cited it are made again.
"""

from collections.abc import Callable
from functools import partial

from alps_py.search.method import Search
from alps_py.search.trees.evidence import Evidence
from alps_py.search.trees.facts import Facts
from alps_py.search.trees.goals import Goal, Proved, Query, Refuted, Stuck, start
from alps_py.search.trees.hypotheses import Hypotheses
from alps_py.search.trees.learning import Learner
from alps_py.search.trees.lemmas import ANY, FUNCTIONAL, Gap, Lemma, first_guesses
from alps_py.search.trees.nesting import NestedGaps
from alps_py.search.trees.open_cases import OpenCases
from alps_py.search.trees.proofs import Invert, Proof, cited
from alps_py.search.trees.prover import Prover
from alps_py.search.trees.rule import Theory
from alps_py.search.trees.sampling import Clash, look_for_clash, sample
from alps_py.search.trees.state import Frames, State
from alps_py.search.trees.style import Style


class Attempt:
    def __init__(self, theory: Theory, style: Style, facts: Facts) -> None:
        self.theory, self.style, self.facts = theory, style, facts
        self.frames = Frames(theory)
        self.hypotheses = Hypotheses(theory, Evidence(facts), style.longest_gap)
        self.learner = Learner(self.hypotheses, style)
        self.proved: dict[Goal, Proved] = {}
        self._generations: dict[Goal, int] = {}
        self._nested_gaps = NestedGaps(self.hypotheses)

    def inherit(self, earlier: "Attempt") -> None:
        """Take over the proofs that leave no learned lemma to be proved. They cost nothing more."""
        learned = earlier._generations
        self.proved, self.frames = dict(earlier.proved), earlier.frames
        while self._drop_proofs_citing(lambda claim: claim in learned and claim not in self.proved):
            pass
        claims = self.needed(*self.proved)
        self.assume(claims)
        self._generations = {claim: 1 for claim in claims if claim in learned}

    def assume(self, claims: list[Goal]) -> None:
        self.hypotheses.add(claim for claim in claims if isinstance(claim, Lemma))
        self.hypotheses.add_gaps(claim for claim in claims if isinstance(claim, Gap))

    def run(self) -> Search["Attempt"]:
        """Prove that `Code` is functional. Raises Clash or Stuck."""
        yield from sample(self.theory, self.facts, self.style.richness)
        self.hypotheses.add(first_guesses(self.style.largest_margin))
        yield from self._review()
        try:
            yield from self.establish(FUNCTIONAL)
        except Refuted:
            raise Clash(self.facts) from None
        return self

    def needed(self, *goals: Goal) -> list[Goal]:
        """The goals, and all that their proofs rest on so far."""
        found, seen = list(goals), set(goals)
        for goal in found:
            if goal in self.proved:
                new = [claim for claim in self.proved[goal].assumes if claim not in seen]
                found += new
                seen.update(new)
        return found

    def establish(self, main: Goal) -> Search[None]:
        """Raises Refuted or Stuck if the main goal is."""
        while unproved := [goal for goal in self.needed(main) if goal not in self.proved]:
            goal = min(unproved, key=self._rank)
            try:
                proof = yield from self._prove(goal)
                self.proved[goal] = Proved(proof, cited(proof))
            except (Refuted, Stuck):
                if goal == main or isinstance(goal, Query):
                    raise
                self.hypotheses.ban(goal)
                yield from self._review()

    def _rank(self, goal: Goal) -> tuple[bool, float]:
        """What most proofs rest on goes first, so that a false guess is found out early."""
        if not isinstance(goal, Lemma):
            return True, 0
        return goal.margin is None or goal in self._generations, self.learner.price([goal])

    def _review(self) -> Search[None]:
        """Hold the hypotheses against the facts, and guess what the facts now suggest."""
        self.hypotheses.ban_violated()
        if self.style.nests and len(self.theory.rules) == 1:
            yield from self._nested_gaps.guess(self.frames)
        look_for_clash(self.facts)
        self.hypotheses.add(self.learner.conjectures.about((ANY,)))
        self._drop_proofs_citing(self.hypotheses.banned.__contains__)

    def _drop_proofs_citing(self, is_lost: Callable[[Goal], bool]) -> bool:
        """A lost goal's own proof goes too. Whether there were any."""
        dropped = [
            goal
            for goal, proved in self.proved.items()
            if is_lost(goal) or any(map(is_lost, proved.assumes))
        ]
        for goal in dropped:
            del self.proved[goal]
        return bool(dropped)

    def start(self, goal: Goal) -> tuple[Prover, State | None]:
        return start(goal, self.hypotheses, self.frames)

    def _prove(self, goal: Goal) -> Search[Proof]:
        prover, state = self.start(goal)
        cases = OpenCases(goal, prover, self.learner, self._generations)
        settle = partial(cases.settle, self.style.lookahead)

        def invert_from(slot: int, state: State | None) -> Search[Proof]:
            if state is None or slot == len(prover.goal.atoms):
                return (yield from prover.refute(state, settle))
            cases = []
            for inverted in self.frames.invert(state, slot):
                cases.append((yield from invert_from(slot + 1, inverted)))
            return Invert(slot, cases)

        return invert_from(0, state)
