"""What all sample solutions of some atoms have in common."""

from collections.abc import Iterator
from itertools import combinations, islice

from alps_py.algebra.hidden import is_hidden
from alps_py.algebra.terms import (
    Path,
    Term,
    children,
    like,
    positions,
    renumber,
    substitute,
    subterm_at,
    subterms,
    variables,
)
from alps_py.algebra.unification import Bindings, match
from alps_py.search.trees import depth
from alps_py.search.trees.evidence import Evidence
from alps_py.search.trees.lemmas import ANY, EQUAL, Lemma, least_margin, link
from alps_py.search.trees.rule import Atom
from alps_py.search.trees.style import Style

_DEEPEST_LINK_END = 4
_MOST_VARIABLES = 14
"""Beyond this, the bounds among an atom's variables are too many to try."""


class Conjectures:
    def __init__(self, evidence: Evidence, style: Style) -> None:
        self.evidence, self.facts, self.style = evidence, evidence.facts, style
        self._about: dict[tuple[Atom, ...], tuple[object, list[Lemma]]] = {}
        self._bounds: dict[tuple[Atom, ...], tuple[object, dict[tuple[int, Term], int]]] = {}

    def about(self, atoms: tuple[Atom, ...]) -> list[Lemma]:
        """That they are impossible, or else some equalities or shapes that they force."""
        version, found = self._about.get(atoms, (None, [Lemma(atoms)]))
        if version != self.evidence.version and found:
            if self.evidence.supports(Lemma(atoms)):
                found = [Lemma(atoms)]
            elif len(atoms) <= self.style.most_shape_atoms:
                found = list(islice(filter(self.evidence.supports, self._shapes(atoms)), 4))
            else:
                found = list(islice(filter(self.evidence.supports, self._equalities(atoms)), 2))
            self._about[atoms] = self.evidence.version, found
        return found

    def _values(self, atoms: tuple[Atom, ...], names: list[int], effort: int) -> Iterator[Bindings]:
        wanted = _in_a_row(names) if names else ""
        for solution in self.facts.solutions(atoms, wanted, effort):
            values: Bindings = {}
            match(wanted, solution.wanted, values)
            yield values

    def _equalities(self, atoms: tuple[Atom, ...]) -> list[Lemma]:
        names = _names(atoms)
        pairs = list(combinations(names, 2))
        for value in islice(self._values(atoms, names, 600), 6):
            pairs = [(u, v) for u, v in pairs if value[u] == value[v]]
            if not pairs:
                break
        return [Lemma(atoms, pair, EQUAL) for pair in pairs[:8]]

    def _shapes(self, atoms: tuple[Atom, ...]) -> list[Lemma]:
        """Links: in every solution, one variable has at this place what another has at that."""
        names = _names(atoms)
        effort = 20_000 if len(atoms) == 1 else 600
        common = self._common(atoms, names, _DEEPEST_LINK_END + 3, effort)
        spots: dict[Term, list[tuple[int, int, Path]]] = {}
        for name, term in common.items():
            for path, part in positions(term):
                if len(path) <= _DEEPEST_LINK_END:
                    spots.setdefault(part, []).append((len(path), name, path))
        links = []
        for (_, first, first_path), *others in map(sorted, spots.values()):
            for _, name, path in others:
                inherited = first_path[-1:] == path[-1:] != "" and subterm_at(
                    common[name], path[:-1]
                ) == subterm_at(common[first], first_path[:-1])
                length = len(first_path) + len(path)
                if not inherited and (length <= self.style.longest_link or atoms == (ANY,)):
                    pattern = link(first_path, path, (common[first], common[name]))
                    links.append((length, Lemma(atoms, (first, name), pattern)))
        return [lemma for _, lemma in sorted(links, key=lambda row: row[0])]

    def outline(self, atoms: tuple[Atom, ...]) -> Lemma | None:
        """All that the solutions have in common down to some depth, as one shape."""
        names = _names(atoms)
        common = self._common(atoms, names, self.style.outline_depth, 5_000)
        if not common:
            return None
        subject = _in_a_row(names)
        return Lemma(atoms, subject, renumber(substitute(subject, common), {}))

    def _common(
        self, atoms: tuple[Atom, ...], names: list[int], levels: int, effort: int
    ) -> Bindings:
        """The most specific values of which all solutions are instances, if these repeat a part."""
        common: Bindings = {}
        for value in self._values(atoms, names, effort):
            differences: dict[tuple[Term, Term], int] = {}
            self.facts.meter.work += len(names)
            common = {
                v: _generalisation(common.get(v, value[v]), value[v], differences, levels)
                for v in names
            }
            tips = sum(type(u) is not tuple for term in common.values() for u in subterms(term))
            if tips == len(differences):
                return {}
        return common

    def bounds(self, atoms: tuple[Atom, ...]) -> list[Lemma]:
        """Each variable against another, and against the deeper of two."""
        names = _names(atoms)
        if len(names) > _MOST_VARIABLES or self.evidence.supports(Lemma(atoms)):
            return []
        if atoms not in self._bounds:
            uppers: list[Term] = [*names, *combinations(names, 2)]
            self._bounds[atoms] = None, {
                (lower, upper): self.style.largest_margin + least_margin(upper)
                for upper in uppers
                for lower in names
                if lower not in variables(upper)
            }  # fmt: skip
        version, margins = self._bounds[atoms]
        if version != self.evidence.version:
            for value in self._values(atoms, names, 800):
                self.facts.meter.work += len(margins) // 2
                margins = {
                    (lower, upper): min(most, actual)
                    for (lower, upper), most in margins.items()
                    if (actual := depth.margin(value[lower], substitute(upper, value)))
                    >= least_margin(upper)
                }
                if not margins:
                    break
            self._bounds[atoms] = self.evidence.version, margins
        return [Lemma(atoms, sides, margin=margin) for sides, margin in margins.items()]


def _names(atoms: tuple[Atom, ...]) -> list[int]:
    return list(dict.fromkeys(name for atom in atoms for name in variables(atom)))


def _in_a_row(names: list[int]) -> Term:
    row: Term = names[0]
    for name in names[1:]:
        row = (name, row)
    return row


def _generalisation(
    one: Term, other: Term, differences: dict[tuple[Term, Term], int], levels: int
) -> Term:
    """The least general term of which both are instances (Plotkin's anti-unification)."""
    if (
        levels
        and type(one) is tuple
        and type(other) is tuple
        and is_hidden(one) == is_hidden(other)
    ):
        (a, b), (c, d) = children(one), children(other)
        left = _generalisation(a, c, differences, levels - 1)
        return like(one, left, _generalisation(b, d, differences, levels - 1))
    if type(one) is str and one == other:
        return one
    return differences.setdefault((one, other), len(differences))
