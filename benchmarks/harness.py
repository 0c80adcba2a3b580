"""What every benchmark shares: the shape of a result, and how a call is timed."""

import time
import tracemalloc
from collections.abc import Callable
from dataclasses import dataclass


@dataclass(frozen=True)
class Row:
    """One measurement, ours beside a peer's. Unless larger is better, `peer / ours` is our lead.

    `key` is the stable name that the speed page binds to, such as "em.diag.1m_20_10.sklearn".
    """

    key: str
    ours: float
    peer: float | None = None
    peer_name: str = ""
    unit: str = "s"
    # The least lead that we aim for, or else the most or the least that `ours` may be.
    target_ratio: float | None = None
    target_most: float | None = None
    target_least: float | None = None
    larger_is_better: bool = False

    @property
    def ratio(self) -> float | None:
        if not (self.peer and self.ours):
            return None
        return self.ours / self.peer if self.larger_is_better else self.peer / self.ours

    @property
    def met(self) -> bool | None:
        if self.target_ratio is not None and self.ratio is not None:
            return self.ratio >= self.target_ratio
        if self.target_least is not None:
            return self.ours >= self.target_least
        return None if self.target_most is None else self.ours <= self.target_most


def best_times(*calls: Callable[[], object], seconds: float = 2.0, least_rounds: int = 2) -> list[float]:
    """Each call's shortest wall time. The calls take turns, so that a busy moment hits them alike.

    The first round warms caches up. Rounds go on until `seconds` have passed and `least_rounds` are done.
    """
    best = [float("inf")] * len(calls)
    deadline = time.perf_counter() + seconds
    rounds = 0
    while rounds < least_rounds or time.perf_counter() < deadline:
        for index, call in enumerate(calls):
            start = time.perf_counter()
            call()
            best[index] = min(best[index], time.perf_counter() - start)
        rounds += 1
    return best


def peak_mib(call):
    tracemalloc.start()
    call()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 2**20
