"""Sharing one time limit between the methods."""

import math
import time
from collections.abc import Iterable
from dataclasses import dataclass

from alps_py.algebra.law import Law
from alps_py.certificates import Certificate
from alps_py.errors import InputError
from alps_py.garbage import collected_rarely
from alps_py.search.method import GaveUp, Search, clock, run_steps
from alps_py.solver.methods import PROVERS, PROVERS_SHARE, SEARCHES, Method, chosen


@dataclass(frozen=True)
class Outcome:
    """What the search found. Nothing in it has been checked."""

    certificate: Certificate | None
    method: str | None
    reason: str | None
    seconds: float


@dataclass
class _Turns:
    method: Method
    search: Search[Certificate]
    pauses: int = 0
    seconds: float = 0.0

    def priority(self) -> float:
        """Openings are counted and go in order, so an easy law always gets the same answer."""
        return 0 if self.pauses < self.method.opening else self.seconds / self.method.share


class Schedule:
    def __init__(self, law: Law, time_limit: float, methods: Iterable[str] | None) -> None:
        if not isinstance(time_limit, int | float) or not 0 < time_limit < math.inf:
            raise InputError("the time limit must be a positive number of seconds")
        self._names = names = chosen(methods)
        self.law, self.time_limit, self.seconds = law, time_limit, 0.0
        self.endings: dict[str, str] = {}
        """Why each method that has stopped did so."""
        self._running = [_Turns(m, m.start(law)) for m in SEARCHES if m.name in names]
        self._provers_wait = PROVERS in names

    @collected_rarely()
    def next_outcome(self) -> Outcome:
        """Search on, until a method finds a certificate or the time is up."""
        found = self._search_until(self.time_limit * (1 - PROVERS_SHARE))
        found = found or self._ask_provers() or self._search_until(self.time_limit)
        if found:
            return Outcome(found[1], found[0], None, self.seconds)
        reasons = [f"{name}: {why}" for name, why in self.endings.items()]
        if self._running:
            names = ", ".join(dict.fromkeys(turns.method.name for turns in self._running))
            reasons.append(f"{names}: out of time after {self.time_limit:g} s")
        return Outcome(None, None, "; ".join(reasons), self.seconds)

    def _search_until(self, limit: float) -> tuple[str, Certificate] | None:
        while self._running and self.seconds < limit:
            turns = min(self._running, key=_Turns.priority)
            start = clock()
            try:
                if certificate := run_steps(turns.search, 1):
                    self._running.remove(turns)
                    return turns.method.name, certificate
            except GaveUp as ending:
                self._running.remove(turns)
                self._end(turns.method, ending)
            finally:
                spent = clock() - start
                turns.pauses += 1
                turns.seconds += spent
                self.seconds += spent
        return None

    def _end(self, method: Method, ending: GaveUp) -> None:
        earlier = self.endings.get(method.name)
        self.endings[method.name] = f"{earlier}, and {ending}" if earlier else str(ending)
        # Successors start level with the others, or they would have the time to themselves.
        level = min((turns.seconds / turns.method.share for turns in self._running), default=0)
        self._running += [
            _Turns(each, each.start(self.law), seconds=level * each.share)
            for each in method.successors(ending)
            if each.name in self._names
        ]

    def _ask_provers(self) -> tuple[str, Certificate] | None:
        if not self._provers_wait or self.seconds >= self.time_limit:
            return None
        from alps_py.search import provers

        self._provers_wait = False
        if not provers.available():
            self.endings[PROVERS] = "none is installed"
            return None
        allowed, start = self.time_limit - self.seconds, time.perf_counter()
        certificate = provers.prove_trivial(self.law, allowed)
        self.seconds += min(allowed, time.perf_counter() - start)
        if certificate is None:
            self.endings[PROVERS] = "no proof"
            return None
        return PROVERS, certificate


def search_certificate(
    law: Law | str, time_limit: float, methods: Iterable[str] | None = None
) -> Outcome:
    """The search of `solve`, without the judge."""
    return Schedule(Law(law), time_limit, methods).next_outcome()
