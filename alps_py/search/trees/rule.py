"""The rule that an equation `L ◇ R = V` gives, and theories of several rules.

each product inside L and R is free or a hit
--------------------------------------------
               Code(L, R, V)
"""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import TypeAlias

from alps_py.algebra.hidden import is_product
from alps_py.algebra.terms import (
    Equation,
    Path,
    Term,
    children,
    rebuilt,
    substitute,
    subterms,
    variables,
)
from alps_py.algebra.unification import match

Atom: TypeAlias = "tuple[Term, tuple[Term, Term]]"
"""`a ◇ b = c` as the term (a, (b, c)), so that atoms unify and match like any term."""


def take_apart(terms: Sequence[Term]) -> tuple[list[Term], list[Atom], Callable[[Term], Term]]:
    """What each variable stands for, the products (inner ones first), and how to write a part."""
    distinct = dict.fromkeys(part for term in terms for part in subterms(term))
    products = [part for part in distinct if isinstance(part, tuple) and is_product(part)]
    meanings: list[Term] = [*sorted(part for part in distinct if isinstance(part, int)), *products]

    def name(part: Term) -> Term:
        return meanings.index(part) if part in meanings else rebuilt(part, name)

    return meanings, [(name(part[0]), (name(part[1]), name(part))) for part in products], name


class Rule:
    def __init__(self, meanings: Sequence[Term], products: Sequence[Atom], head: Atom) -> None:
        self.meanings, self.products, self.head = meanings, products, head
        left, (right, result) = head
        holds_result: set[Term] = set(variables(result))
        for a, (b, value) in products:
            if not holds_result.isdisjoint(variables((a, b))):
                holds_result.add(value)
        nesting: dict[Term, int] = dict.fromkeys(variables((left, right)), 1)
        for a, (b, value) in reversed(products):
            below = nesting.setdefault(value, 1) + 1
            nesting |= {part: min(nesting.get(part, below), below) for part in variables((a, b))}
        self.urgency = [
            nesting[value] + (0 if value in holds_result else 1.5) for _, (_, value) in products
        ]
        """Lower is split sooner: the outer products, on the way to V, decide most cases."""

    @classmethod
    def of(cls, lhs: Term, rhs: Term) -> "Rule":
        """Every product of `rhs` must occur inside `lhs`."""
        meanings, (*products, (left, (right, _))), name = take_apart([lhs])
        return cls(meanings[:-1], products, (left, (right, name(rhs))))

    @property
    def redex(self) -> Term:
        """The pair that the rule gives a value when all its products are free."""
        left, (right, _) = self.head
        return substitute((left, right), dict(enumerate(self.meanings)))


class Theory:
    """With several rules the elements are the normal trees, which hold no rule's redex."""

    def __init__(self, rules: Sequence[Rule]) -> None:
        self.rules = rules
        self.redexes = [rule.redex for rule in rules] if len(rules) > 1 else []
        self.redex_in = lru_cache(maxsize=1 << 14)(self._find_redex)

    @classmethod
    def of(cls, equations: Sequence[Equation]) -> "Theory":
        return cls([Rule.of(*equation) for equation in equations])

    def redex_among(self, atom: Atom) -> tuple[int, Path, int] | None:
        """Which of the atom's three trees is not normal, where, and by which rule."""
        for side, tree in enumerate((atom[0], *atom[1])):
            if found := self.redex_in(tree):
                return side, *found
        return None

    def _find_redex(self, tree: Term) -> tuple[Path, int] | None:
        if type(tree) is not tuple or not self.redexes:
            return None
        for turn, child in zip("LR", children(tree), strict=True):
            if found := self.redex_in(child):
                return turn + found[0], found[1]
        rules = (number for number, redex in enumerate(self.redexes) if match(redex, tree, {}))
        return next((("", number) for number in rules), None)
