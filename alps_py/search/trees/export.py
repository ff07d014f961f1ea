"""Writing a finished attempt as a certificate, numbered as the checker numbers things."""

from collections.abc import Iterator, Sequence
from typing import cast

from alps_py.algebra.terms import Path, Term, positions, substitute
from alps_py.algebra.unification import Bindings
from alps_py.certificates import trees as record
from alps_py.search.trees import depth
from alps_py.search.trees.attempt import Attempt
from alps_py.search.trees.goals import Goal
from alps_py.search.trees.lemmas import FUNCTIONAL, Gap, Lemma
from alps_py.search.trees.presentations import Rewrite
from alps_py.search.trees.proofs import (
    Apply,
    ByDepth,
    ByGap,
    ByRedex,
    Invert,
    Proof,
    Split,
    inequalities,
)
from alps_py.search.trees.rule import Atom
from alps_py.search.trees.state import OUTER, STRIDE, State


def product(atom: Atom) -> record.Product:
    return cast(record.Product, (atom[0], *atom[1]))


def bits(bit_set: int) -> tuple[int, ...]:
    return tuple(index for index in range(bit_set.bit_length()) if bit_set >> index & 1)


class Exporter:
    def __init__(self, attempt: Attempt, known: list[Goal]) -> None:
        """`known` goals keep their order and come first."""
        self.attempt = attempt
        self.lemmas = {g: n for n, g in enumerate(g for g in known if isinstance(g, Lemma))}
        self.gaps = [
            [goal for goal in known if isinstance(goal, Gap) and goal.rule == rule]
            for rule in range(len(attempt.theory.rules))
        ]

    def rule(self, number: int) -> record.Rule:
        rule = self.attempt.theory.rules[number]
        return record.Rule(
            meanings=tuple(rule.meanings),
            products=tuple(map(product, rule.products)),
            head=(rule.head[0], *rule.head[1]),
            gaps=tuple(map(self.gap, self.gaps[number])),
        )

    def lemma(self, lemma: Lemma) -> record.Lemma:
        conclusion: record.Shape | record.Bound | None = None
        if lemma.subject is not None and lemma.pattern is not None:
            conclusion = record.Shape(subject=lemma.subject, pattern=lemma.pattern)
        elif isinstance(lemma.subject, tuple) and lemma.margin is not None:
            lower, upper = lemma.subject
            conclusion = record.Bound(lower=lower, upper=upper, margin=lemma.margin)
        hits = tuple((a, b, c) for a, (b, c) in lemma.atoms)
        return record.Lemma(hits=hits, conclusion=conclusion, proof=self.steps(lemma))

    def gap(self, gap: Gap) -> record.Gap:
        hits, frees = bits(gap.hits), bits(gap.frees)
        return record.Gap(hits=hits, frees=frees, under=gap.under, proof=self.steps(gap))

    def steps(self, goal: Goal) -> record.Steps:
        prover, state = self.attempt.start(goal)
        frames = [] if isinstance(goal, Lemma) else [OUTER]
        if isinstance(goal, Gap) and goal.under is not None:
            frames.append(self.attempt.frames.of(OUTER + goal.under))
        return tuple(self._steps(self.attempt.proved[goal].proof, state, prover.goal, frames))

    def _steps(
        self, proof: Proof, state: State | None, goal: Lemma, frames: list[int]
    ) -> Iterator[record.Step]:
        if state is None:
            yield ("absurd",)
            return
        hit_number = list(state.hits).index
        if isinstance(proof, Invert):
            yield "invert", hit_number(proof.slot)
            states = self.attempt.frames.invert(state, proof.slot)
            grown = [*frames, self.attempt.frames.of(proof.slot)]
            for case, inverted in zip(proof.cases, states, strict=True):
                yield from self._steps(case, inverted, goal, grown)
        elif isinstance(proof, ByRedex):
            found = self.attempt.theory.redex_among(state.hits[proof.slot])
            yield "redex", hit_number(proof.slot), *cast("tuple[int, Path, int]", found)
        elif isinstance(proof, Split):
            index = proof.slot % STRIDE
            yield "split", frames.index(proof.slot - index), index
            yield from self._steps(proof.free, state.free(proof.slot), goal, frames)
            yield from self._steps(proof.hit, state.hit(proof.slot), goal, frames)
        elif isinstance(proof, Apply):
            lemma, slots = proof.use
            yield "apply", self.lemmas[lemma], tuple(map(hit_number, slots))
            values = cast(Bindings, state.instance(proof.use))
            narrowed = self.attempt.frames.apply(state, proof.use, values)
            yield from self._steps(proof.case, narrowed, goal, frames)
        elif isinstance(proof, ByGap):
            yield "gap", frames.index(proof.frame), self.gaps[proof.gap.rule].index(proof.gap)
        elif isinstance(proof, ByDepth):
            yield self._depth(proof, state, goal)
        else:
            yield ("goal",)

    def _depth(self, proof: ByDepth, state: State, goal: Lemma) -> record.Step:
        known = inequalities(goal, state, proof.uses) or []
        scale, potentials = depth.potentials(depth.contradiction(known) or [])
        hit_number = list(state.hits).index
        sources: list[tuple[int | None, tuple[int, ...]]] = [
            (self.lemmas[lemma], tuple(map(hit_number, slots))) for lemma, slots in proof.uses
        ]
        sources.append((None, ()))
        ceilings = tuple(
            (*sources[index], _lowest_place(known[index][0], variable), potential)
            for index, variable, potential in potentials
        )
        return "depth", scale, ceilings


def _lowest_place(term: Term, variable: int) -> Path:
    paths = (
        path
        for path, part in positions(term)
        if part == variable or (variable == depth.LEAVES and isinstance(part, str))
    )
    return max(paths, key=len)


def _in_checking_order(goals: list[Goal]) -> list[Goal]:
    """A gap's proof assumes only gaps that end further inside, so those come first."""
    return sorted(goals, key=lambda goal: goal.hits.bit_length() if isinstance(goal, Gap) else 0)


def export(attempt: Attempt, rewrites: Sequence[Rewrite]) -> record.TreesCertificate:
    """The rewrites lead from one side of the law that was asked to the other."""
    exporter = Exporter(attempt, _in_checking_order(attempt.needed(FUNCTIONAL)))
    rules = attempt.theory.rules
    return record.TreesCertificate(
        rules=tuple(map(exporter.rule, range(len(rules)))),
        rewrites=tuple(
            record.Rewrite(
                rule=rule, meanings=tuple(substitute(term, values) for term in rules[rule].meanings)
            )
            for rule, values in rewrites
        ),
        lemmas=tuple(map(exporter.lemma, exporter.lemmas)),
    )
