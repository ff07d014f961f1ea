"""Triviality from a clash.

The facts follow from the law, and the search for counterexamples reaches facts far beyond those
that completion gets to. So the equations that they force are proved, and handed to completion.
"""

from collections.abc import Iterable, Iterator
from typing import NamedTuple, cast

from alps_py.algebra.law import Law
from alps_py.algebra.nodes import Node, leaf, share
from alps_py.algebra.terms import (
    Equation,
    Path,
    Term,
    positions,
    renumber,
    shift,
    substitute,
    subterm_at,
    variables,
)
from alps_py.algebra.unification import Bindings, match
from alps_py.certificates.derivation import DerivationCertificate
from alps_py.search.completion import Completion, prove_collapse
from alps_py.search.completion.facts import Fact, Rewrite
from alps_py.search.method import GaveUp, Search
from alps_py.search.trees.facts import Facts
from alps_py.search.trees.graphs import as_term
from alps_py.search.trees.rule import Atom, Rule
from alps_py.search.trees.sampling import clashes
from alps_py.search.trees.simplifying import Simplification, simplifications
from alps_py.search.trees.state import OUTER, State, place
from alps_py.search.trees.twins import Twin

_LARGEST_FACT = 400
"""In leaves."""
_MOST_CLASHES = 6
_EFFORT = 2_000


def prove_trivial_from_clash(law: Law, facts: Facts) -> Search[DerivationCertificate]:
    """`facts` are those of the law's Clash."""
    proofs = _Proofs(law, Twin.of(law), facts)
    for fact in facts.facts:
        if fact.weight <= _LARGEST_FACT:
            yield from proofs.add(fact)
    found = clashes(proofs.proved, _LARGEST_FACT)[:_MOST_CLASHES]
    if not found:
        raise GaveUp("the equation that the law forces is too large to use")
    completion = Completion([law.equation])
    for product, (one, other) in found:
        there, back = (
            proofs.step((product, one), "", True),
            proofs.step((product, other), "", False),
        )
        completion.add_fact(proofs.fact((one, other), [there, back]))
    return (yield from prove_collapse(completion))


class _Known(NamedTuple):
    equation: Equation
    """As the twin has it."""
    fact: Fact
    is_reversed: bool = False


class _Proofs:
    """Each fact is an instance of the law, rewritten with facts from before it."""

    def __init__(self, law: Law, twin: Twin, facts: Facts) -> None:
        self._twin, self._rule = twin, Rule.of(twin.term, 0)
        self._patterns = sorted((hits for _, hits in facts.patterns), key=int.bit_count)
        self._known: list[_Known] = []
        both = share(law.equation)
        given = Fact(both.left, both.right, premise=0)
        self._law = _Known((twin.original, twin.lone), given, isinstance(law.lhs, int))
        for step in simplifications(renumber(twin.original, {twin.lone: 0})):
            self._shorten_law(step)
        self.proved = Facts()

    def _shorten_law(self, step: Simplification) -> None:
        steps = []
        for path in step.paths:
            instance = subterm_at(step.instance, path), subterm_at(step.shorter, path)
            steps.append(self._by_law(instance, path, True))
        steps.append(self._by_law((step.instance, 0), "", False))
        self._law = _Known((step.shorter, 0), self.fact((step.shorter, 0), steps))

    def add(self, fact: Node) -> Search[None]:
        """A fact that rests on one which was too large is left out."""
        a, (b, c) = atom = cast(Atom, as_term(fact, {}))
        frozen: Bindings = {name: str(name) for name in variables(atom)}
        for hits in self._patterns:
            yield
            if values := self._values(substitute(atom, frozen), hits):
                if self.proved.add(fact):
                    equation = (a, b), c
                    self._known.append(_Known(equation, self.fact(equation, self._steps(values))))
                return

    def _values(self, atom: Term, hits: int) -> dict[Term, Term] | None:
        """What each part of the law comes to, if the atom follows with these products as hits."""
        rule = self._rule
        parts: Term = ""
        for name in reversed(range(len(rule.meanings))):
            parts = OUTER + name, parts
        start = State({}, place(rule.products, OUTER), {}, parts)
        state = start.unified(shift(rule.head, OUTER), atom)
        for index in range(len(rule.products)):
            if state is not None:
                state = state.hit(OUTER + index) if hits >> index & 1 else state.free(OUTER + index)
        if state is None or state.subject is None:
            return None
        premises = list(state.hits.values())
        for solution in self.proved.solutions(premises, "", _EFFORT):
            (rest,) = self.proved.instantiate([state.subject], premises, solution)
            values = {}
            for meaning in rule.meanings:
                values[meaning], rest = _thawed(as_term(rest.left, {})), rest.right
            return values
        return None

    def _steps(self, values: dict[Term, Term]) -> Iterator[Rewrite]:
        """Undo the hits from the outside in, which leaves an instance of the law."""
        for path, part in positions(self._twin.term):
            if path and isinstance(part, tuple):
                product = values[part[0]], values[part[1]]
                if values[part] != product:
                    yield self.step((product, values[part]), path, True)
        given = {name: values[name] for name in variables(self._twin.term)}
        instance = substitute(self._twin.term, given), values[0]
        yield self._by_law(instance, "", False)

    def _by_law(self, instance: Equation, path: Path, reverse: bool) -> Rewrite:
        return cast(Rewrite, self._use(self._law, instance, path, reverse))

    def step(self, instance: Equation, path: Path, reverse: bool) -> Rewrite:
        uses = (self._use(known, instance, path, reverse) for known in self._known)
        return next(filter(None, uses))

    def _use(self, known: _Known, instance: Equation, path: Path, reverse: bool) -> Rewrite | None:
        values: Bindings = {}
        if not match(known.equation, instance, values):
            return None
        nodes = {leaf(name): share(self._twin.restore_term(term)) for name, term in values.items()}
        backwards = reverse != known.is_reversed
        return Rewrite(known.fact, backwards, self._twin.restore_path(path), nodes)

    def fact(self, equation: Equation, steps: Iterable[Rewrite]) -> Fact:
        both = share((self._twin.restore_term(equation[0]), self._twin.restore_term(equation[1])))
        return Fact(both.left, both.right, list(steps))


def _thawed(term: Term) -> Term:
    """A variable that the derivation leaves open can be anything."""
    if isinstance(term, tuple):
        return _thawed(term[0]), _thawed(term[1])
    return int(term) if isinstance(term, str) else 0
