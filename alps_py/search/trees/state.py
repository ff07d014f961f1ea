"""Proof states, and the steps that take one apart.

A state claims that its hits, its undecided products and the denial of a goal cannot all hold.

    invert   Code(a, b, c)  gives a case for each rule: a copy of it, a frame, with that head
    split    an undecided product is free, c = ⟨a, b⟩, or a hit, Code(a, b, c)

Hits and products live in numbered slots. A slot's number depends only on where it came from, so a
proof can be replayed on a state that skipped some steps.
"""

from collections.abc import Hashable, Iterator, Sequence
from typing import NamedTuple, TypeAlias, cast

from alps_py.algebra.terms import Term, shift, substitute
from alps_py.algebra.unification import Bindings, match, resolve, unify
from alps_py.search.trees.depth import Inequality
from alps_py.search.trees.lemmas import Gap, Lemma
from alps_py.search.trees.rule import Atom, Theory

STRIDE = 128
"""Each frame has this many numbers for its variables, and for its slots."""
OUTER = STRIDE
"""The frame of a goal that is not a lemma. Below it are the slots of a lemma's own atoms."""

Slots: TypeAlias = tuple[int, ...]
Use: TypeAlias = tuple[Lemma, Slots]


def frame_of(slot: int) -> int:
    return slot - slot % STRIDE


class State(NamedTuple):
    hits: dict[int, Atom]
    undecided: dict[int, Atom]
    marks: dict[int, tuple[int, int, int]]
    """For each frame that may use gaps, its rule, and its hits and free products as bit sets."""
    subject: "Term | None"
    """What the goal speaks of."""

    def unified(self, left: Term, right: Term) -> "State | None":
        bindings: Bindings = {}
        if not unify(left, right, bindings):
            return None

        def rewrite(atoms: dict[int, Atom]) -> dict[int, Atom]:
            return {
                slot: (resolve(a, bindings), (resolve(b, bindings), resolve(c, bindings)))
                for slot, (a, (b, c)) in atoms.items()
            }

        subject = None if self.subject is None else resolve(self.subject, bindings)
        return State(rewrite(self.hits), rewrite(self.undecided), self.marks, subject)

    def free(self, slot: int) -> "State | None":
        left, (right, value) = self.undecided[slot]
        return self._decided(slot, self.hits, is_hit=False).unified((left, right), value)

    def hit(self, slot: int) -> "State":
        return self._decided(slot, {**self.hits, slot: self.undecided[slot]}, is_hit=True)

    def _decided(self, slot: int, hits: dict[int, Atom], is_hit: bool) -> "State":
        undecided, marks = dict(self.undecided), self.marks
        del undecided[slot]
        frame, bit = frame_of(slot), 1 << slot % STRIDE
        if frame in marks:
            rule, were_hits, were_free = marks[frame]
            mark = (were_hits | bit, were_free) if is_hit else (were_hits, were_free | bit)
            marks = {**marks, frame: (rule, *mark)}
        return State(hits, undecided, marks, self.subject)

    def instance(self, use: Use) -> Bindings | None:
        """The values of a lemma's variables that turn its atoms into the hits in these slots."""
        values: Bindings = {}
        for atom, slot in zip(use[0].atoms, use[1], strict=True):
            if slot not in self.hits or not match(atom, self.hits[slot], values):
                return None
        return values


def inequality(lemma: Lemma, values: Bindings) -> Inequality:
    """What an instance of a bound says."""
    lower, upper = cast("tuple[Term, Term]", lemma.subject)
    return substitute(lower, values), substitute(upper, values), cast(int, lemma.margin)


def denial(goal: Lemma, state: State) -> list[Inequality]:
    """What follows about depths if the goal fails."""
    if goal.margin is None:
        return []
    lower, upper = cast("tuple[Term, Term]", state.subject)
    return [(upper, lower, 1 - goal.margin)]


def place(products: Sequence[Atom], frame: int) -> dict[int, Atom]:
    return {frame + index: cast(Atom, shift(atom, frame)) for index, atom in enumerate(products)}


class Frames:
    """Hands out fresh numbers, always the same ones for the same purpose."""

    def __init__(self, theory: Theory) -> None:
        self.theory = theory
        self._numbers: dict[Hashable, int] = {}
        self._inverted: dict[int, int] = {}

    def of(self, purpose: Hashable) -> int:
        return self._numbers.setdefault(purpose, OUTER + STRIDE * (len(self._numbers) + 1))

    def ancestry(self, slot: int) -> list[int]:
        """The hits that were inverted on the way to a slot, itself first."""
        line = [slot]
        while (frame := frame_of(slot)) in self._inverted:
            line.append(slot := self._inverted[frame])
        return line

    def premise_derived_by(self, state: State, frame: int) -> int | None:
        """The slot of the hit that a frame derives, if that is a product of another frame."""
        slot = self._inverted.get(frame)
        return slot if slot is not None and frame_of(slot) in state.marks else None

    def open_hits(self, state: State) -> dict[Atom, int]:
        """The distinct hits that were not inverted, with their slots."""
        found: dict[Atom, int] = {}
        for slot, atom in state.hits.items():
            if self._numbers.get(slot) not in state.marks:
                found.setdefault(atom, slot)
        return found

    def invert(self, state: State, slot: int) -> Iterator[State | None]:
        """One case for each rule."""
        frame = self.of(slot)
        self._inverted[frame] = slot
        for number, rule in enumerate(self.theory.rules):
            undecided = {**state.undecided, **place(rule.products, frame)}
            marks = {**state.marks, frame: (number, 0, 0)}
            grown = State(state.hits, undecided, marks, state.subject)
            yield grown.unified(state.hits[slot], shift(rule.head, frame))

    def apply(self, state: State, use: Use, values: Bindings) -> State | None:
        lemma = use[0]
        if lemma.subject is None or lemma.pattern is None:
            return None
        return state.unified(substitute(lemma.subject, values), shift(lemma.pattern, self.of(use)))

    def start_gap(self, gap: Gap) -> State | None:
        """Its subject is the rule's head, with every product beyond the gap taken as free."""
        if gap.under is not None:
            outer = cast(State, self.start_gap(Gap(gap.rule, 1 << gap.under, 0)))
            (inner,) = self.invert(outer, OUTER + gap.under)
            return inner and inner.hit(self.of(OUTER + gap.under) + gap.hits.bit_length() - 1)
        rule = self.theory.rules[gap.rule]
        products, head = place(rule.products, OUTER), shift(rule.head, OUTER)
        state: State | None = State({}, products, {OUTER: (gap.rule, 0, 0)}, head)
        for index in range(len(products)):
            if state is not None and gap.hits >> index & 1:
                state = state.hit(OUTER + index)
            elif state is not None and (gap.frees >> index & 1 or not gap.hits >> index):
                state = state.free(OUTER + index)
        return state
