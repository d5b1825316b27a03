"""Many runs on the same data, advanced together so that numpy's cost per call is shared among them."""

import numpy as np

from pla_core.arrays import Floats, Ints, Progress
from pla_core.examples import Examples
from pla_core.fast.counting import MistakeCounter
from pla_core.orders import Visits
from pla_core.perceptron import start_weights, updated
from pla_core.settings import Settings

WINDOW_CELLS = 160_000


class Lockstep:
    """Each seed makes the picks that `train` would make. `best` is the pocket, kept for Pocket only."""

    def __init__(self, examples: Examples, settings: Settings, seeds: Ints) -> None:
        self._examples, self._settings = examples, settings
        self._signed = examples.signed
        self._visits = Visits(settings, examples.count, seeds)
        self.count_mistakes = MistakeCounter(examples)
        self.last = start_weights(examples, settings, seeds)
        self.updates = np.zeros(len(seeds), np.int64)
        self._slack = examples.slack(self.last, settings.max_updates)
        self._position = np.zeros(len(seeds), np.int64)
        self._give_up = self._position + self._visits.enough
        self.best = self.last
        if settings.algorithm == "pocket":
            self.best, self._fewest = self.last.copy(), self.count_mistakes(self.last)

    def finish(self, progress: Progress) -> None:
        total, budget = len(self.updates), self._settings.max_updates
        runs = np.arange(total if budget else 0)
        window = 8
        while len(runs):
            progress(1 - len(runs) / total + self.updates[runs].sum() / (total * budget))
            found = self._advance(runs, window)
            # Look further ahead while most looks find nothing.
            window = window * 2 if found < 0.5 else max(4, window * 3 // 4) if found > 0.8 else window
            cells = len(runs) * self._examples.width
            window = max(4, min(max(window, 4096 // cells), WINDOW_CELLS // cells, self._visits.enough))

            quiet = runs[self._position[runs] >= self._give_up[runs]]
            if self._visits.order == "random" and len(quiet):
                unlucky = quiet[self.count_mistakes(self.last[quiet]) > 0]
                self._give_up[unlucky] += self._visits.enough
            runs = runs[(self._position[runs] < self._give_up[runs]) & (self.updates[runs] < budget)]

    def _advance(self, runs: Ints, window: int) -> float:
        """Take each run to its next mistake, if `window` visits reach one. Returns the share that did."""
        position, give_up = self._position[runs], self._give_up[runs]
        rows = self._visits.rows(runs, position[:, None] + np.arange(window))
        place = self._first_mistakes(self.last[runs], rows)
        hit = (place >= 0) & (position + place < give_up)
        self._position[runs] = np.minimum(position + window, give_up)

        moved, picked = runs[hit], rows[hit, place[hit]]
        self._position[moved] = 0 if self._visits.order == "first" else (position + place + 1)[hit]
        self._give_up[moved] = self._position[moved] + self._visits.enough
        while len(moved):
            self._update(moved, picked)
            if not self._settings.keep_correcting:
                break
            again = self._examples.wrong(self.last[moved], picked)
            again &= self.updates[moved] < self._settings.max_updates
            moved, picked = moved[again], picked[again]
        return float(hit.mean())

    def _first_mistakes(self, weights: Floats, rows: Ints) -> Ints:
        """`Perceptron.first_mistake`, for one row of `rows` for each row of `weights`."""
        margins = np.matvec(self._signed.take(rows, axis=0), weights)
        place: Ints = (margins <= self._slack).argmax(axis=1)
        first = margins[np.arange(len(place)), place]
        place[first > self._slack] = -1
        doubtful = np.flatnonzero(np.abs(first) <= self._slack)
        if len(doubtful):
            wrong = self._examples.wrong(weights[doubtful, None], rows[doubtful])
            place[doubtful] = np.where(wrong.any(axis=1), wrong.argmax(axis=1), -1)
        return place

    def _update(self, runs: Ints, rows: Ints) -> None:
        weights = self.last[runs] = updated(self.last[runs], self._signed.take(rows, axis=0))
        self.updates[runs] += 1
        if self._settings.algorithm == "pocket":
            mistakes = self.count_mistakes(weights)
            better = mistakes < self._fewest[runs]
            self.best[runs[better]], self._fewest[runs[better]] = weights[better], mistakes[better]
