"""Guessing the lemma that an open case lacks.

Take one or two of its hits. If no facts satisfy them, or all that do share an equality, a shape
or a useful bound, that is a candidate. Generalise it for as long as the facts allow.
"""

from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import cast

from alps_py.algebra.terms import Term, renumber, size, substitute, subterm_at, variables
from alps_py.search.method import Search
from alps_py.search.trees import depth
from alps_py.search.trees.conjectures import Conjectures
from alps_py.search.trees.generalising import Generaliser
from alps_py.search.trees.hypotheses import Hypotheses
from alps_py.search.trees.lemmas import Lemma, least_margin
from alps_py.search.trees.rule import Atom
from alps_py.search.trees.style import Style

_CANDIDATES_PER_KIND = 3
_BOUND_COST = 1.5


class Learner:
    def __init__(self, hypotheses: Hypotheses, style: Style) -> None:
        evidence = hypotheses.evidence
        self.evidence, self.hypotheses, self.style = evidence, hypotheses, style
        self.conjectures = Conjectures(evidence, style)
        self._generaliser = Generaliser(self._is_plausible, style.cut_order, evidence.facts.meter)
        self._generalised: dict[Lemma, Lemma] = {}
        self._priced_as: dict[Lemma, Lemma] = {}
        """An outline is no harder to prove than the single link that it replaces."""

    def price(self, lemmas: list[Lemma]) -> float:
        return sum(self._cost(lemma) + 1 for lemma in lemmas) - 1

    def _cost(self, lemma: Lemma) -> float:
        """Small lemmas apply more often, and lead to fewer further lemmas."""
        lemma = self._priced_as.get(lemma, lemma)
        total = sum(size(atom) - 2 for atom in lemma.atoms)
        cost = total + self.style.atom_cost * (len(lemma.atoms) - 1)
        if lemma.pattern is not None:
            return cost + size(lemma.pattern)
        return cost + (0 if lemma.margin is None else _BOUND_COST)

    def propose(self, atoms: Sequence[Atom], known: list[depth.Inequality]) -> Search[list[Lemma]]:
        """The cheapest new lemmas that make progress on these hits, if there are any."""
        options: list[list[Lemma]] = []
        bounds: list[tuple[Lemma, Term]] = []

        def cheapest() -> float:
            return min(map(self.price, options), default=float("inf"))

        for count in range(1, self.style.most_atoms + 1):
            if cheapest() <= 1 + (count - 1) * self.style.atom_cost:
                break
            groups, candidates = list(_connected(atoms, count)), []
            for group, _ in groups:
                candidates += self.conjectures.about(group)
                if self.evidence.facts.meter.pause_is_due():
                    yield
            candidates.sort(key=self._cost)
            for impossible in (True, False):
                kind = [lemma for lemma in candidates if (lemma.subject is None) == impossible]
                for lemma in kind[:_CANDIDATES_PER_KIND]:
                    options += yield from self._option([lemma])
                if options and min(options, key=self.price)[0].subject is None:
                    return min(options, key=self.price)
            if count <= self.style.most_bound_atoms and cheapest() > _BOUND_COST + 1:
                for group, names in groups:
                    bounds += [
                        (lemma, substitute(cast(Term, lemma.subject), names))
                        for lemma in self.conjectures.bounds(group)
                        if lemma not in self.hypotheses.banned
                    ]
                options += yield from self._option(_closing_bounds(known, bounds))
        return min(options, key=self.price, default=[])

    def _option(self, lemmas: list[Lemma]) -> Search[list[list[Lemma]]]:
        """The lemmas, generalised, as one option; or none, if they are false or nothing new."""
        new = []
        for lemma in lemmas:
            if not self._is_plausible(lemma):
                return []
            general = self._generalised.get(lemma)
            if general is None or not self._is_plausible(general):
                general = self._generalised[lemma] = yield from self._generalise(lemma)
            if general not in self.hypotheses.lemmas:
                new.append(general)
        return [new] if new else []

    def _is_plausible(self, lemma: Lemma) -> bool:
        return lemma not in self.hypotheses.banned and self.evidence.supports(lemma)

    def _generalise(self, lemma: Lemma) -> Search[Lemma]:
        general = yield from self._generaliser.cut(lemma)
        if general.pattern is not None and self.style.outline_depth:
            outline = self.conjectures.outline(general.atoms)
            if outline is not None and self._is_plausible(outline):
                self._priced_as[outline] = general
                return outline
        if general.subject is None and self.style.explains_by_depth:
            bounds = yield from self._generaliser.as_bounds(general.atoms)
            if bounds:
                return (yield from self._generaliser.cut(min(bounds, key=self._cost)))
        return general


def _connected(
    atoms: Sequence[Atom], count: int
) -> Iterator[tuple[tuple[Atom, ...], dict[int, Term]]]:
    """Groups that share variables, in first-seen numbering, and the way back from it."""
    named = [(atom, set(variables(atom))) for atom in atoms]
    for group in combinations(named, count):
        if count == 1 or all(any(a is not b and a & b for _, b in group) for _, a in group):
            numbers: dict[int, int] = {}
            renamed = tuple([cast(Atom, renumber(atom, numbers)) for atom, _ in group])
            yield renamed, {new: old for old, new in numbers.items()}


def _closing_bounds(known: list[depth.Inequality], bounds: list[tuple[Lemma, Term]]) -> list[Lemma]:
    """The fewest and weakest of the bounds that contradict what is known."""

    def core(chosen: list[tuple[Lemma, Term]]) -> list[depth.Ceiling] | None:
        extra = [(*cast("tuple[Term, Term]", sides), lemma.margin or 0) for lemma, sides in chosen]
        return depth.contradiction(extra + known)

    used = {ceiling[2] for ceiling in core(bounds) or ()}
    chosen = [bound for index, bound in enumerate(bounds) if index in used]
    for bound in reversed(chosen):
        if core(fewer := [other for other in chosen if other is not bound]):
            chosen = fewer
    for index, (lemma, sides) in enumerate(chosen):
        least = least_margin(subterm_at(cast(Term, lemma.subject), "R"))
        for margin in range((lemma.margin or 0) - 1, least - 1, -1):
            weaker = lemma._replace(margin=margin), sides
            if not core([*chosen[:index], weaker, *chosen[index + 1 :]]):
                break
            chosen[index] = weaker
    return [lemma for lemma, _ in chosen]
