"""A run's way through the rows: what it visits after each update, and when it stops."""

from array import array
from collections.abc import Generator, Iterator, Sequence

import numpy as np

from pla_core.arrays import Progress, unwatched
from pla_core.fast.scan import SAMPLE, Finder, Scanner
from pla_core.history import History, Stop
from pla_core.messages import InputError
from pla_core.settings import Settings

# Random draws miss one row for this many times N visits with a chance of e⁻¹⁰⁰. So a run that is quiet for
# that long, with a mistake left, has a loop that was edited to pass over it, and would never end.
LONGEST_QUIET = 100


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
        self._settings, self._first_picks, self._progress = settings, first_picks, progress or unwatched
        self._count, self._width = shape
        self._next_report = self._report_every = min(1024, 1 + 4_000_000 // (self._count * self._width))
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
        scanner, enough = Scanner(self._list, finder), settings.clean_visits(self._count)

        # A visit's number is its position in the order's list, plus the visits before the last restart.
        position, earlier = (yield from self._given_picks()), 0
        give_up = position + enough  # there, enough visits in a row will have made no update
        updates, passed_a_suspect = len(picks), False
        # A stretch makes at most one pass, but after a restart or in the dual form each update can cost as much.
        between_pauses = min(SAMPLE, self._report_every) if restarts or settings.answer.dual else SAMPLE
        pause = min(budget, updates + between_pauses)
        while updates < budget:
            if position == give_up and order.periodic and not passed_a_suspect:
                return  # every row has been seen, and none needs an update
            if position == end:
                break
            if position == give_up:
                if order.periodic or order.gives_up or self._is_done(finder):
                    break
                if position - (visits[-1] if visits else 0) > LONGEST_QUIET * enough:
                    break
                give_up += max(enough, 128)  # the draws have missed a mistake so far

            before = updates
            suspects, reached = scanner.stretch(position, give_up if give_up < end else end)
            for position, row in suspects:
                yield row
                if len(steps) == updates:
                    passed_a_suspect = True
                    continue
                updates += 1
                picks.append(row)
                visits.append(earlier + position)
                if keeps_correcting:
                    updates = yield from self._corrections(row, position)
                if restarts or updates >= pause:
                    reached = position + 1
                    break
            position = reached
            if updates > before:
                if restarts:
                    earlier, position = earlier + position, 0
                give_up = max(visits[-1] + 1 - earlier + enough, position)
            if not restarts or updates >= pause:
                scanner.adapt(earlier + position, updates)
                self._report(position)
                pause = min(budget, updates + between_pauses)

        if self._is_done(finder):
            return
        if position == end and not (keeps_correcting and updates == budget):
            self._stop = "epochs"
        else:
            self._stop = "budget" if updates == budget else "patience"

    def _corrections(self, row: int, position: int) -> Generator[int, None, int]:
        """The same row again, until it is right. Returns how many updates the run then has."""
        while len(self._picks) < self._settings.budget:
            yield row
            if len(self._steps) == len(self._picks):
                break
            self._picks.append(row)
            self._visits.append(self._visits[-1])
            self._report(position)
        return len(self._picks)

    def _report(self, position: int) -> None:
        if len(self._picks) >= self._next_report:
            self._next_report = len(self._picks) + self._report_every
            self._progress(max(len(self._picks) / self._settings.budget, position / self._end))

    def _is_done(self, finder: Finder) -> bool:
        return finder.first_due(slice(0, self._count)) < 0

    def _given_picks(self) -> Generator[int, None, int]:
        """The caller's picks come first. Returns the position that the order then goes on from.

        A fixed order of passes goes on after the last pick. Any other starts at 0, and the picks count as visit 0.
        """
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
