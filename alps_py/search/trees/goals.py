"""What an attempt sets out to prove, and how a proof of it begins and can fail."""

from typing import NamedTuple, TypeAlias

from alps_py.search.method import GaveUp
from alps_py.search.trees.hypotheses import Hypotheses
from alps_py.search.trees.lemmas import Gap, Lemma
from alps_py.search.trees.proofs import Proof
from alps_py.search.trees.prover import NOTHING, Prover
from alps_py.search.trees.state import Frames, State


class Query:
    """A state to refute once the lemmas stand."""

    def __init__(self, state: State | None) -> None:
        self.state = state


Goal: TypeAlias = Lemma | Gap | Query


class Proved(NamedTuple):
    proof: Proof
    assumes: dict[Lemma | Gap, None]


class Stuck(GaveUp):
    """A case has neither a proof nor a counterexample."""


class Refuted(GaveUp):
    """The goal is false."""


def start(goal: Goal, hypotheses: Hypotheses, frames: Frames) -> tuple[Prover, State | None]:
    """The goal's prover, and the state in which the goal fails."""
    if isinstance(goal, Query):
        return Prover(NOTHING, hypotheses, frames), goal.state
    prover = Prover(goal, hypotheses, frames)
    if isinstance(goal, Gap):
        return prover, frames.start_gap(goal)
    return prover, State(dict(enumerate(goal.atoms)), {}, {}, goal.subject)
