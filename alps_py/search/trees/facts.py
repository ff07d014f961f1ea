"""Sample facts: `Code` atoms with variables, each true in all of its instances.

A lemma that no facts violate is worth trying to prove. Nothing here is trusted.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache, reduce
from typing import NamedTuple, cast

from alps_py.algebra.hidden import is_hidden
from alps_py.algebra.nodes import LEAST, Node, Values, resolve, unifier_of
from alps_py.algebra.terms import Path, Term, positions, renumber, variables
from alps_py.search.trees.graphs import Interner, NormalForms, as_term, graph, subsumes
from alps_py.search.trees.lemmas import Lemma, link
from alps_py.search.trees.work import Meter

LARGEST_FACT = 5_000
"""In leaves. A larger fact or answer is ignored."""
_MOST_VARIABLES = 64
_FIRST_COPY = 256
"""A query's variables lie below those of the facts' copies."""


class Solution(NamedTuple):
    wanted: Term
    """The value of the term that was asked about."""
    facts: tuple[tuple[int, int], ...]
    """Which fact each atom, by its position, was unified with."""


@dataclass(slots=True)
class _View:
    """The most general values that the facts give to some of an atom's variables."""

    seen: int = 0
    complete: bool = False
    rows: list[tuple[Node, int]] = field(default_factory=list)


class _Table(NamedTuple):
    kept: Term
    """The variables that the atom shares with others, paired with its further wanted ones."""
    rows: list[tuple[Node, int]]
    atom: int


