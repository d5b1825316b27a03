"""What predicts at each step of a run. Step t means "after t updates", and −1 is the last.

The `raw_*` methods are in the units of `arithmetic.py`, and are for `pla_core` alone.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from itertools import pairwise
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from pla_core.arrays import Bools, Floats, Ints, Progress
from pla_core.checks import check_points
from pla_core.examples import Examples
from pla_core.fast.counting import counter, prediction_error
from pla_core.fast.tiles import count_in_rows, parts

if TYPE_CHECKING:
    from pla_core.arithmetic import Arithmetic
    from pla_core.classes import Labelled
    from pla_core.history import History

Steps = int | Ints

MOST_CELLS_COPIED = 1_000_000


class Predictor(ABC):
    """Given an array of steps, a method answers with one row for each."""

    def __init__(self, examples: "Labelled", arithmetic: "Arithmetic", history: "History") -> None:
        self._examples, self._arithmetic, self._history = examples, arithmetic, history
        self._mistakes: Ints | None = None

    @abstractmethod
    def raw_stream(self, points: "Labelled", progress: Progress | None = None) -> Iterator[Floats]:
        """The raw scores of `points` at steps 0 to T, some steps at a time."""

    @abstractmethod
    def _true_scores(self, raw: Floats, points: "Labelled", steps: Ints) -> Floats: ...

    def raw_scores(self, points: "Labelled", steps: Ints, progress: Progress | None = None) -> Floats:
        return gather(self.raw_stream(points, progress), steps)

    def count_on(self, points: "Labelled", progress: Progress | None) -> Ints:
        stream = self.raw_stream(points, progress)
        return np.concatenate([count_in_rows(points.misjudged(raw)) for raw in stream])

    def _checked(self, step: Steps) -> Ints:
        steps, updates = np.array(step, np.intp, ndmin=1), len(self._history.picks)
        for each in (step,) if isinstance(step, int) else (steps.min(initial=0), steps.max(initial=0)):
            if not -1 - updates <= each <= updates:
                raise IndexError(f"There is no step {each} in a run of {updates} updates.")
        return steps % (updates + 1)

    def count_mistakes(self, progress: Progress | None = None) -> Ints:
        if self._mistakes is None:
            self._mistakes = self.count_on(self._examples, progress)
        return self._mistakes

    @property
    def mistakes(self) -> Ints:
        """(T+1,) how many training points are wrong."""
        return self.count_mistakes()

    def wrong_at(self, step: Steps) -> Bools:
        """(N,) which training points are wrong."""
        return _shaped(self._examples.misjudged(self.raw_scores(self._examples, self._checked(step))), step)

    def errors(self, X: ArrayLike, y: ArrayLike, progress: Progress | None = None) -> Floats:
        """(T+1,) the share of other labelled points that are predicted wrongly."""
        points = self._examples.others(X, y)
        return self.count_on(points, progress) / points.count

    def last_mistakes(self, progress: Progress | None = None) -> int:
        """The last of `mistakes`, which seldom needs the others."""
        if self._mistakes is not None:
            return int(self._mistakes[-1])
        return round(self.error_on(self._examples, progress) * self._examples.count)

    def last_error(self, X: ArrayLike, y: ArrayLike, progress: Progress | None = None) -> float:
        """The last of `errors`, for points that were checked with the training rows."""
        return self.error_on(self._examples.others(X, y), progress)

    def error_on(self, points: "Labelled", progress: Progress | None = None) -> float:
        """The last of `errors`, for points that are already checked and scaled."""
        last = np.array([len(self._history.picks)])
        return int(np.count_nonzero(points.misjudged(self.raw_scores(points, last, progress)))) / points.count

    def scores(self, X: ArrayLike, step: Steps = -1) -> Floats:
        """The score of each row of `X`. With many classes, a row has a score for each."""
        steps = self._checked(step)
        parts = (
            self._true_scores(self.raw_scores(points, steps), points, steps) for points in self._pieces(X)
        )
        return _shaped(np.concatenate(list(parts), axis=1) + 0.0, step)

    def predict(self, X: ArrayLike, step: Steps = -1, progress: Progress | None = None) -> NDArray[Any]:
        """The class of each row of `X`."""
        steps = self._checked(step)
        parts = (points.classify(self.raw_scores(points, steps, progress)) for points in self._pieces(X))
        return _shaped(np.concatenate(list(parts), axis=1), step)

    def _pieces(self, X: ArrayLike) -> Iterator["Labelled"]:
        """Some rows at a time, so that large data is not copied whole."""
        points = check_points(X, self._examples.points.features)
        size = 1 + MOST_CELLS_COPIED // self._examples.width
        return (self._examples.others(points[at : at + size]) for at in range(0, len(points) or 1, size))

    def follow(self, x: ArrayLike, progress: Progress | None = None) -> tuple[Floats, NDArray[Any]]:
        """The score and the class of one point at every step."""
        point, steps = self._examples.others(np.atleast_2d(x)), np.arange(len(self._history.picks) + 1)
        raw = self.raw_scores(point, steps, progress)
        return self._true_scores(raw, point, steps)[:, 0] + 0.0, point.classify(raw)[:, 0]


class Weights(Predictor):
    """A predictor that is one weight vector at each step, or one for each class."""

    @abstractmethod
    def raw_blocks(self, progress: Progress | None = None) -> Iterator[Floats]:
        """The raw weights of steps 0 to T, some at a time, so that long runs need little memory."""

    def raw_at(self, steps: Ints) -> Floats:
        return gather(self.raw_blocks(), steps)

    def _true(self, raw: Floats, steps: Ints) -> Floats:
        return self._arithmetic.true_weights(raw)

    @cached_property
    def weights(self) -> Floats:
        """(T+1, d+1), with w₀ first; (T+1, classes, d+1) with many classes."""
        raw = np.concatenate(list(self.raw_blocks()))
        return self._arithmetic.tidied(self._true(raw, np.arange(len(raw))))

    def weights_at(self, step: Steps) -> Floats:
        steps = self._checked(step)
        return _shaped(self._arithmetic.tidied(self._true(self.raw_at(steps), steps)), step)

    @cached_property
    def norms(self) -> Floats:
        """(T+1,) ‖w̃‖, with w₀ and over all classes."""
        raw = np.concatenate(
            [np.linalg.norm(each.reshape(len(each), -1), axis=1) for each in self.raw_blocks()]
        )
        return self._true(raw, np.arange(len(raw)))

    def raw_stream(self, points: "Labelled", progress: Progress | None = None) -> Iterator[Floats]:
        done, total = 0, len(self._history.picks) + 1
        for block in self.raw_blocks():
            scores_each = points.count * block[0].size // points.width  # a row has one for each class
            for some in parts(len(block), 1 + scores_each // 2):
                if progress:
                    progress((done + some.start) / total)
                yield points.scores(block[some], self._arithmetic.tolerance)
            done += len(block)

    def raw_scores(self, points: "Labelled", steps: Ints, progress: Progress | None = None) -> Floats:
        return points.scores(self.raw_at(steps), self._arithmetic.tolerance)

    def _true_scores(self, raw: Floats, points: "Labelled", steps: Ints) -> Floats:
        return self._true(raw, steps) / along_first_axis(points.row_scales, raw[0])

    def last_error(self, X: ArrayLike, y: ArrayLike, progress: Progress | None = None) -> float:
        if not isinstance(self._examples, Examples):
            return super().last_error(X, y, progress)
        (w,) = self.raw_at(np.array([len(self._history.picks)]))
        return prediction_error(self._examples, w, self._arithmetic.tolerance, X, y)

    def count_on(self, points: "Labelled", progress: Progress | None) -> Ints:
        count = counter(points, self._arithmetic.tolerance, len(self._history.picks))
        return np.concatenate([count(block) for block in self.raw_blocks(progress)])


class Sums(Weights):
    """The loop's own weights: the start plus the updates so far."""

    def __init__(
        self,
        examples: "Labelled",
        arithmetic: "Arithmetic",
        history: "History",
        ends: tuple[Floats, Floats],
        updates: Callable[[slice], Floats],
    ) -> None:
        """`ends` are the first and last raw weights, and `updates` gives what some updates added."""
        super().__init__(examples, arithmetic, history)
        (self._start, self._last), self._updates = ends, updates

    def raw_blocks(self, progress: Progress | None = None) -> Iterator[Floats]:
        cells, total = self._start.size, len(self._history.picks)
        # Small enough for memory, and for progress to be reported about once a second.
        size = max(16, min(500_000 // cells, max(256, 2_000_000_000 // (cells * self._examples.count))))
        last = self._start[None]
        for begin in range(0, max(total, 1), size):
            if progress:
                progress(begin / max(total, 1))
            block = np.concatenate([last, self._updates(slice(begin, begin + size))])
            accumulate(block)
            last = block[-1:]
            yield block[1:] if begin else block

    def raw_at(self, steps: Ints) -> Floats:
        if len(steps) == 1 and steps[0] == len(self._history.picks):
            return self._last[None]
        return super().raw_at(steps)


def gather(blocks: Iterable[Floats], steps: Ints) -> Floats:
    """The rows at `steps` of the blocks laid end to end. Blocks after the last of those are never made."""
    found, begin, last = None, 0, steps.max(initial=0)
    for block in blocks:
        if found is None:
            found = np.empty((len(steps), *block.shape[1:]))
        here = (begin <= steps) & (steps < begin + len(block))
        found[here] = block[steps[here] - begin]
        begin += len(block)
        if begin > last:
            return found
    raise IndexError(last)


def accumulate(block: Floats) -> None:
    """A running sum down the rows, in place."""
    if block[0].size < 200:
        np.add.accumulate(block, out=block)
    else:  # numpy would go down one column at a time, which is slower than this
        for before, row in pairwise(block):
            row += before


def along_first_axis(values: Floats, like: Floats) -> Floats:
    """One value for each row of `like`, shaped to multiply it."""
    return values.reshape(-1, *[1] * (like.ndim - 1))


def _shaped(rows: NDArray[Any], step: Steps) -> Any:
    return rows if np.ndim(step) else rows[0]
