"""The methods of `alps solve`, and what each is owed of the time."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from itertools import count, islice

from alps_py.algebra.law import Law
from alps_py.certificates import Certificate
from alps_py.errors import InputError
from alps_py.search.method import GaveUp, Search, run_steps

_PAUSES_BEFORE_PIGEONHOLE = 3
_PIGEONHOLE_PAUSES = 4
"""For each pause of the search for a finite model, which takes far longer."""


@dataclass(frozen=True)
class Method:
    name: str
    start: Callable[[Law], Search[Certificate]]
    opening: int
    """The pauses of its first turn, which settles nearly all that the method finds easy."""
    share: float
    """Its part of the time after that, against the other methods that have not given up."""
    successors: Callable[[GaveUp], Iterable["Method"]] = lambda _: ()
    """The searches that go on from where this one gave up."""


# Imports wait until a method has its first turn, as most laws never need the later ones.
def _finite(law: Law) -> Search[Certificate]:
    from alps_py.search.admissible import prove_admissible
    from alps_py.search.finite import find_finite_model

    search, futility = find_finite_model(law), _attempted(prove_admissible(law))
    for turn in count():
        if found := run_steps(search, 1):
            return found
        if turn >= _PAUSES_BEFORE_PIGEONHOLE and any(islice(futility, _PIGEONHOLE_PAUSES)):
            break
        yield
    raise GaveUp("every finite model has one element")


def _attempted(search: Search[Certificate]) -> Iterator[bool]:
    """Whether the search has succeeded, pause by pause, until it gives up."""
    with suppress(GaveUp):
        while True:
            yield run_steps(search, 1) is not None


def _completion(law: Law) -> Search[Certificate]:
    from alps_py.search.completion import prove_trivial

    return (yield from prove_trivial(law))


def _trees(law: Law) -> Search[Certificate]:
    from alps_py.search.trees import find_tree_model

    return (yield from find_tree_model(law))


def _after_trees(ending: GaveUp) -> Iterator[Method]:
    from alps_py.search.trees import Clash

    if isinstance(ending, Clash):
        from alps_py.search.trees.consequences import prove_trivial_from_clash
        from alps_py.search.trees.quotients import find_quotient_model

        yield Method("completion", partial(prove_trivial_from_clash, facts=ending.facts), 0, 3)
        yield Method("trees", partial(find_quotient_model, facts=ending.facts), 0, 6)


def _rewriting(law: Law) -> Search[Certificate]:
    from alps_py.search.confluence import find_rewriting_model

    return (yield from find_rewriting_model(law))


SEARCHES = (
    Method("finite", _finite, opening=10, share=3),
    Method("completion", _completion, opening=100, share=4),
    Method("trees", _trees, opening=120, share=14, successors=_after_trees),
    Method("rewriting", _rewriting, opening=400, share=0.5),
)
PROVERS = "provers"
PROVERS_SHARE = 0.05
"""Of the time limit, at its end. They find few proofs that completion does not."""
METHODS = (*(method.name for method in SEARCHES), PROVERS)


def chosen(names: Iterable[str] | None) -> set[str]:
    names = METHODS if names is None else [names] if isinstance(names, str) else names
    wanted = {name.strip().lower() for listed in names for name in listed.split(",")}
    if not wanted or not wanted <= set(METHODS):
        raise InputError(f"the methods are: {', '.join(METHODS)}")
    return wanted
