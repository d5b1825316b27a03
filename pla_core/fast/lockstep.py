"""Many runs advanced together, so that numpy's cost per call is shared among them."""

import numpy as np

from pla_core.arrays import Bools, Ints, Progress
from pla_core.fast.batches import Batch
from pla_core.history import visits_made
from pla_core.settings import Settings

WINDOW_CELLS = 160_000
FEWEST_RUNS = 24  # one round costs about as much as the loop takes for so many updates
SETTING_OUT = 100  # and so many updates as much as starting a run alone


class Lockstep:
    """Walks each run of a batch through `count` rows, as `Walk` would with that run's seed."""

    def __init__(self, batch: Batch, settings: Settings, count: int, seeds: Ints) -> None:
        self._batch, self._settings, self._count, self._order = batch, settings, count, settings.visiting
        self._list = self._order.visits(settings, count, seeds)
        self._enough, self._end = settings.clean_visits(count), settings.most_visits(count)
        self.updates, self._position = np.zeros((2, len(seeds)), np.int64)
        self._last_visit = self._position - 1
        self._give_up = self._position + min(self._enough, self._end)

    def advance(self, usual_updates: int, progress: Progress) -> Ints:
        """Returns the runs that are finished. A few stragglers are left out: the loop does them faster afresh."""
        total, budget = len(self.updates), self._settings.budget
        runs, window, idle = np.arange(total if budget else 0), 8, 0
        while len(runs):
            updates = self.updates[runs]
            idle += max(0, FEWEST_RUNS - len(runs))
            if idle and idle > updates.sum() + SETTING_OUT * len(runs):
                break
            progress(1 - np.maximum(usual_updates - updates, 0).sum() / (max(usual_updates, 1) * total))
            found = self._round(runs, window)
            # Look further ahead while most looks find nothing.
            window = window * 2 if found < 0.5 else max(4, window * 3 // 4) if found > 0.8 else window
            cells = len(runs) * self._batch.cells_per_visit
            window = max(4, min(max(window, 4096 // cells), WINDOW_CELLS // cells, self._enough))

            if self._order.gives_up:
                self._spare_patience(runs)
            elif not self._order.periodic:
                self._extend_unlucky(runs[self._position[runs] >= self._give_up[runs]])
            runs = runs[(self._position[runs] < self._give_up[runs]) & (self.updates[runs] < budget)]
        return np.delete(np.arange(total), runs)

    def visit_counts(self, converged: Bools) -> Ints:
        cut_short = ~converged & (self.updates == self._settings.budget)
        return np.asarray(visits_made(self._settings, self._count, self._last_visit, cut_short))

    def _spare_patience(self, runs: Ints) -> None:
        """A run with no mistake left will wait out its patience in vain, however long that is."""
        waited = self._enough - (self._give_up[runs] - self._position[runs])
        if len(quiet := runs[(waited > 6 * self._count) & (waited < self._enough)]):
            done = quiet[self._batch.is_done(quiet)]
            self._position[done] = self._give_up[done]

    def _extend_unlucky(self, quiet: Ints) -> None:
        """Random draws can miss a mistake for a long time, and the run must then go on."""
        if len(quiet):
            unlucky = quiet[~self._batch.is_done(quiet)]
            self._give_up[unlucky] = np.minimum(self._give_up[unlucky] + self._enough, self._end)

    def _round(self, runs: Ints, window: int) -> float:
        """Take each run to its next update, if `window` visits reach one. Returns the share that did."""
        position, reach = self._position[runs], self._give_up[runs]
        if self._list.changes_each_pass:
            reach = np.minimum(reach, position - position % self._count + self._count)
        rows = self._list.rows(runs, position[:, None] + np.arange(window))
        place = self._batch.first_due(runs, rows)
        self._position[runs] = np.minimum(position + window, reach)

        hits = np.flatnonzero((place >= 0) & (position + place < reach))
        moved, picked, visits = runs[hits], rows[hits, place[hits]], (position + place)[hits]
        self._position[moved] = 0 if self._order.restarts else visits + 1
        self._give_up[moved] = np.minimum(self._position[moved] + self._enough, self._end)
        self._last_visit[moved] = self._last_visit[moved] + 1 + visits if self._order.restarts else visits
        while len(moved):
            self._batch.update(moved, picked, self._last_visit[moved])
            self.updates[moved] += 1
            if not self._settings.keep_correcting:
                break
            again = self._batch.first_due(moved, picked[:, None]) == 0
            again &= self.updates[moved] < self._settings.budget
            moved, picked = moved[again], picked[again]
        return len(hits) / len(runs)
