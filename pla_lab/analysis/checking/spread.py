"""Where a student's count falls among our runs in a random order."""

from dataclasses import dataclass

import numpy as np

from pla_core import LinearRun, Settings, repeat
from pla_core.arrays import Progress
from pla_lab.analysis.checking.program import Program

RUNS = 1_000
# In rows × updates of our run: the most for an order that is given as random, and for a mere suspicion.
MOST_IF_RANDOM, MOST_IF_SUSPECTED = 10_000_000, 20_000


@dataclass(frozen=True)
class Spread:
    order: str
    runs: int
    count: int  # the student's; then how many runs took fewer updates, as many, and more
    fewer: int
    same: int
    more: int
    least: int
    median: int
    most: int


def spread_of(
    base: Program, ours: LinearRun, count: int, suspected: bool, progress: Progress | None
) -> Spread | None:
    """None unless the order is random or `suspected` to be, and None where every run would use up its budget."""
    task, seeded = base.task, base.task.given.visiting.seeded
    most = MOST_IF_RANDOM if seeded else MOST_IF_SUSPECTED
    if ours.stop == "budget" or not (seeded or suspected) or len(task.X) * ours.updates > most:
        return None
    order = task.given.visiting_order if seeded else "reshuffled"
    # The count does not depend on the answer, and the last weights are the quickest.
    settings = Settings.applicable(base.values | {"order": order, "algorithm": "pla"})
    counts = repeat(task.X, task.y, settings, runs=RUNS, progress=progress).updates
    sides = (int(each.sum()) for each in (counts < count, counts == count, counts > count))
    return Spread(order, RUNS, count, *sides, *np.percentile(counts, [0, 50, 100], method="lower").tolist())
