"""The settings of one attempt. Laws differ widely in which suit them, so many are tried."""

import math
import random
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import permutations

from alps_py.algebra.terms import Path


@dataclass(frozen=True, slots=True)
class Style:
    richness: int = 1
    """How many facts are sampled at the start."""
    probe_depth: int = 2
    """How many nested inversions are tried on an open case before a lemma is learned for it."""
    lookahead: int = 2
    """How many nested inversions are made when no lemma is found."""
    generations: int = 5
    """How long a line of lemmas may grow, each learned while proving the one before."""
    most_atoms: int = 2
    most_shape_atoms: int = 1
    most_bound_atoms: int = 1
    atom_cost: float = 1.5
    """What a further atom adds to a lemma's price, where a product adds 1."""
    cheap_lemma: float = math.inf
    """A costlier lemma is learned only once the lookahead is spent."""
    longest_link: int = 2
    outline_depth: int = 0
    """If not 0, a shape lemma says all that the facts have in common down to this depth."""
    explains_by_depth: bool = False
    """Whether a lemma that concludes False is replaced by a bound that implies it."""
    largest_margin: int = 3
    longest_gap: float = math.inf
    """The most products that a guessed gap speaks of."""
    nests: bool = False
    """Whether nested gaps are guessed."""
    cut_order: tuple[Path, ...] = ("RR", "RL", "L")
    """The order in which an atom's three terms are generalised."""


def styles() -> Iterator[Style]:
    """Always the same endless sequence: the best all-rounders first, then a seeded mixture."""
    yield Style()
    yield Style(explains_by_depth=True, longest_link=3, outline_depth=3, probe_depth=1)
    yield Style(generations=2, longest_gap=2, longest_link=0, most_atoms=3)
    yield Style(explains_by_depth=True, generations=8, nests=True)
    yield Style(explains_by_depth=True, longest_link=3, most_shape_atoms=2, generations=8)
    yield Style(
        most_bound_atoms=2, longest_link=1, generations=3, lookahead=3, probe_depth=1, cheap_lemma=4
    )
    yield Style(explains_by_depth=True, probe_depth=3, nests=True)
    pick = random.Random(0).choice
    while True:
        yield Style(
            richness=pick((1, 1, 2, 3)),
            probe_depth=pick((1, 1, 2, 2, 3)),
            lookahead=pick((2, 3, 4)),
            generations=pick((3, 5, 8)),
            most_atoms=pick((2, 2, 2, 3)),
            most_shape_atoms=pick((1, 2)),
            most_bound_atoms=pick((1, 1, 2)),
            atom_cost=pick((0.5, 1.5, 3)),
            cheap_lemma=pick((7, math.inf, math.inf)),
            longest_link=pick((0, 1, 2, 3, 3)),
            outline_depth=pick((0, 0, 2, 3)),
            explains_by_depth=pick((False, True, True, True)),
            largest_margin=pick((1, 2, 3, 3)),
            longest_gap=pick((2, math.inf, math.inf)),
            nests=pick((False, True)),
            cut_order=pick(list(permutations(("RR", "RL", "L")))),
        )
