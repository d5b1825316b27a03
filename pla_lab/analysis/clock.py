"""The limit on time. Work is refused as soon as its own pace shows that it would take too long."""

import time
from collections.abc import Callable, Sequence
from math import floor, log10

from pla_core import InputError
from pla_core.arrays import Progress
from pla_core.messages import Message

# This thread's time, so that other visitors' work does not count. WebAssembly has no threads, and no such clock.
now: Callable[[], float] = getattr(time, "thread_time", time.monotonic)

SETTLING = 1.5  # seconds after which a pace is believed within a factor of two
# A run reports the share of its budget that it has used, but may converge long before that is spent. So in judging
# the pace, the run in hand counts as up to this many times further on.
EARLY_END = 10
SPARE = 0.7  # what is advised takes this share of the limit

LOWER_THE_BUDGET = Message("Lower the budget or the epochs, or use less data.")


class TooSlowError(InputError):
    """The work would pass the limit on time."""


class Clock:
    """Times one request of `runs` runs in all, which may come in parts.

    `advice` says what to lower, given the share of the request that would fit.
    """

    def __init__(
        self, seconds: float, runs: int, advice: Callable[[float], Message], progress: Progress | None
    ) -> None:
        self._seconds, self._runs, self._advice, self._progress = seconds, runs, advice, progress
        self._began, self._handed_out = now(), 0

    def part(self, runs: int, between: Sequence[float] = ()) -> Progress:
        """The progress of the next so many runs, which start now. Later parts are expected to go at their pace.

        Or they lie `between` the work so far, at 0, and this part, at 1, and their times are interpolated.
        """
        before, paced_from = self._handed_out, None
        self._handed_out += runs

        def in_all(earlier: float, own: float) -> float:
            if between:
                return earlier + own + sum(earlier ** (1 - place) * own**place for place in between)
            return earlier + own * (self._runs - before) / runs

        def report(share: float) -> None:
            nonlocal paced_from
            if paced_from is None:  # making the data ready is no part of the pace
                paced_from = now()
            earlier, spent, done = paced_from - self._began, now() - paced_from, share * runs
            at_best = min(done + 1, EARLY_END * done) or 1  # the run in hand may be about to end
            is_slow = spent > SETTLING and in_all(earlier, spent * runs / at_best) > self._seconds * (
                1 + SETTLING / spent
            )
            if is_slow or earlier + spent > self._seconds + 2 * SETTLING:
                self._refuse(in_all(earlier, spent * runs / (done or 1)))
            if self._progress:
                self._progress((before + done) / self._runs)

        return report

    def _refuse(self, expected: float) -> None:
        raise _too_slow(self._seconds, self._advice(SPARE * min(1, self._seconds / expected)))


def with_steady_span(progress: Progress, begin: float, end: float, seconds: float) -> Progress:
    """From `begin` to `end` this work keeps an even pace and cannot end early, so that span is timed by itself."""
    span = Clock(seconds, 1000, lambda _: LOWER_THE_BUDGET, None).part(1000)

    def report(share: float) -> None:
        if begin < share < end:
            span((share - begin) / (end - begin))
        progress(share)

    return report


def deadline(seconds: float, progress: Progress) -> Progress:
    """For work in many parts, whose pace says nothing of its end: it is refused only once its time is up."""
    due = now() + seconds

    def report(share: float) -> None:
        if now() > due:
            raise _too_slow(seconds, LOWER_THE_BUDGET)
        progress(share)

    return report


def _too_slow(seconds: float, advice: Message) -> TooSlowError:
    return TooSlowError(
        "This would take more than the limit of {seconds:,} seconds. {advice}", seconds=seconds, advice=advice
    )


def rounded_down(count: float) -> int:
    """
    >>> rounded_down(3_871.5), rounded_down(0.2)
    (3000, 0)
    """
    return int(count - count % 10 ** floor(log10(count))) if count >= 1 else 0
