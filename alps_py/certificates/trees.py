"""A tree model: its rules, the lemmas about them, and their proofs.

docs/tree-models.md defines the rules, the relation `Code` and each kind of proof step.
"""

from typing import Annotated, Any, Literal, TypeAlias

from pydantic import Field, PlainSerializer, PlainValidator, Strict

from alps_py.algebra.hidden import CONSTANT, is_hidden, is_well_formed
from alps_py.algebra.law import Law
from alps_py.algebra.notation import variable_name
from alps_py.algebra.terms import TAG, Term, children, subterms
from alps_py.certificates.base import Certificate, Record, read_term

MAX_RULES = 20
MAX_HITS = 3
"""The most premises that a lemma has."""


def _read_form(data: object) -> Term:
    form = read_term(data, constants=(CONSTANT, TAG))
    if not is_well_formed(form):
        raise ValueError(f'"{TAG}" must be followed by the array of two arguments')
    return form


Form = Annotated[
    int | str | tuple[Any, Any],
    PlainValidator(_read_form),
    PlainSerializer(lambda form: form, return_type=Any),
]
"""A term that may hold the constant and the hidden operation."""
Index: TypeAlias = Annotated[int, Strict(), Field(ge=0, le=100_000)]
Turns: TypeAlias = Annotated[str, Field(pattern="^[LR]*$", max_length=1_000)]
Product: TypeAlias = tuple[Form, Form, Index]
"""`left ◇ right = value`, in the variables of a rule. The value is one variable."""
Atom: TypeAlias = tuple[Form, Form, Form]

Ceiling: TypeAlias = tuple[Index | None, tuple[Index, ...], Turns, Index]
"""A bound lemma (None: the denied goal), its hits, the path to a variable, and its potential."""

Step: TypeAlias = (
    tuple[Literal["split"], Index, Index]  # frame, product; then the free case and the hit case
    | tuple[Literal["gap"], Index, Index]  # frame, gap
    | tuple[Literal["depth"], Index, tuple[Ceiling, ...]]  # scale, ceilings
    | tuple[Literal["apply"], Index, tuple[Index, ...]]  # lemma, hits; then one case
    | tuple[Literal["invert"], Index]  # hit; then one case for each rule
    | tuple[Literal["redex"], Index, Annotated[Index, Field(le=2)], Turns, Index]
    # hit, which of its three trees, path, rule
    | tuple[Literal["goal"]]
    | tuple[Literal["absurd"]]
)
Steps: TypeAlias = tuple[Annotated[Step, Field(union_mode="left_to_right")], ...]
"""A proof tree in prefix order."""


class Shape(Record):
    """`subject` is an instance of `pattern`, whose variables are its own."""

    subject: Form
    pattern: Form


class Bound(Record):
    """depth(lower) + margin ≤ depth(upper)"""

    lower: Form
    upper: Form
    margin: Annotated[int, Strict(), Field(ge=-1_000, le=100_000)]


class Lemma(Record):
    """If `Code(a, b, c)` holds for each of the hits, so does the conclusion (None: False)."""

    hits: Annotated[tuple[Atom, ...], Field(min_length=1, max_length=MAX_HITS)]
    conclusion: Shape | Bound | None
    proof: Steps


class Gap(Record):
    """In no instance of the rule are these products hits while those are free.

    A nested gap says so only of the instances that derive the hit at the product `under`.
    """

    hits: tuple[Index, ...]
    frees: tuple[Index, ...]
    under: Index | None = None
    proof: Steps


class Evaluation(Record):
    """A term taken apart into products. Variable `i` stands for the term `meanings[i]`."""

    meanings: tuple[Form, ...]
    products: tuple[Product, ...]


class Rule(Evaluation):
    """`Code` holds of `head` when each of the products is free or a hit, and no gap is met."""

    head: Atom
    gaps: tuple[Gap, ...]

    @property
    def plain_gaps(self) -> list[Gap]:
        return [gap for gap in self.gaps if gap.under is None]

    def gaps_under(self, product: int) -> list[Gap]:
        return [gap for gap in self.gaps if gap.under == product]

    def describe(self) -> str:
        always_free = {gap.hits for gap in self.plain_gaps if not gap.frees}
        written: dict[Term, str] = {}

        def write(form: Term) -> str:
            if isinstance(form, tuple):
                return ("[{}, {}]" if is_hidden(form) else "⟨{}, {}⟩").format(
                    *map(write, children(form))
                )
            return form if isinstance(form, str) else written.get(form) or variable_name(form)

        for index, (left, right, value) in enumerate(self.products):
            layout = "⟨{}, {}⟩" if (index,) in always_free else "({} ◇ {})"
            written[value] = layout.format(write(left), write(right))
        return "{} ◇ {} = {}".format(*map(write, self.head))


class Rewrite(Record):
    """An instance of a rule, as an equation: its variable `i` stands for `meanings[i]`."""

    rule: Index
    meanings: tuple[Form, ...]


class TreesCertificate(Certificate):
    """The first lemma says that `Code` is functional. The rewrites join the law's two sides."""

    goal = "austin"

    kind: Literal["trees"] = "trees"
    rules: Annotated[tuple[Rule, ...], Field(min_length=1, max_length=MAX_RULES)]
    rewrites: tuple[Rewrite, ...]
    lemmas: Annotated[tuple[Lemma, ...], Field(min_length=1)]

    def describe(self, law: Law) -> str:
        hides = any(is_hidden(part) for rule in self.rules for part in subterms(rule.head[2]))
        nodes = ", the pairs ⟨s, t⟩ and the nodes [s, t]" if hides else " and the pairs ⟨s, t⟩"
        lines = [f"The elements are the binary trees: the leaves a, b, …{nodes}."]
        if len(self.rules) > 1:
            lines.append(
                "A tree that holds the left side of a rule, written in pairs, is left out."
            )
        lines.append("The operation is the least one with these rules:")
        lines += [f"  {rule.describe()}" for rule in self.rules]
        lines += ["  s ◇ t = ⟨s, t⟩ in every other case", "Two distinct elements: a and b."]
        return "\n".join(lines)


class Separation(Evaluation):
    """Another law fails in a tree model when each of its variables is a different leaf."""

    model: TreesCertificate
    sides: tuple[Index, Index]
    """The variables that stand for the other law's two sides."""
    proof: Steps
