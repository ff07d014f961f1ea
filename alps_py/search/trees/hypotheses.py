"""The lemmas and gaps that proofs may assume, indexed by the atoms that they apply to."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple, TypeAlias

from alps_py.algebra.terms import Term, renumber, variables
from alps_py.algebra.unification import Bindings, match
from alps_py.search.trees.evidence import Evidence
from alps_py.search.trees.lemmas import FUNCTIONAL, Gap, Lemma
from alps_py.search.trees.rule import Atom, Theory
from alps_py.search.trees.state import Slots


class Forced(NamedTuple):
    """A gap leaves only one outcome to a product."""

    product: int
    is_hit: bool
    gap: Gap


_Row: TypeAlias = tuple[Slots, tuple[Term, ...]]
"""Some hits, and the values that they give to the variables of the atoms that match them."""


class _Plan(NamedTuple):
    """How the matches of a lemma's first atom are joined with those of its others."""

    lemma: Lemma
    names: list[int]
    """The variable in each column of a joined row."""
    others: list[tuple[int, list[tuple[int, int]]]]
    """Each further atom's pattern, and the columns that must agree with the row so far."""


class Hypotheses:
    def __init__(self, theory: Theory, evidence: Evidence, longest_gap: float) -> None:
        self.lemmas: dict[Lemma, None] = {}
        self.gaps: list[Gap] = []
        self.nests = False
        """Whether any of the gaps is nested."""
        self.banned: set[Lemma | Gap] = set()
        self._longest_gap = longest_gap
        self.evidence, self.meter = evidence, evidence.facts.meter
        self._by_urgency = [
            sorted(range(len(rule.products)), key=rule.urgency.__getitem__) for rule in theory.rules
        ]
        self._forced: dict[tuple[int, int, int, int, int | None], Forced | None] = {}
        self._pattern_numbers: dict[Term, int] = {}
        self._patterns: list[Term] = []
        self._matches: dict[Atom, tuple[int, list[tuple[int, tuple[Term, ...]]]]] = {}
        self._plans: dict[Lemma, tuple[int, _Plan]] = {}
        self._index: dict[int, list[_Plan]] | None = None

    def add(self, lemmas: Iterable[Lemma]) -> None:
        self.lemmas.update((lemma, None) for lemma in lemmas if lemma not in self.banned)
        self._index = None

    def add_gaps(self, gaps: Iterable[Gap]) -> None:
        self.gaps += [gap for gap in gaps if gap not in self.banned and gap not in self.gaps]
        self.forget_patterns()

    def ban(self, claim: Lemma | Gap) -> None:
        self.banned.add(claim)
        if isinstance(claim, Lemma):
            self.lemmas.pop(claim, None)
            self._index = None
        else:
            self.gaps.remove(claim)
        self.forget_patterns()

    def ban_violated(self) -> None:
        """Functionality stays, as facts that violate it end the attempt."""
        for lemma in list(self.lemmas):
            if lemma != FUNCTIONAL and not self.evidence.supports(lemma):
                self.ban(lemma)
        for gap in [gap for gap in self.gaps if not self.evidence.excludes(gap)]:
            self.ban(gap)

    def forget_patterns(self) -> None:
        self._forced = {}
        self.nests = any(gap.under is not None for gap in self.gaps)

    def forced(
        self, rule: int, hits: int, frees: int, usable: int, under: int | None
    ) -> Forced | None:
        """The most urgent forced product of a frame, whose gaps lie within the `usable` bits."""
        key = (rule, hits & usable, frees & usable, usable, under)
        if key not in self._forced:
            self._forced[key] = next(self._all_forced(*key), None)
        return self._forced[key]

    def _all_forced(
        self, rule: int, hits: int, frees: int, usable: int, under: int | None
    ) -> Iterator[Forced]:
        for product in self._by_urgency[rule]:
            bit = 1 << product
            if bit & usable & ~(hits | frees):
                if gap := self._gap(rule, hits | bit, frees):
                    yield Forced(product, False, gap)
                if gap := self._gap(rule, hits, frees | bit):
                    yield Forced(product, True, gap)
                if under is not None and (nested := Gap.nested(under, product)) in self.gaps:
                    yield Forced(product, False, nested)

    def _gap(self, rule: int, hits: int, frees: int) -> Gap | None:
        """A gap that rules these marks out: a known one, or the fewest that no fact has."""
        for gap in self.gaps:
            if gap.under is None and gap.covers(rule, hits, frees):
                return gap
        if not self._longest_gap or not self.evidence.excludes(Gap(rule, hits, frees)):
            return None
        for product in reversed(range((hits | frees).bit_length())):
            fewer = Gap(rule, hits & ~(1 << product), frees & ~(1 << product))
            if self.evidence.excludes(fewer) and fewer not in self.banned:
                hits, frees = fewer.hits, fewer.frees
        gap = Gap(rule, hits, frees)
        # The outermost product can always be free, so a true gap ends in a hit.
        if gap in self.banned or frees > hits or (hits | frees).bit_count() > self._longest_gap:
            return None
        self.gaps.append(gap)
        return gap

    def instances(self, hits: dict[int, Atom]) -> Iterator[tuple[Lemma, Slots, Bindings]]:
        """Every way in which a lemma's atoms match these hits."""
        index = self._index if self._index is not None else self._build_index()
        matched: dict[int, list[_Row]] = {}
        for slot, atom in hits.items():
            for pattern, values in self._patterns_matching(atom):
                matched.setdefault(pattern, []).append(((slot,), values))
        for pattern, found in matched.items():
            for lemma, names, others in index.get(pattern, ()):
                rows = found
                for other, shared in others:
                    rows = _join(rows, matched[other], shared) if other in matched else []
                for slots, values in rows:
                    yield lemma, slots, dict(zip(names, values, strict=False))

    def _patterns_matching(self, atom: Atom) -> list[tuple[int, tuple[Term, ...]]]:
        seen, found = self._matches.get(atom) or (0, [])
        if seen < len(self._patterns):
            self.meter.work += (len(self._patterns) - seen) // 12
            for number in range(seen, len(self._patterns)):
                values: Bindings = {}
                if match(self._patterns[number], atom, values):
                    found.append((number, tuple(values.values())))
            self._matches[atom] = len(self._patterns), found
        return found

    def _build_index(self) -> dict[int, list[_Plan]]:
        self._index = {}
        bounds: dict[tuple[Atom, ...], list[Lemma]] = {}
        for lemma in self.lemmas:
            if lemma.margin is not None:
                siblings = bounds.setdefault(lemma.atoms, [])
                if any(_implies(other, lemma) for other in siblings):
                    continue
                siblings.append(lemma)
            if lemma not in self._plans:
                self._plans[lemma] = self._pattern(lemma.atoms[0]), self._plan(lemma)
            first, plan = self._plans[lemma]
            self._index.setdefault(first, []).append(plan)
        return self._index

    def _plan(self, lemma: Lemma) -> _Plan:
        names, others = variables(lemma.atoms[0]), []
        for atom in lemma.atoms[1:]:
            own = variables(atom)
            shared = [
                (names.index(name), column) for column, name in enumerate(own) if name in names
            ]
            others.append((self._pattern(atom), shared))
            names = names + own
        return _Plan(lemma, names, others)

    def _pattern(self, atom: Atom) -> int:
        pattern = renumber(atom, {})
        if pattern not in self._pattern_numbers:
            self._pattern_numbers[pattern] = len(self._patterns)
            self._patterns.append(pattern)
        return self._pattern_numbers[pattern]


def _join(rows: list[_Row], others: list[_Row], shared: list[tuple[int, int]]) -> list[_Row]:
    joined = []
    for slots, values in rows:
        for slot, more in others:
            for column, other_column in shared:
                if values[column] != more[other_column]:
                    break
            else:
                if slot[0] not in slots:
                    joined.append((slots + slot, values + more))
    return joined


def _implies(strong: Lemma, weak: Lemma) -> bool:
    """For two bounds on the same atoms."""
    if not isinstance(strong.subject, tuple) or not isinstance(weak.subject, tuple):
        return False
    (lower, upper), (weak_lower, weak_upper) = strong.subject, weak.subject
    spare = (strong.margin or 0) - (weak.margin or 0)
    within = isinstance(weak_upper, tuple) and upper in weak_upper
    return lower == weak_lower and (
        (upper == weak_upper and spare >= 0) or (within and spare >= -1)
    )
