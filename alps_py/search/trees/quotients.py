"""Tree models of a law that clashes, through presentations that imply it.

A presentation that clashes in its turn is repaired. The others get short attempts, in many styles.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from heapq import heappop, heappush
from itertools import count

from alps_py.algebra.law import Law
from alps_py.certificates.trees import TreesCertificate
from alps_py.search.method import GaveUp, Search, within
from alps_py.search.trees.attempt import Attempt
from alps_py.search.trees.export import export
from alps_py.search.trees.facts import Facts
from alps_py.search.trees.goals import Stuck
from alps_py.search.trees.presentations import (
    Presentation,
    Rewrite,
    cost,
    factorings,
    normal_form,
    repairs,
)
from alps_py.search.trees.rule import Theory
from alps_py.search.trees.sampling import Clash, clashes, sample
from alps_py.search.trees.style import Style, styles
from alps_py.search.trees.twins import Twin

_FIRST_LOOK, _LOOK = 100, 300
"""In pauses."""
_MOST_PRESENTATIONS, _MOST_RUNNING = 300, 4
_MOST_STYLES, _MOST_CLASHES = 40, 3
_CLASHES_REPAIRED, _LARGEST_CLASH = 2, 42


def find_quotient_model(law: Law, facts: Facts) -> Search[TreesCertificate]:
    """`facts` are those of the law's Clash. Raises GaveUp if no presentation leads to a model."""
    twin = Twin.of(law)
    candidates = _Candidates(twin)
    candidates.repair(((twin.term, 0),), facts, 0)
    running: list[_Trial] = []
    while True:
        while len(running) < _MOST_RUNNING and (trial := (yield from candidates.next_sound())):
            running.append(trial)
        if not running:
            raise GaveUp("no normal forms or hidden operation were found to mend that")
        for trial in running:
            try:
                if attempt := (yield from trial.try_next_style()):
                    rewrites: list[Rewrite] = []
                    normal_form(twin.original, trial.rules, rewrites)
                    return twin.restore(export(attempt, rewrites))
            except Clash as clash:
                candidates.repair(trial.rules, clash.facts, trial.repaired)
                trial.clashes += 1
            except Stuck:
                yield
        running = [t for t in running if t.tries < _MOST_STYLES and t.clashes < _MOST_CLASHES]


@dataclass
class _Trial:
    rules: Presentation
    repaired: int
    styles: Iterator[Style]
    latest: Attempt
    tries: int = 0
    clashes: int = 0

    def try_next_style(self) -> Search[Attempt | None]:
        """No facts are handed on. A fact forgets the trees in its derivation, so an instance of
        it can rest on one that is not normal, and then a clash or a counterexample is spurious."""
        if self.tries:
            earlier, theory = self.latest, self.latest.theory
            self.latest = Attempt(theory, next(self.styles), Facts(theory.redexes))
            self.latest.inherit(earlier)
        self.tries += 1
        return within(self.latest.run(), _FIRST_LOOK if self.tries == 1 else _LOOK)


class _Candidates:
    """Presentations that imply the law, the smallest and least repaired first."""

    def __init__(self, twin: Twin) -> None:
        self._twin = twin
        self._waiting: list[tuple[int, int, Presentation, int]] = []
        self._seen: set[Presentation] = set()
        self._ages, self._tried = count(), 0
        for rules in factorings(twin.term):
            self._add(rules, 0)

    def next_sound(self) -> Search[_Trial | None]:
        """The next whose first facts do not clash."""
        while self._waiting and self._tried < _MOST_PRESENTATIONS:
            self._tried += 1
            _, _, rules, repaired = heappop(self._waiting)
            theory = Theory.of(rules)
            facts = Facts(theory.redexes)
            yield
            try:
                yield from sample(theory, facts, 1)
            except Clash:
                self.repair(rules, facts, repaired)
            else:
                sequence = styles()
                return _Trial(rules, repaired, sequence, Attempt(theory, next(sequence), facts))
        return None

    def repair(self, rules: Presentation, facts: Facts, repaired: int) -> None:
        for clash in clashes(facts, _LARGEST_CLASH)[:_CLASHES_REPAIRED]:
            for mended in repairs(rules, clash.equation):
                self._add(mended, repaired + 1)

    def _add(self, rules: Presentation, repaired: int) -> None:
        if rules not in self._seen and normal_form(self._twin.original, rules) == self._twin.lone:
            self._seen.add(rules)
            heappush(self._waiting, (cost(rules) + repaired, next(self._ages), rules, repaired))
