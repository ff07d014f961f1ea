"""The records of a tree model as data for the checker in `Alps.Certificate.Trees`."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from alps_py.algebra.hidden import is_hidden
from alps_py.algebra.terms import Path, Term, children
from alps_py.certificates.base import CertificateError
from alps_py.certificates.trees import (
    Atom,
    Bound,
    Ceiling,
    Evaluation,
    Gap,
    Lemma,
    Rule,
    Separation,
    Shape,
    Step,
    Steps,
)
from alps_py.lean.expr import (
    FALSE,
    NAT,
    TRUE,
    App,
    Const,
    Expr,
    app,
    list_of,
)

_ABSURD: Step = ("absurd",)
_CASES = {"split": 2, "invert": 2, "apply": 1}
_CONSTANT = "Form.leaf", 0
_BOOL = Const("Bool")


class _Place(NamedTuple):
    """How the checker numbers things at a step of a proof."""

    hit_count: int = 0
    last_block: int = 0
    frames: tuple[tuple[int, int, int], ...] = ()
    """Each frame's block and rule, and how many plain gaps it may use."""
    inverting: tuple[int, int] | None = None
    """A hit, and the first of the rules for which it has yet to be inverted."""

    def frame(self, number: int) -> tuple[int, int, int]:
        if number >= len(self.frames):
            raise CertificateError(f"a step uses frame {number} before it is made")
        return self.frames[number]


class Branch(NamedTuple):
    """A step of a proof, with all that follows it."""

    kind: str
    arguments: Sequence[Expr]
    cases: Sequence["Branch"]
    quoted: Expr
    cost: int
    """The number of steps, where each ceiling counts as one more."""


