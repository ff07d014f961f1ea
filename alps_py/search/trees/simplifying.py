"""Shorter laws that say the same.

In a model of `x = A ◇ B` every element is a product. If `B` does not hold `x`, any instance of `B`
can be its right factor. So where `z` occurs nowhere else, and `u` is such an instance or another
such variable, `z ◇ u` can be anything, and `z` alone does as well. Likewise for `u ◇ z`.
"""

from collections.abc import Iterator
from typing import NamedTuple, cast

from alps_py.algebra.terms import (
    Equation,
    Path,
    Term,
    positions,
    replace_all,
    substitute,
    variables,
)
from alps_py.algebra.unification import Bindings, match

_HOLE = "hole"


class Simplification(NamedTuple):
    """`instance` is one of the longer term. The law rewrites it to `shorter` at these paths."""

    instance: Term
    paths: list[Path]
    shorter: Term


def simplifications(term: Term) -> Iterator[Simplification]:
    """A chain of them, for the law `x = term` in which x is variable 0."""
    while step := next(_steps(cast(Equation, term)), None):
        yield step
        term = step.shorter


def simplest(term: Term) -> Term:
    return [term, *(step.shorter for step in simplifications(term))][-1]


def _steps(term: Equation) -> Iterator[Simplification]:
    for _, product in positions(term):
        if not isinstance(product, tuple):
            continue
        elsewhere = variables(replace_all(term, product, _HOLE))
        if 0 not in elsewhere:
            continue
        for side in (0, 1):
            name, factor, pattern = product[side], product[1 - side], term[1 - side]
            if not isinstance(name, int) or name in elsewhere or name in variables(factor):
                continue
            values: Bindings = {}
            is_private = isinstance(factor, int) and factor not in elsewhere
            if is_private or (0 not in variables(pattern) and match(pattern, factor, values)):
                whole = substitute(term, dict.fromkeys(variables(term), name) | values)
                chosen: Bindings = {}
                match(product, whole, chosen)
                paths = [path for path, part in positions(term) if part == product]
                shorter = replace_all(term, product, name)
                yield Simplification(substitute(term, chosen), paths, shorter)
