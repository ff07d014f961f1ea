"""Refuting a state by cases, with the hypotheses as they stand.

All lemmas are proved together, by induction on the multiset of their atoms' derivation heights.
So a proof may use any lemma, its own goal included, on hits that are smaller in that order.
"""

from collections.abc import Callable
from typing import NamedTuple, TypeAlias

from alps_py.algebra.terms import substitute
from alps_py.search.method import Search
from alps_py.search.trees import depth
from alps_py.search.trees.hypotheses import Hypotheses
from alps_py.search.trees.lemmas import EQUAL, Gap, Lemma
from alps_py.search.trees.proofs import (
    Apply,
    ByDepth,
    ByGap,
    ByGoal,
    ByRedex,
    Invert,
    Proof,
    Split,
    needs_hit,
    refutes,
)
from alps_py.search.trees.state import (
    OUTER,
    STRIDE,
    Frames,
    Slots,
    State,
    Use,
    denial,
    frame_of,
    inequality,
)
from alps_py.search.trees.work import NODE

NOTHING = Lemma(())
"""The goal of a proof that is no part of the induction, and may use every lemma freely."""

OpenCase: TypeAlias = Callable[[State, list[depth.Inequality]], Search[Proof]]
"""What to do once the rule's products are decided, given what is known of depths."""

_CONSTRAINED_FIRST = 2


class Rewritten(NamedTuple):
    use: Use
    state: State