class TreeData:
    """Writes records as Lean data. Equal values become one node."""

    def __init__(self, rules: Sequence[Rule]) -> None:
        for gap in (gap for rule in rules for gap in rule.gaps if gap.under is not None):
            counts = len(rules), len(gap.hits), len(gap.frees)
            if counts != (1, 1, 0) or gap.under not in range(len(rules[0].products)):
                raise CertificateError("a nested gap is one hit under a product of the only rule")
        self._rules = rules
        self._gap_counts = [len(rule.plain_gaps) for rule in rules]
        self._forms: dict[Term, Expr] = {}
        self._made: dict[tuple[object, ...], Expr] = {}

    def make(self, name: str, *arguments: Expr) -> Expr:
        key = (name, *arguments)
        made = self._made.get(key)
        if made is None:
            made = App(self.make(name), arguments) if arguments else Const(f"Alps.Trees.{name}")
            self._made[key] = made
        return made

    def list(self, element_type: Expr, elements: Iterable[Expr]) -> Expr:
        key = (element_type, *elements)
        if key not in self._made:
            self._made[key] = list_of(element_type, key[1:])
        return self._made[key]

    def form(self, form: Term) -> Expr:
        made = self._forms.get(form)
        if made is None:
            if isinstance(form, tuple):
                made = self.make("Form.node", int(is_hidden(form)), *map(self.form, children(form)))
            else:
                made = self.make(*(("Form.var", form) if isinstance(form, int) else _CONSTANT))
            self._forms[form] = made
        return made

    def forms(self, forms: Sequence[Term]) -> Expr:
        return self.list(self.make("Form"), map(self.form, forms))

    def atom(self, atom: Atom) -> Expr:
        return self.make("Atom.mk", *map(self.form, atom))

    def product(self, evaluation: Evaluation, index: int) -> Expr:
        left, right, value = evaluation.products[index]
        nested = evaluation.gaps_under(index) if isinstance(evaluation, Rule) else []
        barred = self.list(NAT, [gap.hits[0] for gap in nested])
        return self.make("Product.mk", self.form(left), self.form(right), value, barred)

    def products(self, evaluation: Evaluation) -> Expr:
        made = [self.product(evaluation, index) for index in range(len(evaluation.products))]
        return self.list(self.make("Product"), made)

    def marks(self, gap: Gap) -> Expr:
        masks = (sum(1 << index for index in set(part)) for part in (gap.hits, gap.frees))
        return self.make("Marks.mk", *masks)

    def lemma(self, lemma: Lemma) -> Expr:
        claim, term = lemma.conclusion, self.form
        if isinstance(claim, Shape):
            stated = self.make("Conclusion.shape", term(claim.subject), term(claim.pattern))
        elif isinstance(claim, Bound):
            sides = term(claim.lower), term(claim.upper)
            stated = self.make(
                "Conclusion.bound", *sides, max(claim.margin, 0), max(-claim.margin, 0)
            )
        else:
            stated = self.make("Conclusion.absurd")
        atoms = self.list(self.make("Atom"), map(self.atom, lemma.hits))
        return self.make("Lemma.mk", atoms, stated)

    def lemma_proof(self, lemma: Lemma) -> Branch:
        return self._proof(lemma.proof, _Place(len(lemma.hits)))

    def separation_proof(self, separation: Separation) -> Branch:
        return self._proof(separation.proof, _Place(frames=((0, 0, 0),)))

    def nested_gap_proof(self, gap: Gap) -> Branch:
        """The checker starts from the outer hit, with a gap that forbids a free inner one."""
        count = self._gap_counts[0]
        proof = self._proof(gap.proof, _Place(2, 1, ((0, 0, 0), (1, 0, count))))
        cases = self._branch("gap", (1, count), ()), proof
        split = self._branch("split", (1, gap.hits[0], 1, FALSE), cases)
        return self._branch("invert", (0, 1, FALSE), (split, self._branch("noRule", (), ())))

    def gap_proof(self, gap: Gap, rule: int, number: int) -> Branch:
        """The checker starts from the gap's marks alone, and a split on each one puts it to use."""
        proof = self._proof(gap.proof, _Place(len(gap.hits), 0, ((0, rule, number),)))
        careful = TRUE if gap.proof[0] == _ABSURD else FALSE
        for product in reversed(gap.frees):
            excluded = self._branch("markedTwice", (0, product), ())
            proof = self._branch("split", (0, product, 0, careful), (proof, excluded))
        for slot, product in reversed([*enumerate(gap.hits)]):
            excluded = self._branch("markedTwice", (0, product), ())
            proof = self._branch("split", (0, product, slot, FALSE), (excluded, proof))
        return proof

    def _branch(
        self, kind: str, arguments: Sequence[Expr], cases: Sequence[Branch], ceilings: int = 0
    ) -> Branch:
        quoted = self.make(f"Step.{kind}", *arguments, *[case.quoted for case in cases])
        cost = 1 + ceilings + sum(case.cost for case in cases)
        return Branch(kind, arguments, cases, quoted, cost)

    def _proof(self, steps: Steps, start: _Place) -> Branch:
        built: list[Branch] = []
        for kind, arguments, ceilings in reversed([*self._renumber(steps, start)]):
            cases = [built.pop() for _ in range(_CASES.get(kind, 0))]
            built.append(self._branch(kind, arguments, cases, ceilings))
        return built[0]

    def _renumber(self, steps: Steps, start: _Place) -> Iterator[tuple[str, Sequence[Expr], int]]:
        """The checker's steps, each with its arguments other than its cases, and its ceilings.

        The checker inverts for one rule at a time, and leaves the others to a second case.
        """
        pending, done = [start], 0
        while pending:
            place = pending.pop()
            hit_count, last_block, frames, inverting = place
            block = last_block + 1
            if inverting is None:
                if done == len(steps):
                    raise CertificateError("a proof ends with a case still open")
                step, done = steps[done], done + 1
            else:
                step = ("invert", inverting[0])
            careful = TRUE if steps[done : done + 1] == (_ABSURD,) else FALSE
            if step[0] == "split":
                pending += [_Place(hit_count + 1, last_block, frames), place]
                yield "split", (place.frame(step[1])[0], step[2], hit_count, careful), 0
            elif step[0] == "invert":
                rule = inverting[1] if inverting else 0
                if rule == len(self._gap_counts):
                    yield "noRule", (), 0
                    continue
                pending.append(place._replace(inverting=(step[1], rule + 1)))
                frame = block, rule, self._gap_counts[rule]
                pending.append(_Place(hit_count, block, (*frames, frame)))
                yield "invert", (step[1], block, careful), 0
            elif step[0] == "apply":
                pending.append(_Place(hit_count, block, frames))
                yield "apply", (step[1], self.list(NAT, step[2]), block, careful), 0
            else:
                yield self._closing(step, place)
        if done < len(steps):
            raise CertificateError("a proof goes on after its last case is closed")

    def _closing(self, step: Step, place: _Place) -> tuple[str, Sequence[Expr], int]:
        if step[0] == "gap":
            frame, rule, usable = place.frame(step[1])
            return "gap", (frame, self._gap_position(self._rules[rule].gaps, step[2], usable)), 0
        if step[0] == "depth":
            ceilings = self.list(self.make("Ceiling"), map(self._ceiling, step[2]))
            return "depth", (step[1], ceilings), len(step[2])
        if step[0] == "redex":
            return "reducible", (step[1], step[2], self._turns(step[3]), step[4]), 0
        return step[0], (), 0

    def _gap_position(self, gaps: Sequence[Gap], number: int, usable: int) -> int:
        """The checker lists the plain gaps and then the nested ones, each with the last first."""
        if number < len(gaps):
            under = gaps[number].under
            if under is not None:
                return usable + sum(gap.under == under for gap in gaps[number + 1 :])
            earlier = sum(gap.under is None for gap in gaps[:number])
            if earlier < usable:
                return usable - 1 - earlier
        raise CertificateError(f"a step uses gap {number} before it is proved")

    def _ceiling(self, ceiling: Ceiling) -> Expr:
        made = self._made.get(ceiling)
        if made is None:
            lemma, hits, path, potential = ceiling
            if lemma is None:
                source = app(Const("Option.none", (0,)), NAT)
            else:
                source = app(Const("Option.some", (0,)), NAT, lemma)
            turns = self._turns(path)
            made = self.make("Ceiling.mk", source, self.list(NAT, hits), turns, potential)
            self._made[ceiling] = made
        return made

    def _turns(self, path: Path) -> Expr:
        return self.list(_BOOL, [TRUE if turn == "R" else FALSE for turn in path])
