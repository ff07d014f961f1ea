"""Short attempts, one after another: on a law and on stronger laws, in many styles.

An attempt that succeeds nearly always does so quickly, so another style beats more time.
"""

from collections.abc import Iterator

from alps_py.algebra.law import Law
from alps_py.algebra.terms import Term, size
from alps_py.algebra.unification import Bindings, match
from alps_py.certificates.trees import TreesCertificate
from alps_py.search.method import Search, within
from alps_py.search.trees.attempt import Attempt
from alps_py.search.trees.export import export
from alps_py.search.trees.facts import Facts
from alps_py.search.trees.goals import Stuck
from alps_py.search.trees.rule import Theory
from alps_py.search.trees.sampling import Clash, sample
from alps_py.search.trees.strengthening import strengthenings
from alps_py.search.trees.style import Style, styles
from alps_py.search.trees.twins import Twin

_FIRST_LOOK, _STRONGER_LOOK, _LOOK = 40, 60, 300
"""The pauses that an attempt gets: the very first, one on a stronger law, and any other."""
_LENGTHS = (1, 1, 2, 1, 1, 2, 1, 1, 4)
"""Of the later attempts, in looks."""
_MOST_STRONGER_LAWS = 8


def find_tree_model(law: Law) -> Search[TreesCertificate]:
    """Raises Clash, or GaveUp if the law is not of the form `x = T`."""
    twin = Twin.of(law)
    found, attempt = yield from _Portfolio(twin.term).run()
    values: Bindings = {}
    match(found, twin.original, values)
    return twin.restore(export(attempt, [(0, values)]))


class _Portfolio:
    def __init__(self, term: Term) -> None:
        self.term = term
        self._facts: dict[Term, Facts] = {}
        self._latest: dict[Term, Attempt] = {}
        self._stronger: list[Term] = []
        """Stronger laws have fewer products, so their proofs, where they exist, are shorter."""

    def run(self) -> Search[tuple[Term, Attempt]]:
        plan = self._plan()
        while True:
            term, search, pauses = next(plan)
            try:
                if attempt := (yield from within(search, pauses)):
                    return term, attempt
            except Clash:
                if term == self.term:
                    raise
                self._stronger = [other for other in self._stronger if other != term]
            except Stuck:
                yield

    def _plan(self) -> Iterator[tuple[Term, Search[Attempt | None], int]]:
        sequence = styles()
        style = next(sequence)
        first = self._attempt(self.term, style)
        yield self.term, first, _FIRST_LOOK
        yield self.term, self._find_stronger(self.term, {self.term}), _LOOK
        for term in self._stronger[:3]:
            yield term, self._attempt(term, style), _STRONGER_LOOK
        yield self.term, first, _LOOK
        for number, style in enumerate(sequence):
            if number and not number % len(_LENGTHS):
                self._latest.clear()  # What inherited proofs assume can be the very obstacle.
            yield (
                self.term,
                self._attempt(self.term, style),
                _LOOK * _LENGTHS[number % len(_LENGTHS)],
            )
            if self._stronger:
                term = self._stronger[number % len(self._stronger)]
                yield term, self._attempt(term, style), _LOOK // 2

    def _attempt(self, term: Term, style: Style) -> Search[Attempt]:
        """Each attempt on a law starts from the facts and proofs of the one before."""
        facts = self._facts[term] = self._facts.get(term, Facts()).renewed()
        attempt = Attempt(Theory.of([(term, 0)]), style, facts)
        if term in self._latest:
            attempt.inherit(self._latest[term])
        self._latest[term] = attempt
        return (yield from attempt.run())

    def _find_stronger(self, term: Term, seen: set[Term]) -> Search[None]:
        """Those whose first facts do not clash, the strongest first."""
        for stronger in sorted(set(strengthenings(term)), key=_simplicity):
            if stronger in seen or len(self._stronger) >= _MOST_STRONGER_LAWS:
                continue
            seen.add(stronger)
            facts = Facts()
            yield
            try:
                yield from sample(Theory.of([(stronger, 0)]), facts, 1)
            except Clash:
                continue
            yield from self._find_stronger(stronger, seen)
            self._facts[stronger] = facts
            self._stronger.append(stronger)


def _simplicity(term: Term) -> tuple[int, str]:
    return size(term), str(term)
