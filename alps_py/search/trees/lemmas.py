"""What the search proves about `Code`, and the lemmas that it starts from."""

from collections.abc import Sequence
from itertools import count
from typing import NamedTuple, cast

from alps_py.algebra.terms import Path, Term, children, like, renumber
from alps_py.algebra.unification import match
from alps_py.search.trees import depth
from alps_py.search.trees.rule import Atom


class Lemma(NamedTuple):
    """If `Code` holds of every atom, then `subject`

    - is an instance of `pattern`, if there is one; (0, 0) makes that an equality;
    - is a pair (s, t) with depth(s) + margin ≤ depth(t), if there is a margin.

    Without a subject the conclusion is False.
    """

    atoms: tuple[Atom, ...]
    subject: "Term | None" = None
    pattern: "Term | None" = None
    margin: int | None = None

    def concludes(self, instance: "Term | None") -> bool:
        """Whether the conclusion is true of this instance of the subject, whatever its values."""
        if not isinstance(instance, tuple):
            return False
        if self.margin is not None:
            return depth.margin(*instance) >= self.margin
        return self.pattern is not None and match(self.pattern, instance, {})

    def about(self, atoms: Sequence[Atom]) -> "Lemma":
        """The same conclusion from other atoms, with variables in first-seen order."""
        numbers: dict[int, int] = {}
        renamed = cast("tuple[Atom, ...]", tuple([renumber(atom, numbers) for atom in atoms]))
        subject = None if self.subject is None else renumber(self.subject, numbers)
        return Lemma(renamed, subject, self.pattern, self.margin)


class Gap(NamedTuple):
    """No instance of a rule has these products as hits and those free. Both are bit sets.

    A nested gap says so only of the instances that derive the hit at the product `under`.
    """

    rule: int
    hits: int
    frees: int
    under: int | None = None

    @classmethod
    def nested(cls, outer: int, inner: int) -> "Gap":
        """Nested gaps are of one hit, in a theory of one rule."""
        return cls(0, 1 << inner, 0, outer)

    def covers(self, rule: int, hits: int, frees: int) -> bool:
        return rule == self.rule and not self.hits & ~hits and not self.frees & ~frees


EQUAL: Term = (0, 0)
ANY: Atom = (0, (1, 2))
FUNCTIONAL = Lemma((ANY, (0, (1, 3))), (2, 3), EQUAL)

_UNIQUENESS = [
    Lemma((ANY, (3, (1, 4))), (0, 3), EQUAL),
    Lemma((ANY, (0, (3, 4))), (1, 3), EQUAL),
    Lemma((ANY, (3, (1, 4))), (2, 4), EQUAL),
    Lemma((ANY, (0, (3, 4))), (2, 4), EQUAL),
    Lemma((ANY, (3, (1, 2))), (0, 3), EQUAL),
    Lemma((ANY, (0, (3, 2))), (1, 3), EQUAL),
]
_COMPARED: list[tuple[Term, Term]] = [
    *[(0, 1), (1, 0), (2, 0), (2, 1)],
    *[(2, (0, 1)), (0, (1, 2)), (1, (0, 2))],
]


def least_margin(upper: Term) -> int:
    """A pair on the right stands for the deeper of its parts, and is one deeper than that."""
    return int(isinstance(upper, tuple))


def first_guesses(largest_margin: int) -> list[Lemma]:
    bounds = [
        Lemma((ANY,), sides, margin=least_margin(sides[1]) + extra)
        for sides in _COMPARED
        for extra in range(largest_margin, -1, -1)
    ]
    return [*bounds, FUNCTIONAL, *_UNIQUENESS]


def link(left: Path, right: Path, sample: "tuple[Term, Term]" = (0, 0)) -> Term:
    """The pattern of the pairs (s, t) in which s at `left` is the same tree as t at `right`.

    On the way it has the kinds of node that the sample has, and pairs where that ends.
    """
    others = count(1)

    def along(path: Path, guide: Term) -> Term:
        if not path:
            return 0
        node = guide if isinstance(guide, tuple) else (0, 0)
        if path[0] == "L":
            return like(node, along(path[1:], children(node)[0]), next(others))
        return like(node, next(others), along(path[1:], children(node)[1]))

    return along(left, sample[0]), along(right, sample[1])
