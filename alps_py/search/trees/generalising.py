"""Making a lemma as strong as the facts allow."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import TypeAlias, cast

from alps_py.algebra.terms import (
    Path,
    Term,
    positions,
    replace_all,
    replace_at,
    size,
    subterm_at,
    subterms,
    variables,
)
from alps_py.search.method import Search
from alps_py.search.trees.lemmas import Lemma
from alps_py.search.trees.rule import Atom
from alps_py.search.trees.work import Meter

Place: TypeAlias = tuple[int, Path]
"""One of a lemma's atoms, and a position in it."""

_FRESH = 10_000
_SIDES = ("L", "RL", "RR")


class Generaliser:
    def __init__(
        self, is_plausible: Callable[[Lemma], bool], cut_order: Sequence[Path], meter: Meter
    ) -> None:
        self._is_plausible, self._cut_order, self._meter = is_plausible, cut_order, meter

    def cut(self, lemma: Lemma) -> Search[Lemma]:
        """Name repeated subterms, then cut away whatever else can go, from the top down."""
        atoms = lemma.atoms
        needed = set() if lemma.subject is None else set(variables(lemma.subject))
        fresh = iter(range(_FRESH, 2 * _FRESH))

        def adopt(changed: tuple[Atom, ...]) -> bool:
            nonlocal atoms
            kept = not needed or needed <= {v for atom in changed for v in variables(atom)}
            if not kept or changed == atoms or not self._is_plausible(lemma.about(changed)):
                return False
            atoms = changed
            return True

        counts = Counter(u for a, (b, c) in atoms for t in (a, b, c) for u in subterms(t))
        for part in sorted(counts, key=size, reverse=True):
            if counts[part] > 1 and not isinstance(part, int):
                name = next(fresh)
                adopt(tuple(_with_name(atom, part, name) for atom in atoms))
        pending = [(index, path) for path in self._cut_order for index in range(len(atoms))]
        for index, path in pending:
            part = subterm_at(atoms[index], path)
            if isinstance(part, int) and sum(subterms(atom).count(part) for atom in atoms) == 1:
                continue
            if not adopt(_put(atoms, (index, path), next(fresh))) and isinstance(part, tuple):
                pending += [(index, path + "L"), (index, path + "R")]
            if self._meter.pause_is_due():
                yield
        return lemma.about(atoms)

    def as_bounds(self, atoms: tuple[Atom, ...]) -> Search[list[Lemma]]:
        """Why impossible atoms are so: two occurrences of a variable must differ in depth.

        Such a bound also covers the variable at every greater depth, which an endless line of
        lemmas would otherwise have to do.
        """
        occurrences: dict[int, list[Place]] = {}
        for index, atom in enumerate(atoms):
            for path, part in positions(atom):
                if type(part) is int:
                    occurrences.setdefault(part, []).append((index, path))
        found = []
        for name, spots in occurrences.items():
            for spot in spots if len(spots) > 1 else ():
                if shallower := self._raised(atoms, name, spot):
                    found.append(shallower)
                if len(spots) > 2:
                    apart = _put(atoms, spot, _FRESH)
                    deeper = Lemma(apart, (name, _FRESH), margin=1).about(apart)
                    found += [deeper] if self._is_plausible(deeper) else []
                if self._meter.pause_is_due():
                    yield
        return found

    def _raised(self, atoms: tuple[Atom, ...], name: int, spot: Place) -> Lemma | None:
        """The bound on the largest part around the spot, which loses 1 of its margin each level."""
        best, (index, path) = None, spot
        for levels in range(len(path)):
            around = path[: len(path) - levels]
            apart = _put(atoms, (index, around), _FRESH)
            if not any(name in variables(atom) for atom in apart):
                break
            bound = Lemma(apart, (_FRESH, name), margin=1 - levels).about(apart)
            if not self._is_plausible(bound):
                break
            best = bound
            if around in _SIDES:
                break
        return best


def _put(atoms: tuple[Atom, ...], place: Place, new: Term) -> tuple[Atom, ...]:
    index, path = place
    return (*atoms[:index], cast(Atom, replace_at(atoms[index], path, new)), *atoms[index + 1 :])


def _with_name(atom: Atom, part: Term, name: int) -> Atom:
    a, b, c = (replace_all(side, part, name) for side in (atom[0], *atom[1]))
    return a, (b, c)
