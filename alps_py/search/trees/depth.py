"""Inequalities between the depths of trees.

    depth(leaf) = 0        depth⟨s, t⟩ = max(depth(s), depth(t)) + 1

So `depth(s) + k ≤ depth(t)` says of each variable v of s that v ≤ max(w₁ + e₁, …, wₙ + eₙ), over
the variables w of t. Such ceilings contradict each other when none of a set of variables can be
the deepest, and lowering every variable to its ceiling, again and again, finds that set.
"""

from collections.abc import Sequence
from functools import lru_cache
from typing import TypeAlias

from alps_py.algebra.terms import Term, children

Ceiling: TypeAlias = "tuple[int, tuple[tuple[int, int], ...], int]"
"""v, each (w, e), and the position of the inequality that says so."""
Inequality: TypeAlias = "tuple[Term, Term, int]"
"""(s, t, k) says depth(s) + k ≤ depth(t)."""

LEAVES = -1
"""All leaves are equally deep, so one variable stands for them."""
NO_MARGIN = -1_000
OBVIOUS = -1
"""In place of an inequality's position: no tree is shallower than a leaf."""
_DOUBLINGS = 7


@lru_cache(maxsize=1 << 15)
def profile(term: Term) -> dict[int, int]:
    """How far down each variable lies at its lowest. Leaves count only if they lie lower."""
    if not isinstance(term, tuple):
        return {term if isinstance(term, int) else LEAVES: 0}
    left, right = children(term)
    lowest = {variable: level + 1 for variable, level in profile(left).items()}
    for variable, level in profile(right).items():
        if lowest.get(variable, 0) <= level:
            lowest[variable] = level + 1
    if LEAVES in lowest and sum(level >= lowest[LEAVES] for level in lowest.values()) > 1:
        del lowest[LEAVES]
    return lowest


def margin(lower: Term, upper: Term) -> int:
    """The largest k with depth(lower) + k ≤ depth(upper) in every instance."""
    above = profile(upper)
    return min(
        (max(above.values()) if variable == LEAVES else above.get(variable, NO_MARGIN)) - level
        for variable, level in profile(lower).items()
    )


@lru_cache(maxsize=1 << 15)
def _limits(inequality: Inequality) -> list[tuple[int, tuple[tuple[int, int], ...]]]:
    lower, upper, gap = inequality
    above = profile(upper)
    return [
        (variable, tuple([(w, e - level - gap) for w, e in above.items() if w != variable]))
        for variable, level in profile(lower).items()
        if above.get(variable, NO_MARGIN) < level + gap
    ]


def contradiction(inequalities: Sequence[Inequality]) -> list[Ceiling] | None:
    """Ceilings that push all of their variables down without end."""
    ceilings = [
        (variable, limits, index)
        for index, inequality in enumerate(inequalities)
        for variable, limits in _limits(inequality)
    ]
    if any(LEAVES in profile(upper) for _, upper, _ in inequalities):
        others = {ceiling[0] for ceiling in ceilings} - {LEAVES}
        ceilings += [(LEAVES, ((variable, 0),), OBVIOUS) for variable in others]
    while True:
        capped = {ceiling[0] for ceiling in ceilings}
        binding = []
        for ceiling in ceilings:
            if not ceiling[1]:
                return [ceiling]
            for variable, _ in ceiling[1]:
                if variable not in capped:
                    break
            else:
                binding.append(ceiling)
        if not binding:
            return None
        if len(binding) == len(ceilings):
            return _endless_descent(ceilings, dict.fromkeys(capped, 0))
        ceilings = binding


def _endless_descent(ceilings: list[Ceiling], height: dict[int, int]) -> list[Ceiling] | None:
    for doubling in range(_DOUBLINGS):
        lowered_by: dict[int, dict[Ceiling, None]] = {}
        for _ in range(1 << doubling):
            settled = True
            for ceiling in ceilings:
                variable, limits, _ = ceiling
                limit = max([height[other] + offset for other, offset in limits])
                if limit < height[variable]:
                    height[variable], settled = limit, False
                    lowered_by.setdefault(variable, {})[ceiling] = None
            if settled:
                return None
        cores = [core for start in lowered_by if (core := _closed_set(start, lowered_by))]
        if cores:
            return min(cores, key=len)
    return None


def _closed_set(start: int, lowered_by: dict[int, dict[Ceiling, None]]) -> list[Ceiling] | None:
    """If all that held `start` up sank as well, the same steps can be repeated for ever."""
    reached, core = [start], []
    for variable in reached:
        if variable not in lowered_by:
            return None
        for ceiling in lowered_by[variable]:
            core.append(ceiling)
            reached += [other for other, _ in ceiling[1] if other not in reached]
    return core


def potentials(core: Sequence[Ceiling]) -> tuple[int, list[tuple[int, int, int]]]:
    """A scale, and one (inequality, variable, potential) each, that let the checker skip descent.

    Each variable's potential exceeds the potential of its ceiling, with depths scaled.
    """
    potential = {ceiling[0]: 0 for ceiling in core}
    scale = len(potential)

    def needed(ceiling: Ceiling) -> int:
        return max((potential[w] + scale * e + 1 for w, e in ceiling[1]), default=0)

    while True:
        best = {v: min((c for c in core if c[0] == v), key=needed) for v in potential}
        raised = {
            v: needed(ceiling) for v, ceiling in best.items() if needed(ceiling) > potential[v]
        }
        if not raised:
            return scale, [(best[v][2], v, potential[v]) for v in best if best[v][2] != OBVIOUS]
        potential.update(raised)