class Facts:
    def __init__(self, redexes: Sequence[Term] = ()) -> None:
        """An instance that holds one of the redexes does not count."""
        self.meter = Meter()
        self.facts: list[Node] = []
        self.patterns: set[tuple[int, int]] = set()
        """For each way in which a rule was seen to apply, its number and its hits as a bit set."""
        self.nested_hits: defaultdict[int, int] = defaultdict(int)
        """For a product, the bit set of those seen as hits in the derivation of its own hit."""
        self.richness = 0
        self.intern = Interner()
        self._redexes = redexes
        self._normal_forms = NormalForms([self.intern(graph(redex, {}), {}) for redex in redexes])
        self._meet = cache(self._unifiable)
        self._copies: dict[tuple[Node, int], Node] = {}
        self._views: dict[Term, _View] = {}
        self._allowed: dict[tuple[Path, Path], tuple[int, int]] = {}
        self._tested: dict[Lemma, int | None] = {}

    def renewed(self) -> "Facts":
        """The same facts without the caches, which would otherwise grow for as long as a search."""
        renewed = Facts(self._redexes)
        renewed.facts = [renewed.intern(fact, {}) for fact in self.facts]
        renewed.patterns, renewed.richness = set(self.patterns), self.richness
        renewed.nested_hits = self.nested_hits.copy()
        return renewed

    def add(self, fact: Node) -> bool:
        fact = self.intern(fact, {})
        self.meter.work += 2 + len(self.facts) // 4
        if not _is_manageable(fact) or not self.is_normal(fact, {}):
            return False
        if any(subsumes(known, fact) for known in self.facts):
            return False
        self.facts.append(fact)
        return True

    def is_normal(self, atom: Node, unifier: Values) -> bool:
        return not self._redexes or self._normal_forms.include_sides(self.intern(atom, unifier))

    def copy(self, node: Node, number: int) -> Node:
        """A fact or row, with variables that no other number's copies have."""
        copy = self._copies.get((node, number))
        if copy is None:
            self.meter.work += 1
            first = _FIRST_COPY + number * _MOST_VARIABLES
            copy = self._copies[node, number] = self.intern(node, {}, first)
        return copy

    def support(self, lemma: Lemma) -> bool:
        """Whether no facts violate the lemma."""
        tested = self._tested.get(lemma, -1)
        if tested is not None and tested < len(self.facts):
            violated = self.violation(lemma, lemma.atoms, lemma.subject, since=tested)
            self._tested[lemma] = None if violated else len(self.facts)
        return self._tested[lemma] is not None

    def violation(
        self,
        lemma: Lemma,
        atoms: Sequence[Term],
        subject: "Term | None",
        effort: int = 20_000,
        since: int = 0,
    ) -> Solution | None:
        """A solution of the atoms in which the lemma's conclusion fails of `subject`."""
        wanted = "" if lemma.subject is None or subject is None else subject
        solutions = self.solutions(atoms, wanted, effort, since)
        return next((found for found in solutions if not lemma.concludes(found.wanted)), None)

    def solutions(
        self, atoms: Sequence[Term], wanted: Term, effort: int, since: int = 0
    ) -> Iterator[Solution]:
        """Ways to make every atom a fact, as far as they differ on shared or wanted variables.

        Most facts agree on those few variables, so the join is small. Solutions that use only
        the first `since` facts may be left out.
        """
        own = [variables(atom) for atom in atoms]
        tables: list[_Table] = []
        for index, atom in enumerate(atoms):
            shared = {v for other, names in enumerate(own) if other != index for v in names}
            asked = [v for v in variables(wanted) if v in own[index] and v not in shared]
            kept: Term = _in_a_list(sorted(shared.intersection(own[index]))), _in_a_list(asked)
            rows = self._view(atom, kept).rows
            if not rows:
                return iter(())
            tables.append(_Table(kept, rows, index))
        tables.sort(key=lambda table: len(table.rows))
        query = wanted
        for kept, _, _ in reversed(tables):
            query = (kept, query)
        start, deadline = graph(query, {}), self.meter.work + effort
        if len(tables) == 2:
            found = self._join_two(start, tables, since, deadline)
        else:
            found = self._join(start, tables, (), deadline)
        if self._redexes and len(atoms) > 1:
            return (solution for solution in found if self._stays_normal(atoms, solution))
        return found

    def _stays_normal(self, atoms: Sequence[Term], solution: Solution) -> bool:
        self.meter.work += 4
        return all(self.is_normal(atom, {}) for atom in self.instantiate(atoms, atoms, solution))

    def _join_two(
        self, query: Node, tables: list[_Table], since: int, deadline: int
    ) -> Iterator[Solution]:
        """Most pairs of rows disagree on the shared variables, and the same pairs come up often."""
        first, second = tables
        for one in first.rows:
            self.meter.work += len(second.rows) // 16
            for other in second.rows:
                if self.meter.work > deadline:
                    return
                is_new = one[1] >= since or other[1] >= since
                if is_new and self._meet(one[0].left, other[0].left):
                    pair = [first._replace(rows=[one]), second._replace(rows=[other])]
                    yield from self._join(query, pair, (), deadline)

    def _unifiable(self, one: Node, other: Node) -> bool:
        self.meter.work += 1
        return unifier_of(self.copy(one, 0), self.copy(other, 1)) is not None

    def _join(
        self, rest: Node, tables: list[_Table], chosen: tuple[tuple[int, int], ...], deadline: int
    ) -> Iterator[Solution]:
        if len(chosen) == len(tables):
            if rest.weight <= LARGEST_FACT:
                yield Solution(as_term(rest, {}), chosen)
            return
        _, rows, index = tables[len(chosen)]
        self.meter.work += len(rows) // 2
        for row, fact in rows:
            if self.meter.work > deadline:
                return
            unifier = unifier_of(rest.left, self.copy(row, index))
            if unifier is not None:
                self.meter.work += 2
                narrowed = resolve(rest.right, unifier, {})
                yield from self._join(narrowed, tables, (*chosen, (index, fact)), deadline)

    def instantiate(
        self, terms: Sequence[Term], atoms: Sequence[Term], solution: Solution
    ) -> list[Node]:
        """The terms' values in a solution of the atoms."""
        numbers: dict[int, int] = {}
        asked = facts = LEAST
        for index, fact in solution.facts:
            asked = Node(graph(atoms[index], numbers), asked)
            facts = Node(self.copy(self.facts[fact], index), facts)
        unifier = unifier_of(asked, facts) or {}
        return [resolve(graph(term, numbers), unifier, {}) for term in terms]

    def fits(self, atom: Term) -> bool:
        return bool(self._view(atom, "").rows)

    def _view(self, atom: Term, kept: Term) -> _View:
        key = renumber((atom, kept), {})
        self.meter.work += 2
        view = self._views.get(key)
        if view is None:
            view = self._views[key] = _View()
        if view.seen < len(self.facts) and not view.complete:
            candidates = self._candidates(atom)
            if candidates >> view.seen:
                self._extend(view, graph(key, {}), candidates)
            view.seen = len(self.facts)
        return view

    def _extend(self, view: _View, query: Node, candidates: int) -> None:
        everything = self.intern(query.right, {})
        for index in range(view.seen, len(self.facts)):
            if not candidates >> index & 1:
                continue
            self.meter.work += 1
            unifier = unifier_of(query.left, self.copy(self.facts[index], 0))
            if unifier is None or not self.is_normal(query.left, unifier):
                continue
            row = self.intern(query.right, unifier)
            self.meter.work += 1 + len(view.rows) // 4
            if _is_manageable(row) and not any(subsumes(old, row) for old, _ in view.rows):
                view.rows = [old for old in view.rows if not subsumes(row, old[0])]
                view.rows.append((row, index))
                if row is everything:
                    view.complete = True
                    return

    def _candidates(self, atom: Term) -> int:
        """The bit set of the facts that allow each of the atom's repetitions, taken alone.

        Only those count that come before any hidden operation.
        """
        places: dict[Term, list[Path]] = {}
        candidates = -1
        for path, part in positions(atom):
            if is_hidden(part):
                break
            if type(part) is int:
                earlier = places.setdefault(part, [])
                for other in earlier[:3]:
                    candidates &= self._allowing(other, path)
                    if not candidates:
                        return 0
                earlier.append(path)
        return candidates

    def _allowing(self, one: Path, other: Path) -> int:
        seen, allowing = self._allowed.get((one, other), (0, 0))
        if seen < len(self.facts):
            pattern = graph(link(one, other), {})
            for index in range(seen, len(self.facts)):
                fact = self.copy(self.facts[index], 0)
                allowing |= (unifier_of(pattern, Node(fact, fact)) is not None) << index
            self.meter.work += (len(self.facts) - seen) // 2
            self._allowed[one, other] = len(self.facts), allowing
        return allowing


def _in_a_list(names: list[int]) -> Term:
    return reduce(lambda rest, name: (name, rest), names, cast(Term, ""))


def _is_manageable(node: Node) -> bool:
    return node.weight <= LARGEST_FACT and not node.variables >> _MOST_VARIABLES
