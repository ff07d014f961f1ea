"""A tree model as a Python function, and proofs that other laws fail in it.

`a ◇ b` is found by the prover: it looks for a derivation of `Code(a, b, c)`, and the
certificate's lemmas close the cases that have none.
"""

from collections.abc import Iterator
from functools import cache, lru_cache
from heapq import heappop, heappush
from itertools import count
from typing import cast

from alps_py.algebra.hidden import CONSTANT, is_well_formed
from alps_py.algebra.law import Law
from alps_py.algebra.terms import Term, shift, substitute, subterms
from alps_py.certificates import trees as record
from alps_py.errors import InputError
from alps_py.search.method import GaveUp, run_steps
from alps_py.search.trees import depth
from alps_py.search.trees.attempt import Attempt
from alps_py.search.trees.export import Exporter, product
from alps_py.search.trees.facts import Facts
from alps_py.search.trees.goals import Goal, Proved, Query
from alps_py.search.trees.lemmas import ANY, Gap, Lemma
from alps_py.search.trees.rule import Atom, Rule, Theory, take_apart
from alps_py.search.trees.sampling import sample
from alps_py.search.trees.state import OUTER, STRIDE, State, inequality, place
from alps_py.search.trees.style import Style

_STYLE = Style(lookahead=6, longest_gap=0)
_CASES_BEFORE_FACTS, _CASES_BEFORE_LEMMAS, _MOST_CASES = 30, 200, 20_000
_MOST_PAUSES = 2_000


class TreeModel:
    """The magma of an accepted certificate. A leaf is a str, and a pair is a tuple of two trees.

    With several rules, only normal trees are elements, "e" is the rules' constant, and
    `("#", (s, t))` is the value of their hidden operation.

    A product that `most_cases` cases of the prover do not decide raises GaveUp. Up to 200 cases, it
    learns no lemmas, which can take minutes.
    """

    def __init__(self, certificate: record.TreesCertificate, most_cases: int = _MOST_CASES) -> None:
        self.certificate, self.most_cases = certificate, most_cases
        self._known: list[Goal] = [*map(_lemma, certificate.lemmas)]
        for number, rule in enumerate(certificate.rules):
            self._known += [_gap(number, gap) for gap in rule.gaps]
        self._theory = Theory([*map(_rule, certificate.rules)])
        self._evaluator = self._resume()
        self._learner: Attempt | None = None
        self._product = lru_cache(maxsize=1 << 14)(self._find_product)
        self._may_hit = cache(self._depths_allow_a_hit)
        self._value = lru_cache(maxsize=1 << 14)(self._evaluate)

    def __reduce__(self) -> tuple[type, tuple[record.TreesCertificate, int]]:
        return type(self), (self.certificate, self.most_cases)

    def __call__(self, left: Term, right: Term) -> Term:
        for tree in (left, right):
            _check_tree(tree)
            if self._theory.redex_in(tree):
                raise InputError(f"{tree!r} is not normal; build elements with the operation")
        return self._product(left, right)

    def elements(self) -> Iterator[Term]:
        """Four leaves, and then every normal tree of pairs over them, shallow ones first."""
        trees: list[Term] = list("abcd")
        yield from tuple(trees)
        for newest, tree in enumerate(trees):
            pairs = [pair for old in trees[:newest] for pair in ((old, tree), (tree, old))]
            for pair in [*pairs, (tree, tree)]:
                if not self._theory.redex_in(pair):
                    trees.append(pair)
                    yield pair

    def satisfies(self, law: Law) -> bool:
        """The model is free on its leaves, so distinct leaves decide whether a law holds."""
        return self._value(law.lhs) == self._value(law.rhs)

    def _evaluate(self, term: Term) -> tuple[Term, int]:
        """The value at distinct leaves, and its depth. Depths alone rule out most hits."""
        if not isinstance(term, tuple):
            return str(term), 0
        (left, left_depth), (right, right_depth) = self._value(term[0]), self._value(term[1])
        if self._may_hit(left_depth, right_depth):
            tree = self._product(left, right)
            if tree != (left, right):
                return tree, max(depth.profile(tree).values())
        return (left, right), max(left_depth, right_depth) + 1

    def _depths_allow_a_hit(self, left: int, right: int) -> bool:
        trees: list[Term] = [CONSTANT]
        while len(trees) <= max(left, right):
            trees.append((trees[-1], CONSTANT))
        values = {0: trees[left], 1: trees[right]}
        lemmas = (goal.about(goal.atoms) for goal in self._known if isinstance(goal, Lemma))
        general = (lemma for lemma in lemmas if lemma.atoms == (ANY,))
        bounds = [inequality(lemma, values) for lemma in general if lemma.margin is not None]
        return depth.contradiction(bounds) is None

    def separate(self, other: Law) -> record.Separation | None:
        """A certificate that another law fails here; None if it holds or none was found."""
        meanings, products, _ = take_apart(other.equation)
        if len(meanings) > STRIDE or self.satisfies(other):
            return None
        leaves: dict[int, Term] = {OUTER + v: str(v) for v in range(other.variable_count)}
        undecided = {
            slot: (substitute(a, leaves), (substitute(b, leaves), c))
            for slot, (a, (b, c)) in place(products, OUTER).items()
        }
        sides = meanings.index(other.lhs), meanings.index(other.rhs)
        left, right = (substitute(shift(side, OUTER), leaves) for side in sides)
        query = Query(State({}, undecided, {}, None).unified(left, right))
        learner = self._establish(query)
        if learner is None:
            return None
        new = [goal for goal in learner.needed(query)[1:] if goal not in self._known]
        if any(map(_mentions_leaves, new)):
            return None  # A certificate's lemmas are written with variables alone.
        self._known += new
        exporter = Exporter(learner, self._known)
        if new:
            lemmas = [
                exporter.lemma(goal)
                for goal in self._known
                if goal in new and isinstance(goal, Lemma)
            ]
            update = {"lemmas": (*self.certificate.lemmas, *lemmas)}
            self.certificate = self.certificate.model_copy(update=update)
        return record.Separation(
            model=self.certificate,
            meanings=tuple(meanings),
            products=tuple(map(product, products)),
            sides=sides,
            proof=exporter.steps(query),
        )

    def _resume(self) -> Attempt:
        """An attempt in which all that the certificate proves is known."""
        attempt = Attempt(self._theory, _STYLE, Facts(self._theory.redexes))
        attempt.assume(self._known)
        attempt.proved = dict.fromkeys(self._known, Proved(None, {}))
        return attempt

    def _establish(self, query: Query) -> Attempt | None:
        """Refute a state, learning and proving further lemmas if it needs them."""
        try:
            if self._learner is None:
                self._learner = self._resume()
                run_steps(sample(self._theory, self._learner.facts, 1), _MOST_PAUSES)
            run_steps(self._learner.establish(query), _MOST_PAUSES)
        except GaveUp:
            return None
        proved = self._learner.proved
        return (
            self._learner if all(goal in proved for goal in self._learner.needed(query)) else None
        )

    def _find_product(self, left: Term, right: Term) -> Term:
        """Cases with the fewest hits go first, so a derivation is found if there is one."""
        start = State({OUTER: (left, (right, 0))}, {}, {}, 0)
        attempt, order = self._evaluator, count()
        prover, _ = attempt.start(Query(start))
        cases: list[tuple[int, int, State]] = [(1, 0, start)]

        def add(*states: State | None) -> None:
            for state in states:
                if state is not None:
                    heappush(cases, (len(state.hits), -next(order), state))

        for done in range(self.most_cases):
            if not cases or (done == _CASES_BEFORE_LEMMAS and self._establish(Query(start))):
                return left, right
            state = heappop(cases)[2]
            subject = cast(Term, state.subject)
            if (narrower := prover.cases(state)) is not None:
                add(*narrower)
            elif slots := attempt.frames.open_hits(state):
                # An instance of a fact need not have a derivation among normal trees.
                if done >= _CASES_BEFORE_FACTS and not self._theory.redexes:
                    run_steps(sample(self._theory, attempt.facts, 1), _MOST_PAUSES)
                    for solution in attempt.facts.solutions(list(slots), subject, 300):
                        return solution.wanted
                add(*attempt.frames.invert(state, min(slots.values(), key=list(state.hits).index)))
            else:
                return subject
        raise GaveUp(f"this product was not decided within {self.most_cases:,} cases")


