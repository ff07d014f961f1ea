"""What one attempt holds its guesses against: the facts, and the cases that it could not refute.

Treating such a case as true keeps near twins of a failed guess from being tried one by one.
"""

from collections.abc import Sequence
from itertools import permutations

from alps_py.algebra.terms import Term, substitute
from alps_py.algebra.unification import Bindings, match
from alps_py.search.trees.facts import Facts
from alps_py.search.trees.lemmas import Gap, Lemma


class Evidence:
    def __init__(self, facts: Facts) -> None:
        self.facts = facts
        self.suspected_patterns: set[tuple[int, int]] = set()
        self._suspects: list[Sequence[Term]] = []
        self._cleared: dict[Lemma, int] = {}

    def suspect(self, atoms: Sequence[Term]) -> None:
        self._suspects += permutations(atoms)

    @property
    def version(self) -> tuple[int, int]:
        return len(self.facts.facts), len(self._suspects)

    def supports(self, lemma: Lemma) -> bool:
        if any(_violate(atoms, lemma) for atoms in self._suspects[self._cleared.get(lemma, 0) :]):
            return False
        self._cleared[lemma] = len(self._suspects)
        return self.facts.support(lemma)

    def excludes(self, gap: Gap) -> bool:
        """Whether the rule was never seen to meet the gap."""
        if gap.under is not None:
            return not self.facts.nested_hits[gap.under] & gap.hits
        seen = self.facts.patterns | self.suspected_patterns
        return not any(gap.covers(rule, hits, ~hits) for rule, hits in seen)


def _violate(atoms: Sequence[Term], lemma: Lemma) -> bool:
    values: Bindings = {}
    return (
        len(atoms) == len(lemma.atoms)
        and all(
            match(pattern, atom, values) for pattern, atom in zip(lemma.atoms, atoms, strict=True)
        )
        and not lemma.concludes(lemma.subject and substitute(lemma.subject, values))
    )
