"""Many runs advanced together, so that numpy's cost per call is shared among them."""

import numpy as np

from pla_core.arrays import Bools, Ints, Progress, windows
from pla_core.fast.batches import Batch
from pla_core.history import visits_made
from pla_core.settings import Settings

# How many numbers a round reads. Below this range numpy's cost per call dominates, and above it they outgrow the cache.
FEWEST_CELLS, MOST_CELLS = 8192, 250_000
FEWEST_RUNS = 24  # for fewer, making a batch takes longer than it saves
ROUND_WORTH = 6  # the loop makes so many updates in the time of one round
START_WORTH = 100  # and so many in the time that it takes to start a run
MOST_ROUNDS = 24  # in a burst


class Lockstep:
    """Walks each run of a batch through `count` rows, as `Walk` would with that run's seed.

    In a *round*, each run looks at a *window* of its next visits, and updates on the first that is due.
    A *burst* is some rounds in a row, which share one look-up of the rows and one check of who has finished.
    """

    def __init__(self, batch: Batch, settings: Settings, count: int, seeds: Ints) -> None:
        self._batch, self._settings, self._count, self._order = batch, settings, count, settings.visiting
        self._list = self._order.visits(settings, count, seeds)
        self._enough, self._end = settings.clean_visits(count), settings.most_visits(count)
        self.updates, self._position = np.zeros((2, len(seeds)), np.int64)
        self._last_visit = self._position - 1
        self._give_up = self._position + min(self._enough, self._end)  # where a run stops, if it is quiet

    def advance(self, usual_updates: int, progress: Progress) -> Ints:
        """Returns the runs that are finished. A few stragglers are left out: the loop does them faster afresh."""
        settings, total = self._settings, len(self.updates)
        runs, window, lost = np.arange(total if settings.budget else 0), 8, 0
        while len(runs):
            updates = self.updates[runs]
            # Hand over once the rounds have lost as much time against the loop as starting again would.
            if lost > updates.sum() + START_WORTH * len(runs):
                break
            progress(1 - np.maximum(usual_updates - updates, 0).sum() / (max(usual_updates, 1) * total))
            most = int(updates.max())  # long bursts suit a few runs that have gone on for long
            rounds = min(1 + most // 8, 1 + 1500 // len(runs), MOST_ROUNDS, settings.budget - most)
            rounds = 1 if self._order.restarts or settings.keep_correcting else rounds
            lost += rounds * max(0, ROUND_WORTH - len(runs))
            found = self._burst(runs, window, rounds)
            # Look further ahead while most looks find nothing.
            window = window * 2 if found < 0.45 else window * 3 // 4 if found > 0.75 else window
            cells = len(runs) * self._batch.cells_per_visit
            window = max(4, min(max(window, FEWEST_CELLS // cells), MOST_CELLS // cells, self._enough))

            if self._order.gives_up:
                self._spare_patience(runs)
            elif not self._order.periodic:
                self._extend_unlucky(runs[self._position[runs] >= self._give_up[runs]])
            runs = runs[(self._position[runs] < self._give_up[runs]) & (self.updates[runs] < settings.budget)]
        return np.delete(np.arange(total), runs)

    def visit_counts(self, converged: Bools) -> Ints:
        cut_short = ~converged & (self.updates == self._settings.budget)
        return np.asarray(visits_made(self._settings, self._count, self._last_visit, cut_short))

    def _spare_patience(self, runs: Ints) -> None:
        """Ends the runs that have no mistake left, instead of making the rest of their patience's visits for nothing."""
        waited = self._enough - (self._give_up[runs] - self._position[runs])
        if len(quiet := runs[(waited > 6 * self._count) & (waited < self._enough)]):
            done = quiet[self._batch.is_done(quiet)]
            self._position[done] = self._give_up[done]

    def _extend_unlucky(self, quiet: Ints) -> None:
        """Random draws can miss a mistake for a long time, and the run must then go on."""
        if len(quiet):
            unlucky = quiet[~self._batch.is_done(quiet)]
            self._give_up[unlucky] = np.minimum(self._position[unlucky] + self._enough, self._end)

    def _burst(self, runs: Ints, window: int, rounds: int) -> float:
        """Returns the share of the windows that led to an update."""
        position, last_visit, size = self._position[runs], self._last_visit[runs], window * (1 + rounds // 2)
        reach = np.minimum(position + size, self._give_up[runs] if self._order.gives_up else self._end)
        if self._list.changes_each_pass:
            reach = np.minimum(reach, position - position % self._count + self._count)
        # The runs' next rows lie end to end. Each run is `at` a place among them, and may go up to its `stop`.
        rows = self._batch.own(runs, self._list.rows(runs, position, size)).ravel()
        if rounds > 1:
            rows = np.concatenate([rows, rows[:window]])  # so that the last windows are whole
        ahead = windows(rows, window)
        begin = np.arange(len(runs)) * size
        at, stop = begin, begin + (reach - position).astype(np.intp)
        to_visit = position - begin + (last_visit + 1 if self._order.restarts else 0)

        found = looks = 0
        for _ in range(rounds):
            due, edge = at + self._batch.first_due(runs, ahead[at]), np.minimum(at + window, stop)
            (hits,) = (due < edge).nonzero()
            at, found, looks = np.minimum(due + 1, edge), found + len(hits), looks + len(runs)
            if not len(hits):
                break
            self._update(runs[hits], rows[due[hits]], (due + to_visit)[hits])

        self._position[runs] = position + at - begin
        moved = runs[self._last_visit[runs] != last_visit]
        if self._order.restarts:
            self._position[moved] = 0
        quiet_from = self._position[moved] if self._order.restarts else self._last_visit[moved] + 1
        self._give_up[moved] = np.minimum(quiet_from + self._enough, self._end)
        return found / looks

    def _update(self, runs: Ints, rows: Ints, visits: Ints) -> None:
        self._last_visit[runs] = visits
        while len(runs):
            self._batch.update(runs, rows, visits)
            self.updates[runs] += 1
            if not self._settings.keep_correcting:
                break
            again = self._batch.first_due(runs, rows[:, None]) == 0
            again &= self.updates[runs] < self._settings.budget
            runs, rows, visits = runs[again], rows[again], visits[again]