class Prover:
    def __init__(self, goal: Lemma | Gap, hypotheses: Hypotheses, frames: Frames) -> None:
        self.goal = goal if isinstance(goal, Lemma) else NOTHING
        self.hypotheses, self.frames, self.meter = hypotheses, frames, hypotheses.meter
        # A gap may assume, of its own instance, the nested gaps and those that end further inside.
        # A nested gap may assume none.
        self._own_gaps, self._has_own_nested_gaps = 0, False
        if isinstance(goal, Gap) and goal.under is None:
            self._own_gaps = (1 << goal.hits.bit_length() - 1) - 1
            self._has_own_nested_gaps = True

    def refute(self, state: State | None, open_case: OpenCase) -> Search[Proof]:
        if state is None:
            return None
        self.meter.work += NODE
        if self.meter.pause_is_due():
            yield
        if forced := self.forced(state):
            slot, is_hit, gap = forced
            if is_hit:
                case = yield from self.refute(state.hit(slot), open_case)
                return Split(slot, gap, case) if needs_hit(case, slot) else case
            case = yield from self.refute(state.free(slot), open_case)
            return case if self._refutes(case, state) else Split(slot, case, gap)
        outcome = self.consequence(state)
        if isinstance(outcome, Rewritten):
            case = yield from self.refute(outcome.state, open_case)
            return case if self._refutes(case, state) else Apply(outcome.use, case)
        if not isinstance(outcome, list):
            return outcome
        urgent = self.most_urgent(state)
        if urgent is None:
            return (yield from open_case(state, outcome))
        return (yield from self.split(state, urgent, open_case))

    def invert(self, state: State, slot: int, open_case: OpenCase) -> Search[Proof]:
        cases = []
        for inverted in self.frames.invert(state, slot):
            cases.append((yield from self.refute(inverted, open_case)))
        return Invert(slot, cases)

    def split(self, state: State, slot: int, open_case: OpenCase) -> Search[Proof]:
        """If the proof of one case does without the split, it serves for both."""
        free = yield from self.refute(state.free(slot), open_case)
        if self._refutes(free, state):
            return free
        hit = yield from self.refute(state.hit(slot), open_case)
        return Split(slot, free, hit) if needs_hit(hit, slot) else hit

    def _refutes(self, proof: Proof, state: State) -> bool:
        self.meter.work += NODE // 2
        return refutes(proof, state, self.goal, self.frames)

    def forced(self, state: State) -> tuple[int, bool, ByGap] | None:
        """A slot, whether it has to be a hit, and what rules the other case out."""
        for frame, marks in state.marks.items():
            under = self._under(state, frame) if self.hypotheses.nests else None
            forced = self.hypotheses.forced(*marks, self._own_gaps if frame == OUTER else -1, under)
            if forced:
                return frame + forced.product, forced.is_hit, ByGap(frame, forced.gap)
        return None

    def _under(self, state: State, frame: int) -> int | None:
        slot = self.frames.premise_derived_by(state, frame)
        if slot is None or (frame_of(slot) == OUTER and not self._has_own_nested_gaps):
            return None
        return slot % STRIDE

    def cases(self, state: State) -> list[State] | None:
        """One step of `refute`, without its proof. None once the rule's products are decided."""
        cases: list[State | None]
        if forced := self.forced(state):
            cases = [state.hit(forced[0]) if forced[1] else state.free(forced[0])]
        elif not isinstance(outcome := self.consequence(state), list):
            cases = [outcome.state] if isinstance(outcome, Rewritten) else []
        elif (slot := self.most_urgent(state)) is not None:
            cases = [state.hit(slot), state.free(slot)]
        else:
            return None
        return [case for case in cases if case is not None]

    def consequence(
        self, state: State
    ) -> ByGoal | ByRedex | ByDepth | Apply | Rewritten | list[depth.Inequality]:
        """A step that closes the state, or one that narrows it, or else its inequalities."""
        if self.goal.pattern is not None and self.goal.concludes(state.subject):
            return ByGoal()
        if self.frames.theory.redexes:
            for slot, hit in state.hits.items():
                if self.frames.theory.redex_among(hit):
                    return ByRedex(slot)
        uses: list[Use] = []
        known = []
        closing = narrowing = None
        for lemma, slots, values in self.hypotheses.instances(state.hits):
            if lemma.margin is not None:
                if self._is_smaller(lemma, slots):
                    uses.append((lemma, slots))
                    known.append(inequality(lemma, values))
            elif lemma.subject is None:
                if closing is None and self._is_smaller(lemma, slots):
                    closing = lemma, slots
            elif (
                (narrowing is None or narrowing[0][0].pattern != EQUAL == lemma.pattern)
                and not lemma.concludes(substitute(lemma.subject, values))
                and self._is_smaller(lemma, slots)
            ):
                narrowing = (lemma, slots), values
        known += denial(self.goal, state)
        self.meter.work += len(known)
        if core := depth.contradiction(known):
            needed = {ceiling[2] for ceiling in core}
            return ByDepth([use for index, use in enumerate(uses) if index in needed])
        if closing is not None:
            return Apply(closing, None)
        if narrowing is None:
            return known
        narrowed = self.frames.apply(state, *narrowing)
        return Apply(narrowing[0], None) if narrowed is None else Rewritten(narrowing[0], narrowed)

    def _is_smaller(self, lemma: Lemma, slots: Slots) -> bool:
        """Some of the goal's own atoms are dropped, or replaced by hits from their derivations."""
        if min(slots) >= OUTER:
            return True
        own = [slot for slot in slots if slot < OUTER]
        if len(own) == len(slots) == len(self.goal.atoms):
            return lemma.margin is not None and self.goal.margin is None
        return all(self.frames.ancestry(slot)[-1] not in own for slot in slots if slot >= OUTER)

    def most_urgent(self, state: State) -> int | None:
        """Outer products of the rule first, and sooner those whose value is constrained."""
        rules = self.frames.theory.rules
        values = [atom[1][1] for atom in state.undecided.values()]

        def score(slot: int) -> float:
            value = state.undecided[slot][1][1]
            constrained = type(value) is not int or values.count(value) > 1
            rule = rules[state.marks[frame_of(slot)][0]]
            return rule.urgency[slot % STRIDE] - _CONSTRAINED_FIRST * constrained

        slots = [slot for slot in state.undecided if frame_of(slot) in state.marks]
        return min(slots, key=score, default=None)
