"""Proofs from a tree model, by the checker in `Alps.Certificate.Trees`.

Nothing is replayed here: the certificate is only renumbered and written as Lean data.
"""

from collections.abc import Iterable, Sequence

from alps_py.algebra.law import Law
from alps_py.certificates.base import CertificateError
from alps_py.certificates.trees import (
    Lemma,
    Rewrite,
    Rule,
    Separation,
    Shape,
    TreesCertificate,
)
from alps_py.lean import claims
from alps_py.lean.expr import (
    NAT,
    Const,
    Declaration,
    Evaluated,
    Expr,
    Local,
    Proof,
    app,
    arrow,
    fun,
    list_of,
)
from alps_py.lean.quoting import Quoter, unquote_law
from alps_py.proofs import exhibit
from alps_py.proofs.tree_data import Branch, TreeData

MODULE = "Alps.Certificate.Trees"
_FUNCTIONAL = (((0, 1, 2), (0, 1, 3)), Shape(subject=(2, 3), pattern=(0, 0)))
_MOST_COST = 300
"""A costlier proof is checked in parts. The kernel holds up to 100 kB for each unit of cost."""
_MOVES = {
    "split": ("free", "hit"),
    "invert": ("first", "later"),
    "invertLast": ("only",),
    "apply": ("apply",),
}
_ID, _CONS = Const("id", (0,)), Const("List.cons", (0,))


def build(law: Law, certificate: TreesCertificate) -> Proof:
    model = _Model(law, certificate, "model")
    solution = app("Alps.Trees.austin", model.theory, Const("Problem.Law"), model.op, model.holds)
    return Proof(solution, model.declarations, [MODULE])


def prove_separation(law: Law, other: Law, separation: Separation) -> Proof:
    """A proof of `claims.separates([law.equation], other.equation)`."""
    return prove_separations(law, [(other, separation)])[1]


def prove_separations(law: Law, pairs: Iterable[tuple[Law, Separation]]) -> tuple[Expr, Proof]:
    """The conjunction of one or more separations, and its proof.

    Separations that hold the very same `model` object share one check of it.
    """
    models: dict[int, _Model] = {}
    parts: list[tuple[Expr, Expr]] = []
    for other, separation in pairs:
        key = id(separation.model)
        if key not in models:
            models[key] = _Model(law, separation.model, f"model{len(models)}")
        model = models[key]
        proofs = [model.holds, model.fails(other, separation)]
        claim = claims.separates([law.equation], other.equation)
        proof = exhibit.exhibit([law.equation], other.equation, (model.carrier, model.op), proofs)
        parts.append((claim, model.theorem(f"separates{len(parts)}", claim, proof)))
    *earlier, (whole, solution) = parts
    for claim, proof in reversed(earlier):
        whole, solution = app("And", claim, whole), app("And.intro", claim, whole, proof, solution)
    declarations = [each for model in models.values() for each in model.declarations]
    return whole, Proof(solution, declarations, [MODULE, exhibit.MODULE])


