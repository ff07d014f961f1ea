"""Rare products: those that can be a hit, but not within the derivation of their own hit.

Inverting such a hit seems to lead to ever deeper ones, and each would need its own lemma. Nested
gaps end that line at once.
"""

from collections.abc import Iterable

from alps_py.search.method import Search
from alps_py.search.trees.counterexamples import take_counterexample
from alps_py.search.trees.goals import start
from alps_py.search.trees.hypotheses import Hypotheses
from alps_py.search.trees.lemmas import Gap
from alps_py.search.trees.prover import Prover
from alps_py.search.trees.state import STRIDE, Frames, State, frame_of
from alps_py.search.trees.work import NODE

_EXAMINED_CASES, _EFFORT = 30, 500
_MOST_RARE_IN_A_LINE = 2


class NestedGaps:
    """Sampling says little about nesting, so each guess is first searched for a counterexample."""

    def __init__(self, hypotheses: Hypotheses) -> None:
        self._hypotheses, self._evidence = hypotheses, hypotheses.evidence
        self._examined: set[Gap] = set()

    def guess(self, frames: Frames) -> Search[None]:
        """Assume that rare products do not nest in each other, unless they are seen to."""
        (rule,) = frames.theory.rules
        rare = []
        for product in range(len(rule.products)):
            can_hit = not self._evidence.excludes(Gap(0, 1 << product, 0))
            if can_hit and (yield from self._survives(Gap.nested(product, product), frames)):
                rare.append(product)
        for gap in [Gap.nested(outer, inner) for outer in rare for inner in rare]:
            if (yield from self._survives(gap, frames)):
                self._hypotheses.add_gaps([gap])

    def _survives(self, gap: Gap, frames: Frames) -> Search[bool]:
        if gap not in self._examined and self._evidence.excludes(gap):
            self._examined.add(gap)
            prover, first = start(gap, self._hypotheses, frames)
            pending, cases_left = [first] if first else [], _EXAMINED_CASES
            while pending and cases_left:
                prover.meter.work += NODE
                if prover.meter.pause_is_due():
                    yield
                if (cases := prover.cases(state := pending.pop())) is not None:
                    pending += cases
                elif take_counterexample(gap, prover, state, _EFFORT):
                    self._hypotheses.ban_violated()
                    break
                else:
                    cases_left -= 1
        return self._evidence.excludes(gap)


def rare_hit(prover: Prover, state: State, slots: Iterable[int]) -> int | None:
    """One to invert, as a lemma about it would lose the gaps that are nested under it."""

    def is_rare(slot: int) -> bool:
        own = Gap.nested(slot % STRIDE, slot % STRIDE)
        return frame_of(slot) in state.marks and own in prover.hypotheses.gaps

    for slot in filter(is_rare, slots if prover.hypotheses.nests else ()):
        if sum(map(is_rare, prover.frames.ancestry(slot))) <= _MOST_RARE_IN_A_LINE:
            return slot
    return None
