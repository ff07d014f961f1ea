"""A law and its mirror image get one search, and so the same model in the same time."""

from typing import NamedTuple

from alps_py.algebra.law import Law
from alps_py.algebra.terms import Path, Term, mirror, renumber, variables
from alps_py.certificates.trees import Bound, Lemma, Rule, Shape, Step, Steps, TreesCertificate
from alps_py.search.method import GaveUp
from alps_py.search.trees.simplifying import simplest

LARGEST_ORDER = 60

_TURNED = str.maketrans("LR", "RL")


class Twin(NamedTuple):
    term: Term
    """The search is for the law `x = term`, in which x is variable 0."""
    original: Term
    """The instance of it that was asked. Each implies the other."""
    lone: int
    """The variable that is x there."""
    is_mirrored: bool

    @classmethod
    def of(cls, law: Law) -> "Twin":
        """Raises GaveUp if the law is not of the form `x = T`."""
        lone, term = law.equation if isinstance(law.lhs, int) else (law.rhs, law.lhs)
        if not isinstance(lone, int) or not isinstance(term, tuple) or lone not in variables(term):
            raise GaveUp("tree models need a law `x = T` in which T is a product that holds x")
        if law.order > LARGEST_ORDER:
            raise GaveUp(f"tree models cover laws of order at most {LARGEST_ORDER}")
        both = [
            cls(renumber(simplest(renumber(side, {lone: 0})), {0: 0}), side, lone, mirrored)
            for side, mirrored in ((term, False), (mirror(term), True))
        ]
        return min(both, key=lambda twin: str(twin.term))

    def restore_term(self, term: Term) -> Term:
        return mirror(term) if self.is_mirrored else term

    def restore_path(self, path: Path) -> Path:
        return path.translate(_TURNED) if self.is_mirrored else path

    def restore(self, certificate: TreesCertificate) -> TreesCertificate:
        return _mirrored(certificate) if self.is_mirrored else certificate


def _mirrored(certificate: TreesCertificate) -> TreesCertificate:
    """The same model, with every node turned round."""
    functional, *lemmas = certificate.lemmas
    return TreesCertificate(
        rules=tuple(map(_rule, certificate.rules)),
        rewrites=tuple(
            rewrite.model_copy(update={"meanings": tuple(map(mirror, rewrite.meanings))})
            for rewrite in certificate.rewrites
        ),
        # Functionality is its own mirror image, and the checker knows it by its exact form.
        lemmas=(
            functional.model_copy(update={"proof": _steps(functional.proof)}),
            *map(_lemma, lemmas),
        ),
    )


def _rule(rule: Rule) -> Rule:
    return Rule(
        meanings=tuple(map(mirror, rule.meanings)),
        products=tuple((mirror(b), mirror(a), value) for a, b, value in rule.products),
        head=_atom(*rule.head),
        gaps=tuple(gap.model_copy(update={"proof": _steps(gap.proof)}) for gap in rule.gaps),
    )


def _atom(a: Term, b: Term, c: Term) -> tuple[Term, Term, Term]:
    return mirror(b), mirror(a), mirror(c)


def _lemma(lemma: Lemma) -> Lemma:
    conclusion = lemma.conclusion
    if isinstance(conclusion, Shape):
        conclusion = Shape(subject=mirror(conclusion.subject), pattern=mirror(conclusion.pattern))
    elif isinstance(conclusion, Bound):
        lower, upper = mirror(conclusion.lower), mirror(conclusion.upper)
        conclusion = Bound(lower=lower, upper=upper, margin=conclusion.margin)
    hits = tuple(_atom(*hit) for hit in lemma.hits)
    return Lemma(hits=hits, conclusion=conclusion, proof=_steps(lemma.proof))


def _steps(steps: Steps) -> Steps:
    return tuple(map(_step, steps))


def _step(step: Step) -> Step:
    if step[0] == "redex":
        return "redex", step[1], (1, 0, 2)[step[2]], step[3].translate(_TURNED), step[4]
    if step[0] != "depth":
        return step
    ceilings = tuple(
        (lemma, hits, path.translate(_TURNED), potential)
        for lemma, hits, path, potential in step[2]
    )
    return "depth", step[1], ceilings
