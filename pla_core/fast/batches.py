"""What many runs hold while they advance together: weights, or each row's running score."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from functools import cached_property

import numpy as np

from pla_core.arithmetic import Arithmetic
from pla_core.arrays import Bools, Floats, Ints
from pla_core.dual import KernelTerms
from pla_core.examples import Examples, row_lengths, widened
from pla_core.fast.counting import counter
from pla_core.fast.gram import gram_slack
from pla_core.fast.keepers import Keeper
from pla_core.fast.tiles import count_in_rows, parts


class Batch(ABC):
    """`runs` are places in the batch, and `rows` has an entry or a list of entries for each of them."""

    cells_per_visit = 2  # how many numbers a look at one row reads

    @abstractmethod
    def first_due(self, runs: Ints, rows: Ints) -> Ints:
        """For each run, the place of the first of its `rows` that calls for an update; past the end if none does."""

    @abstractmethod
    def update(self, runs: Ints, rows: Ints, visits: Ints) -> None: ...

    @abstractmethod
    def mistakes(self, runs: Ints) -> Ints: ...

    def is_done(self, runs: Ints) -> Bools:
        return self.mistakes(runs) == 0

    def own(self, runs: Ints, rows: Ints) -> Ints:
        """From each run's rows, counted from 0, to the `rows` that the other methods take."""
        return rows


class WeightBatch(Batch):
    """Runs on the same rows. `weights` is (runs, d+1), raw, and changes in place."""

    def __init__(self, arithmetic: Arithmetic, weights: Floats, keeper: type[Keeper]) -> None:
        self.arithmetic, self.weights, self._examples = arithmetic, weights, arithmetic.examples
        signed, self._slack = self._examples.signed, arithmetic.slack
        self._count, self.cells_per_visit = signed.shape
        # numpy picks out rows of four numbers three times as fast as rows of three.
        self._padded = np.pad(signed, ((0, 0), (0, 1))) if signed.shape[1] == 3 else signed
        self._always_updates, self._places = arithmetic.settings.always_updates, np.arange(len(weights))
        self._prepare()
        self.keeper = keeper(weights, self.mistakes)

    def _prepare(self) -> None:
        """What a subclass needs before the keeper first counts mistakes."""

    @cached_property
    def _counter(self) -> Callable[[Floats], Ints]:
        return counter(self._examples, self.arithmetic.tolerance)

    def _rough_margins(self, runs: Ints, rows: Ints) -> Floats:
        """Within `_slack` of those that the loop would get."""
        yx = self._padded.take(rows, axis=0)[..., : self._examples.width]
        return np.matvec(yx, self.weights.take(runs, axis=0))

    def _settle(self, runs: Ints, rows: Ints, rough: Floats) -> Bools:
        """Which of each run's `rows` call for an update. Margins near the threshold are added up as the loop does."""
        excess = rough - self.arithmetic.threshold
        due, (which, place) = excess < 0, np.nonzero(np.abs(excess) <= self._slack)
        near = rows[which, place]
        exact = self._examples.margins_of(self.weights, runs[which], near)
        due[which, place] = exact < self.arithmetic.limits[near]
        return due

    def first_due(self, runs: Ints, rows: Ints) -> Ints:
        if self._always_updates:
            return np.zeros(len(runs), np.intp)
        rough, threshold = self._rough_margins(runs, rows), self.arithmetic.threshold
        place: Ints = (rough <= threshold + self._slack).argmax(axis=1)
        first = rough[self._places[: len(runs)], place]
        clear, due = first > threshold + self._slack, first < threshold - self._slack
        place[clear] = rows.shape[1]
        if np.count_nonzero(clear) + np.count_nonzero(due) < len(runs):
            doubtful = np.flatnonzero(~(clear | due))
            place[doubtful] = _first(self._settle(runs[doubtful], rows[doubtful], rough[doubtful]))
        return place

    def update(self, runs: Ints, rows: Ints, visits: Ints) -> None:
        self.keeper.before_update(runs, visits)
        self._add(runs, rows)
        self.keeper.after_update(runs)

    def _add(self, runs: Ints, rows: Ints) -> None:
        before, yx = self.weights.take(runs, axis=0), self._examples.signed.take(rows, axis=0)
        if step := self.arithmetic.constant_step:
            before += yx if step == 1 else step * yx
        else:
            steps = self.arithmetic.step_size(self._examples.margins(before, rows), rows)
            before += np.reshape(steps, (-1, 1)) * yx
        self.weights[runs] = before

    def mistakes(self, runs: Ints) -> Ints:
        return self.mistakes_of(self.weights.take(runs, axis=0), runs)

    def mistakes_of(self, weights: Floats, runs: Ints) -> Ints:
        """Of any raw weights, each on the rows of its run."""
        return self._counter(weights)

    def is_done(self, runs: Ints) -> Bools:
        if self.arithmetic.settings.updates_on_mistakes:
            return super().is_done(runs)
        groups = (runs[some] for some in parts(len(runs), self._count * self.cells_per_visit))
        places = [self.first_due(some, self.own(some, _every_row(some, self._count))) for some in groups]
        return np.concatenate(places) == self._count