def _check_tree(tree: object) -> None:
    pending = [tree]
    for part in pending:
        if isinstance(part, tuple) and len(part) == 2:
            pending += part
        elif not isinstance(part, str):
            raise InputError(f"a tree is a str or a tuple of two trees, not {part!r}")
    if not is_well_formed(cast(Term, tree)):
        raise InputError('"#" is no leaf: it marks the hidden operation, as in ("#", (s, t))')


def _mentions_leaves(goal: Goal) -> bool:
    atoms = goal.atoms if isinstance(goal, Lemma) else ()
    parts = (part for atom in atoms for part in subterms(atom))
    return any(isinstance(part, str) and part != CONSTANT for part in parts)


def _atom(flat: tuple[Term, Term, Term]) -> Atom:
    return flat[0], (flat[1], flat[2])


def _lemma(lemma: record.Lemma) -> Lemma:
    atoms, conclusion = tuple(map(_atom, lemma.hits)), lemma.conclusion
    if isinstance(conclusion, record.Shape):
        return Lemma(atoms, conclusion.subject, conclusion.pattern)
    if isinstance(conclusion, record.Bound):
        return Lemma(atoms, (conclusion.lower, conclusion.upper), margin=conclusion.margin)
    return Lemma(atoms)


def _rule(rule: record.Rule) -> Rule:
    return Rule(rule.meanings, [_atom(flat) for flat in rule.products], _atom(rule.head))


def _gap(rule: int, gap: record.Gap) -> Gap:
    hits, frees = (sum(1 << index for index in part) for part in (gap.hits, gap.frees))
    return Gap(rule, hits, frees, gap.under)
