"""Terms over one binary operation.

    t ::= variable (an int) | constant (a str) | t ◇ t (a pair)

A tree model's terms may also hold a hidden operation `[s, t]`, stored as `(TAG, (s, t))`. It is
matched, unified and substituted into like any other term. Positions treat it as one node, with `s`
at the turn `L` and `t` at `R`.

Built-in values compare and hash in C, which is what the searches spend their time on.
"""

from collections.abc import Callable, Iterator, Mapping
from typing import TypeAlias, cast

Term: TypeAlias = "int | str | tuple[Term, Term]"
Equation: TypeAlias = "tuple[Term, Term]"
Path: TypeAlias = str
"""A position in a term: the turns from its root, each `L` or `R`."""
TAG = "#"
"""The one constant that no variable stands for. It marks the hidden operation."""


def children(node: Equation) -> Equation:
    return cast(Equation, node[1]) if node[0] == TAG else node


def like(node: Equation, left: Term, right: Term) -> Term:
    """A node of the same kind, with other children."""
    return (TAG, (left, right)) if node[0] == TAG else (left, right)


def rebuilt(term: Term, change: Callable[[Term], Term]) -> Term:
    """The same root over changed children."""
    return like(term, *map(change, children(term))) if type(term) is tuple else term


def size(term: Term) -> int:
    """The number of products."""
    return size(term[0]) + size(term[1]) + 1 if type(term) is tuple else 0


def depth(term: Term) -> int:
    return max(depth(term[0]), depth(term[1])) + 1 if type(term) is tuple else 0


def subterms(term: Term) -> list[Term]:
    """Every occurrence, children before parents and left before right."""
    if type(term) is tuple:
        left, right = children(term)
        return [*subterms(left), *subterms(right), term]
    return [term]


def variables(term: Term) -> list[int]:
    """The distinct variables, in first-seen order."""
    found: dict[int, None] = {}
    pending = [term]
    while pending:
        term = pending.pop()
        while type(term) is tuple:
            pending.append(term[1])
            term = term[0]
        if type(term) is int:
            found[term] = None
    return list(found)


def positions(term: Term, path: Path = "") -> Iterator[tuple[Path, Term]]:
    """Every position with its subterm, parents first."""
    yield path, term
    if type(term) is tuple:
        left, right = children(term)
        yield from positions(left, path + "L")
        yield from positions(right, path + "R")


def subterm_at(term: Term, path: Path) -> Term:
    """Raises LookupError if the path leaves the term."""
    for turn in path:
        if type(term) is not tuple:
            raise LookupError(f"no subterm at {path}")
        term = children(term)[turn == "R"]
    return term


def replace_at(term: Term, path: Path, new: Term) -> Term:
    """Raises LookupError if the path leaves the term."""
    if not path:
        return new
    if type(term) is not tuple:
        raise LookupError(f"no subterm at {path}")
    left, right = children(term)
    if path[0] == "L":
        return like(term, replace_at(left, path[1:], new), right)
    return like(term, left, replace_at(right, path[1:], new))


def replace_all(term: Term, old: Term, new: Term) -> Term:
    if term == old:
        return new
    if type(term) is tuple:
        left, right = children(term)
        return like(term, replace_all(left, old, new), replace_all(right, old, new))
    return term


def substitute(term: Term, values: Mapping[int, Term]) -> Term:
    """Replace variables simultaneously; those without a value stay."""
    if type(term) is tuple:
        return (substitute(term[0], values), substitute(term[1], values))
    return values.get(term, term) if type(term) is int else term


def shift(term: Term, offset: int) -> Term:
    """Rename apart by adding `offset` to every variable."""
    if type(term) is tuple:
        return (shift(term[0], offset), shift(term[1], offset))
    return term + offset if type(term) is int else term


def renumber(term: Term, numbers: dict[int, int]) -> Term:
    """Number the variables in first-seen order, going on from and adding to `numbers`."""
    if type(term) is tuple:
        return (renumber(term[0], numbers), renumber(term[1], numbers))
    return numbers.setdefault(term, len(numbers)) if type(term) is int else term


def mirror(term: Term) -> Term:
    """The same term in the opposite magma."""
    return like(term, *map(mirror, children(term)[::-1])) if type(term) is tuple else term
