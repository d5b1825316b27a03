"""Many runs on the same data, advanced together so that numpy's cost per call is shared among them."""

import numpy as np

from pla_core.arithmetic import Arithmetic
from pla_core.arrays import Bools, Floats, Ints, Progress
from pla_core.fast.counting import counter, tiles
from pla_core.fast.keepers import Keeper
from pla_core.history import visits_made

WINDOW_CELLS = 160_000


class Lockstep:
    """Each seed makes the updates that `train` would make. `weights` is (runs, d+1), and raw."""

    def __init__(self, arithmetic: Arithmetic, seeds: Ints, keeper: type[Keeper]) -> None:
        examples, settings = arithmetic.examples, arithmetic.settings
        self._arithmetic, self._examples, self._settings = arithmetic, examples, settings
        self._order = settings.visiting
        self._list = self._order.visits(settings, examples.count, seeds)
        self._enough, self._end = settings.clean_visits(examples.count), settings.most_visits(examples.count)
        self.count_mistakes = counter(examples, arithmetic.tolerance)
        self.weights = arithmetic.starts(seeds)
        self._keeper = keeper(self.weights, self.count_mistakes)
        self.updates, self._position = np.zeros((2, len(seeds)), np.int64)
        self._last_visit = self._position - 1
        self._give_up = self._position + min(self._enough, self._end)

    def finish(self, progress: Progress) -> tuple[Floats, Floats, Bools]:
        """Each run's answer as raw weights and their divisor, and whether the run converged."""
        total, budget = len(self.updates), self._settings.budget
        runs, window = np.arange(total if budget else 0), 8
        while len(runs):
            done = max(self.updates[runs].sum() / budget, self._position[runs].sum() / self._end)
            progress(1 - (len(runs) - done) / total)
            found = self._advance(runs, window)
            # Look further ahead while most looks find nothing.
            window = window * 2 if found < 0.5 else max(4, window * 3 // 4) if found > 0.8 else window
            cells = len(runs) * self._examples.width
            window = max(4, min(max(window, 4096 // cells), WINDOW_CELLS // cells, self._enough))

            quiet = runs[self._position[runs] >= self._give_up[runs]]
            if len(quiet) and not (self._order.periodic or self._order.gives_up):
                unlucky = quiet[~self._is_done(self.weights[quiet])]
                self._give_up[unlucky] = np.minimum(self._give_up[unlucky] + self._enough, self._end)
            runs = runs[(self._position[runs] < self._give_up[runs]) & (self.updates[runs] < budget)]

        converged = self._is_done(self.weights)
        cut_short = ~converged & (self.updates == budget)
        visits = visits_made(self._settings, self._examples.count, self._last_visit, cut_short)
        return *self._keeper.answers(visits), converged

    def _is_done(self, weights: Floats) -> Bools:
        if self._settings.updates_on_mistakes:
            return self.count_mistakes(weights) == 0
        rows = np.arange(self._examples.count)
        due = [
            self._arithmetic.due(tile[:, None], rows) for tile in tiles(weights, self._examples.signed.size)
        ]
        return np.concatenate(due).sum(axis=1) == 0

    def _advance(self, runs: Ints, window: int) -> float:
        """Take each run to its next update, if `window` visits reach one. Returns the share that did."""
        position, reach = self._position[runs], self._give_up[runs]
        if self._list.changes_each_pass:
            reach = np.minimum(reach, position - position % self._examples.count + self._examples.count)
        rows = self._list.rows(runs, position[:, None] + np.arange(window))
        place = self._first_due(self.weights.take(runs, axis=0), rows)
        self._position[runs] = np.minimum(position + window, reach)

        hits = np.flatnonzero((place >= 0) & (position + place < reach))
        moved, picked, visits = runs[hits], rows[hits, place[hits]], (position + place)[hits]
        self._position[moved] = 0 if self._order.restarts else visits + 1
        self._give_up[moved] = np.minimum(self._position[moved] + self._enough, self._end)
        self._last_visit[moved] = self._last_visit[moved] + 1 + visits if self._order.restarts else visits
        while len(moved):
            self._update(moved, picked)
            if not self._settings.keep_correcting:
                break
            again = self._arithmetic.due(self.weights[moved], picked)
            again &= self.updates[moved] < self._settings.budget
            moved, picked = moved[again], picked[again]
        return len(hits) / len(runs)

    def _first_due(self, weights: Floats, rows: Ints) -> Ints:
        """`Arithmetic.first_due`, for one row of `rows` for each row of `weights`."""
        threshold, slack = self._arithmetic.threshold, self._arithmetic.slack
        margins = np.matvec(self._examples.signed.take(rows, axis=0), weights)
        place: Ints = (margins <= threshold + slack).argmax(axis=1)
        first = margins[np.arange(len(place)), place] - threshold
        place[first > slack] = -1
        doubtful = np.flatnonzero(np.abs(first) <= slack)
        if len(doubtful):
            due = self._arithmetic.due(weights[doubtful, None], rows[doubtful])
            place[doubtful] = np.where(due.any(axis=1), due.argmax(axis=1), -1)
        return place

    def _update(self, runs: Ints, rows: Ints) -> None:
        before, yx = self.weights.take(runs, axis=0), self._examples.signed.take(rows, axis=0)
        margins = None if self._settings.update_rule.constant else self._examples.margins(before, rows)
        self.weights[runs] = before + np.reshape(self._arithmetic.step_size(margins, rows), (-1, 1)) * yx
        self.updates[runs] += 1
        self._keeper.replaced(runs, before, self._last_visit[runs])
