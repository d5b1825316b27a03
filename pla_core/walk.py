"""A run's way through the rows: what it visits after each update, and when it stops."""

from array import array
from collections.abc import Generator, Iterator, Sequence

import numpy as np

from pla_core.arrays import Progress
from pla_core.fast.scan import Finder, scanner
from pla_core.history import History, Stop
from pla_core.messages import InputError
from pla_core.settings import Settings


class WrongPickError(InputError):
    """One of `first_picks` was not a mistake when its turn came."""


class Walk:
    """Hands a loop its rows. The loop calls `record(step)` after each update, and does nothing otherwise."""

    def __init__(
        self,
        settings: Settings,
        shape: tuple[int, int],
        first_picks: Sequence[int] = (),
        progress: Progress | None = None,
    ) -> None:
        self._settings, self._first_picks, self._progress = settings, first_picks, progress
        self._count, self._width = shape
        self._report_every = min(1024, 1 + 4_000_000 // (self._count * self._width))
        self._order = settings.visiting
        self._list = self._order.visits(settings, self._count, [settings.seed])
        self._end = settings.most_visits(self._count)
        self._visits, self._picks, self._steps = array("q"), array("q"), array("d")
        self.record = self._steps.append
        self._stop: Stop = "converged"

    def rows(self, finder: Finder) -> Iterator[int]:
        settings, order, end = self._settings, self._order, self._end
        visits, picks, steps = self._visits, self._picks, self._steps
        budget, keeps_correcting, restarts = settings.budget, settings.keep_correcting, order.restarts
        enough = settings.clean_visits(self._count)
        next_suspect = scanner(self._list, finder)

        # A visit's number is its position in the order's list, plus the visits before the last restart.
        position, earlier = (yield from self._given_picks()), 0
        # At `give_up`, enough visits in a row have made no update. `declined`: the loop has passed a suspect.
        updates, give_up, declined = len(picks), position + enough, False
        next_report = updates + self._report_every
        while updates < budget:
            position, row = next_suspect(position, give_up if give_up < end else end)
            if row < 0:
                if position == give_up and order.periodic and not declined:
                    return  # every row has been seen, and none needs an update
                if position == end or order.periodic or order.gives_up or self._is_done(finder):
                    break
                give_up += max(enough, 128)  # the draws have missed a mistake so far
                continue

            yield row
            if len(steps) == updates:
                position, declined = position + 1, True
                continue
            while True:  # once, unless the same point is corrected again
                updates += 1
                picks.append(row)
                visits.append(earlier + position)
                if updates == next_report and self._progress:
                    self._progress(max(updates / budget, position / end))
                    next_report += self._report_every
                if not keeps_correcting or updates == budget:
                    break
                yield row
                if len(steps) == updates:
                    break
            position += 1
            if restarts:
                earlier, position = earlier + position, 0
            give_up = position + enough

        if self._is_done(finder):
            return
        if position == end and not (keeps_correcting and updates == budget):
            self._stop = "epochs"
        else:
            self._stop = "budget" if updates == budget else "patience"

    def _is_done(self, finder: Finder) -> bool:
        return finder.first_due(slice(0, self._count)) < 0

    def _given_picks(self) -> Generator[int, None, int]:
        """Returns the position that the order goes on from. If that is its start, all these count as visit 0."""
        position = 0
        for step, row in enumerate(self._first_picks[: self._settings.budget]):
            visit = 0
            if 0 <= row < self._count:
                place = None if self._order.restarts else self._list.position_of(row)
                if place is not None:
                    visit = position + (place - position) % self._count
                    if visit >= self._end:
                        return self._end
                    position = visit + 1
                yield row
            if len(self._steps) == step:
                raise WrongPickError(
                    "Row {row} is not a mistake after {step} updates.", row=row + 1, step=step
                )
            self._picks.append(row)
            self._visits.append(visit)
        return position

    def history(self) -> History:
        picks = np.array(self._picks, np.intp)
        given = min(len(self._first_picks), len(picks))
        visits, steps = np.array(self._visits, np.int64), np.array(self._steps)
        return History(self._settings, self._count, visits, picks, steps, self._stop, given)
