"""What a benchmark reports, and how it is timed."""

import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from statistics import geometric_mean, median


@dataclass(frozen=True)
class Result:
    job: str
    ours: str
    peer: str = ""
    speed_up: float | None = None


def seconds(value: float) -> str:
    return f"{value:.2f} s" if value >= 1 else f"{value * 1000:.3g} ms"


def compared(job: str, ours: float, peer: float) -> Result:
    return Result(job, seconds(ours), seconds(peer), peer / ours)


def timed(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def side_by_side(
    job: str, ours: Callable[[], object], peer: Callable[[], object], budget: float = 3
) -> Result:
    """Medians of alternating turns: as many as fit in `budget` seconds, up to 21."""
    turns = [(timed(ours), timed(peer))]
    while len(turns) < 21 and sum(map(sum, turns)) < budget:
        turns.append((timed(ours), timed(peer)))
    return compared(job, median(turn[0] for turn in turns), median(turn[1] for turn in turns))


def with_mean(results: Iterable[Result]) -> list[Result]:
    rows = list(results)
    return [*rows, Result("geometric mean", "", "", geometric_mean(row.speed_up or 1 for row in rows))]