class _Model:
    """Each lemma and gap is a theorem of its own, so that the kernel's caches stay small."""

    def __init__(self, law: Law, certificate: TreesCertificate, name: str) -> None:
        lemmas, rules = certificate.lemmas, certificate.rules
        if (lemmas[0].hits, lemmas[0].conclusion) != _FUNCTIONAL:
            raise CertificateError("the first lemma must say that the rules are functional")
        self.declarations: list[Declaration] = []
        self._name = name
        self._data = data = TreeData(rules)
        make = data.make

        gap_tails = [
            self._tails(f"gaps{number}", make("Marks"), [*map(data.marks, rule.plain_gaps[::-1])])
            for number, rule in enumerate(rules)
        ]
        stated = [
            make("Rule.mk", data.products(rule), data.atom(rule.head), tails[0])
            for rule, tails in zip(rules, gap_tails, strict=True)
        ]
        rule_tails = self._tails("rules", make("Rule"), stated)
        redexes = [*map(self._redex, range(len(rules)), rules)] if len(rules) > 1 else []
        theory = make("Theory.mk", rule_tails[0], data.list(make("Redex"), redexes))
        self.theory = self._define("theory", make("Theory"), theory)
        lemma_tails = self._tails("lemmas", make("Lemma"), [*map(data.lemma, lemmas)])
        self._theory = self.theory, lemma_tails[0]

        excluded = make("AllExcluded.nil", *self._theory)
        for number, rule in reversed([*enumerate(rules)]):
            own = self._exclude_gaps(number, rule, gap_tails[number]), self._exclude_nested(rule)
            parts = stated[number], rule_tails[number + 1], *own, excluded
            excluded = make("AllExcluded.cons", *self._theory, *parts)
        first = app(Const("List.Mem.head", (0,)), make("Lemma"), make("functional"), lemma_tails[1])
        proved = self._prove_lemmas(lemmas, lemma_tails)
        normal = Evaluated(make("checkRedexes", self.theory))
        whole = make("Model.mk", *self._theory, first, proved, excluded, normal)
        self._valid = self.theorem("valid", make("Model", *self._theory), whole)

        self.carrier = make("Element", self.theory)
        self.op = make("product", *self._theory, self._valid)
        self.holds = self._prove_law(law, certificate.rewrites)

    def _redex(self, number: int, rule: Rule) -> Expr:
        data = self._data
        meanings = data.forms(rule.meanings)
        sides = [data.make("fill", meanings, data.form(side)) for side in rule.head[:2]]
        return data.make("Redex.mk", *sides, number, meanings)

    def _prove_lemmas(self, lemmas: Sequence[Lemma], tails: Sequence[Expr]) -> Expr:
        data, theory = self._data, self._theory
        proved = data.make("Proved.nil", *theory)
        for index, lemma in reversed([*enumerate(lemmas)]):
            name, stated = f"lemma{index}", data.lemma(lemma)
            goal = data.make("Lemma.denial", *theory, stated)
            refuted = self._refute(name, goal, data.lemma_proof(lemma))
            longer = data.make("Proved.cons", *theory, stated, tails[index + 1], refuted, proved)
            proved = self.theorem(name, data.make("Proved", *theory, tails[index]), longer)
        return proved

    def _exclude_gaps(self, rule_number: int, rule: Rule, tails: Sequence[Expr]) -> Expr:
        """`tails` list the last gap first."""
        data = self._data
        scope = *self._theory, data.products(rule)
        excluded = data.make("Excluded.nil", *scope)
        for number, gap in enumerate(rule.plain_gaps):
            name, index = f"rule{rule_number}_gap{number}", len(tails) - 2 - number
            stated = data.marks(gap), tails[index + 1]
            goal = data.make("gapGoal", *scope, *stated)
            refuted = self._refute(name, goal, data.gap_proof(gap, rule_number, number))
            longer = data.make("Excluded.cons", *scope, *stated, refuted, excluded)
            excluded = self.theorem(name, data.make("Excluded", *scope, tails[index]), longer)
        return excluded

    def _exclude_nested(self, rule: Rule) -> Expr:
        data, make = self._data, self._data.make
        scope = *self._theory, data.products(rule)
        goals, refuted = data.list(make("Goal"), []), make("AllRefuted.nil")
        for under in reversed(range(len(rule.products))):
            for gap in reversed(rule.gaps_under(under)):
                name = f"nested{len(self.declarations)}"
                goal = make("nestingGoal", *scope, data.product(rule, under), gap.hits[0])
                proof = self._refute(name, goal, data.nested_gap_proof(gap))
                longer = make("AllRefuted.cons", goal, goals, proof, refuted)
                goals = app(_CONS, make("Goal"), goal, goals)
                refuted = self.theorem(name, make("AllRefuted", goals), longer)
        return refuted

    def _prove_law(self, law: Law, rewrites: Sequence[Rewrite]) -> Expr:
        data, make = self._data, self._data.make
        made = [make("Rewrite.mk", each.rule, data.forms(each.meanings)) for each in rewrites]
        steps, sides = data.list(make("Rewrite"), made), [*map(Quoter(), law.equation)]
        forms = [make("Form.ofTerm", side) for side in sides]
        checked = Evaluated(make("checkLaw", self.theory, steps, *forms))
        # Restated for an unknown operation, so that the kernel cannot stray into this one.
        carrier, op = claims.magma()
        quoted = Local("holds", app("Alps.Holds", carrier, op, *sides))
        claim = claims.holds(law.equation, carrier, op)
        restate = fun([carrier, op, quoted], app(_ID, claim, unquote_law(law, carrier, quoted)))
        holds = make("holds", *self._theory, self._valid, steps, *sides, checked)
        stated = claims.holds(law.equation, self.carrier, self.op)
        return self.theorem("law", stated, app(restate, self.carrier, self.op, holds))

    def fails(self, other: Law, separation: Separation) -> Expr:
        """A proof that the other law does not hold."""
        data = self._data
        sides = [*map(Quoter(), other.equation)]
        evaluation = (
            data.forms(separation.meanings),
            data.products(separation),
            *separation.sides,
        )
        checked = Evaluated(data.make("checkSides", *evaluation, *sides))
        goal = data.make("separationGoal", *self._theory, *evaluation)
        refuted = self._refute("separation", goal, data.separation_proof(separation))
        model = *self._theory, self._valid
        differ = data.make("fails", *model, *evaluation, *sides, checked, refuted)

        carrier, op = claims.magma()
        leaf = Local("leaf", arrow(NAT, carrier))
        values = [app("Alps.Term.eval", carrier, op, leaf, side) for side in sides]
        apart = Local("apart", app(Const("Ne", (1,)), carrier, *values))
        holds = Local("holds", claims.holds(other.equation, carrier, op))
        same = app(holds, *(app(leaf, index) for index in range(other.variable_count)))
        restate = fun([carrier, op, leaf, apart, holds], app(apart, same))
        return app(restate, self.carrier, self.op, data.make("generator", self.theory), differ)

    def theorem(self, name: str, claim: Expr, proof: Expr) -> Expr:
        self.declarations.append(Declaration("theorem", f"{self._name}_{name}", claim, proof))
        return Const(self.declarations[-1].name)

    def _refute(self, name: str, goal: Expr, proof: Branch) -> Expr:
        """A proof of `Refuted goal []`. Each part of a costly proof becomes a theorem."""
        make = self._data.make
        start = list_of(make("Move"), [])
        visits, pending = [], [(proof, start)]
        while pending:
            branch, route = pending.pop()
            if branch.kind == "invert" and branch.cases[1].kind == "noRule":
                branch = branch._replace(kind="invertLast", cases=branch.cases[:1])
            cases = branch.cases if branch.cost > _MOST_COST else ()
            visits.append((branch, route, len(cases)))
            for case, kind in zip(cases, _MOVES.get(branch.kind, ()), strict=False):
                move = make(f"Move.{kind}", *branch.arguments)
                pending.append((case, app(_CONS, make("Move"), move, route)))
        refuted: list[Expr] = []
        for branch, route, case_count in reversed(visits):
            if case_count:
                parts = reversed([refuted.pop() for _ in range(case_count)])
                whole = make(f"Refuted.{branch.kind}", goal, route, *branch.arguments, *parts)
            else:
                checked = Evaluated(make("Goal.check", goal, route, branch.quoted))
                whole = make("Refuted.checked", goal, route, branch.quoted, checked)
                if route is not start:
                    part = f"{name}_part{len(self.declarations)}"
                    whole = self.theorem(part, make("Refuted", goal, route), whole)
            refuted.append(whole)
        return refuted[0]

    def _define(self, name: str, type_: Expr, value: Expr) -> Expr:
        self.declarations.append(Declaration("def", f"{self._name}_{name}", type_, value))
        return Const(self.declarations[-1].name)

    def _tails(self, name: str, element_type: Expr, elements: Sequence[Expr]) -> list[Expr]:
        """The list from each element on, and last the empty list."""
        list_type = app(Const("List", (0,)), element_type)
        tails = [list_of(element_type, [])]
        for index in reversed(range(len(elements))):
            longer = app(_CONS, element_type, elements[index], tails[-1])
            tails.append(self._define(f"{name}_from{index}", list_type, longer))
        return tails[::-1]