class OwnRowsBatch(WeightBatch):
    """Runs on different data sets of one size. `arithmetic.examples` holds those sets end to end, in the runs' order."""

    def _prepare(self) -> None:
        examples, runs = self._examples, len(self.weights)
        self._count = examples.count // runs
        limits = widened(examples.limits, self.arithmetic.tolerance, examples.row_scales)
        self._sets, self._limits = examples.signed.reshape(runs, self._count, -1), limits.reshape(runs, -1)

    def own(self, runs: Ints, rows: Ints) -> Ints:
        return rows + (runs * self._count)[:, None]

    def mistakes_of(self, weights: Floats, runs: Ints) -> Ints:
        examples, counts = self._examples, []
        for part in parts(len(runs), self._sets[0].size):
            some, w = runs[part], weights[part]
            margins, limits = np.matvec(self._sets.take(some, axis=0), w), self._limits[some]
            near = np.abs(margins - limits) <= examples.slack(1) * row_lengths(w)[:, None]
            which, row = np.divmod(np.flatnonzero(near), self._count)
            margins[which, row] = examples.margins_of(w, which, some[which] * self._count + row)
            counts.append(count_in_rows(margins < limits))
        return np.concatenate(counts)


class GramBatch(WeightBatch):
    """For few rows of many features. Each run keeps a running margin for each row, so a visit reads one number."""

    def _prepare(self) -> None:
        examples, self.cells_per_visit = self._examples, Batch.cells_per_visit
        self._gram, self._rounds = examples.gram * self.arithmetic.constant_step, 0
        self._margins, self._longest_start = np.zeros((len(self.weights), examples.count)), 0.0
        if not self.arithmetic.settings.starts_at_zero:
            self._margins = self.weights @ examples.signed.T
            self._longest_start = row_lengths(self.weights).max().item()
        self._slack = gram_slack(self.arithmetic, self._longest_start, 0)

    def _rough_margins(self, runs: Ints, rows: Ints) -> Floats:
        return self._margins.take(rows + (runs * self._count)[:, None])

    def _add(self, runs: Ints, rows: Ints) -> None:
        if sparse := self._examples.sparse:
            sparse.add_to(self.weights, runs, rows, self.arithmetic.constant_step)
        else:
            super()._add(runs, rows)
        self._margins[runs] += self._gram.take(rows, axis=0)
        self._rounds += 1
        self._slack = gram_slack(self.arithmetic, self._longest_start, self._rounds)

    def mistakes(self, runs: Ints) -> Ints:
        if not self.arithmetic.settings.updates_on_mistakes:
            return super().mistakes(runs)
        if self._rounds == 0 and self.arithmetic.settings.starts_at_zero:  # every margin is a tie
            return np.full(len(runs), np.count_nonzero(self.arithmetic.limits > 0))
        return count_in_rows(self._settle(runs, _every_row(runs, self._count), self._margins[runs]))


class KernelBatch(Batch):
    """`KernelScores` for each run, at the training rows and then at any test rows."""

    def __init__(self, examples: Examples, test: Examples | None, runs: int) -> None:
        self._count, self._at = examples.count, examples.followed_by(test) if test else examples
        self._terms = KernelTerms(examples, self._at)
        self._rows = np.empty((self._count, 2, self._at.count))  # each is made when it is first picked
        self._made = np.zeros(self._count, bool)
        self._totals, self._w0 = np.zeros((runs, 2, self._at.count)), np.zeros(runs)

    def _wrong(self, runs: Ints, rows: Ints) -> Bools:
        cells = rows + (runs * 2 * self._at.count)[:, None]
        sums, rounding = self._totals.take(cells), self._totals.take(cells + self._at.count)
        scores = self._terms.scores(sums, rounding, self._w0[runs, None], rows)
        return self._at.is_mistake(scores * self._at.y[rows], rows)

    def first_due(self, runs: Ints, rows: Ints) -> Ints:
        return _first(self._wrong(runs, rows))

    def update(self, runs: Ints, rows: Ints, visits: Ints) -> None:
        for row in set(rows[~self._made[rows]].tolist()):
            self._rows[row], self._made[row] = self._terms.of(row), True
        for some in parts(len(runs), self._rows[0].size):
            self._totals[runs[some]] += self._rows.take(rows[some], axis=0)
        self._w0[runs] += self._terms.w0_steps[rows]

    def mistakes(self, runs: Ints) -> Ints:
        return count_in_rows(self._wrong(runs, np.arange(self._count)))

    def test_mistakes(self, runs: Ints) -> Ints:
        return count_in_rows(self._wrong(runs, np.arange(self._count, self._at.count)))


def _first(due: Bools) -> Ints:
    return np.where(due.any(axis=1), due.argmax(axis=1), due.shape[1])


def _every_row(runs: Ints, count: int) -> Ints:
    return np.broadcast_to(np.arange(count), (len(runs), count))
