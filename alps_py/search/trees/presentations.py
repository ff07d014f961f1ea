"""Systems of equations that imply a law `x = T` and leave trees less to identify.

Each equation gives a product a value that needs no further product: one of its parts, the constant,
or the hidden operation on its variables.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations
from typing import TypeAlias

from alps_py.algebra.hidden import CONSTANT, hidden, is_hidden, is_product
from alps_py.algebra.terms import (
    Equation,
    Term,
    children,
    rebuilt,
    renumber,
    replace_all,
    size,
    substitute,
    subterms,
    variables,
)
from alps_py.algebra.unification import Bindings, match

Presentation: TypeAlias = tuple[Equation, ...]
Rewrite: TypeAlias = tuple[int, Bindings]
"""An equation's number, and the values of its variables."""

_MOST_EQUATIONS = 4
_MOST_INSERTIONS = 12


def normal_form(term: Term, rules: Sequence[Equation], used: list[Rewrite] | None = None) -> Term:
    """Rewrite from the inside out, and note each step in `used`."""
    term = rebuilt(term, lambda child: normal_form(child, rules, used))
    for number, (lhs, rhs) in enumerate(rules):
        values: Bindings = {}
        if match(lhs, term, values):
            if used is not None:
                used.append((number, values))
            return substitute(rhs, values)
    return term


def cost(rules: Presentation) -> int:
    return sum(1 + sum(map(is_product, subterms(lhs))) for lhs, _ in rules)


def factorings(term: Term) -> Iterator[Presentation]:
    """The law, cut in two at an inner product that is given a simple value."""
    *inner, _ = dict.fromkeys(subterms(term))
    for part in filter(is_product, inner):
        names = sorted(variables(part))
        opaque = [_opaque(chosen) for count in range(3) for chosen in combinations(names, count)]
        for value in dict.fromkeys([*opaque, *subterms(part)[:-1]]):
            if rules := extended((), [(part, value), (replace_all(term, part, value), 0)]):
                yield rules


def repairs(rules: Presentation, clash: Equation) -> Iterator[Presentation]:
    """The rules, with the equation that they force or with a stronger one."""
    for equations in _implying(*clash):
        if repaired := extended(rules, equations):
            yield repaired


def _implying(one: Term, other: Term) -> Iterator[list[Equation]]:
    yield [(one, other)]
    fresh = max(variables((one, other)), default=0) + 1
    for part in dict.fromkeys(subterms(one)[:-1]):
        if type(part) is tuple and part in subterms(other)[:-1]:
            yield [(replace_all(one, part, fresh), replace_all(other, part, fresh))]
    if type(one) is tuple and type(other) is tuple and is_hidden(one) == is_hidden(other):
        differing = [(a, b) for a, b in zip(children(one), children(other), strict=True) if a != b]
        yield from _implying(*differing[0]) if len(differing) == 1 else [differing]


def extended(rules: Presentation, equations: Iterable[Equation]) -> Presentation | None:
    """With no rule applying inside another. None if an equation can be given no such form."""
    kept, pending = list(rules), list(equations)
    for _ in range(_MOST_INSERTIONS):
        if not pending:
            ordered = sorted(kept, key=lambda rule: (size(rule[0]), str(rule)))
            return tuple(ordered) if len(kept) <= _MOST_EQUATIONS else None
        one, other = (normal_form(side, kept) for side in pending.pop(0))
        if one == other:
            continue
        if _is_rule(other, one):
            one, other = other, one
        if _is_rule(one, other):
            numbers: dict[int, int] = {}
            new = renumber(one, numbers), renumber(other, numbers)
            changed = [old for old in kept if any(normal_form(s, [new]) != s for s in old)]
            kept = [*(old for old in kept if old not in changed), new]
            pending += changed
        elif (value := _common_value(one, other, [*kept, *pending])) is not None:
            pending[:0] = (one, value), (other, value)
        else:
            break
    return None


def _is_rule(lhs: Term, rhs: Term) -> bool:
    inside = subterms(lhs)[:-1]
    needed = [part for part in subterms(rhs) if type(part) is int or is_product(part)]
    return is_product(lhs) and all(part in inside for part in needed)


def _opaque(names: Sequence[int]) -> Term:
    return hidden(names[0], names[-1]) if names else CONSTANT


def _common_value(one: Term, other: Term, others: Sequence[Equation]) -> "Term | None":
    """A new name for two equal products, if the constant or the hidden operation is unused."""
    common = [name for name in variables(one) if name in variables(other)]
    if not is_product(one) or not is_product(other) or len(common) > 2:
        return None
    used = [part for equation in (*others, (one, other)) for part in subterms(equation)]
    taken = any(map(is_hidden, used)) if common else CONSTANT in used
    return None if taken else _opaque(common)
