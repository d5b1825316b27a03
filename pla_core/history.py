"""What a run records: for each update its visit, its row and its step. All else is derived from these."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal

import numpy as np

from pla_core.arrays import Floats, Ints
from pla_core.settings import Settings

Stop = Literal["converged", "epochs", "budget", "patience"]


@dataclass(frozen=True, eq=False)
class History:
    settings: Settings
    rows: int
    visits: Ints  # (T,) counted from 0. Corrections of one point share a visit
    picks: Ints  # (T,)
    steps: Floats  # (T,) raw
    stop: Stop
    given_picks: int  # how many of the first picks were the caller's, not the order's

    @cached_property
    def visit_count(self) -> int:
        last = self.visits[-1] if len(self.visits) else np.int64(-1)  # a plain int is 32 bits in a browser
        return int(visits_made(self.settings, self.rows, last, self.stop == "budget"))

    @cached_property
    def lifetimes(self) -> Floats:
        """(T+1,) after how many visits the weights of each step were the current ones."""
        return np.diff(self.visits, prepend=0, append=self.visit_count).astype(np.float64)


def visits_made(settings: Settings, rows: int, last_update: Any, cut_short: Any) -> Any:
    """How many visits a plain loop makes, given the visit of its last update, or −1. It takes arrays too."""
    if not settings.visiting.passes:
        whole = last_update + 1 + settings.clean_visits(rows)
    elif settings.epochs and settings.answer.counts_visits:
        whole = settings.most_visits(rows)
    else:  # to the end of the first pass with no update
        whole = np.minimum((last_update // rows + 2) * rows, settings.most_visits(rows))
    return np.where(cut_short, last_update + 1, whole)
