"""Where each program's weights go if nothing stops it. One such run serves every way of stopping and answering."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from pla_core import InputError, LinearRun
from pla_core.arrays import Floats, Ints, Progress
from pla_lab.analysis.checking.changes import BIAS_LAST, SWAPPED
from pla_lab.analysis.checking.program import Program

MOST_AVERAGED_EPOCHS = 1_000
OPPOSITE_ZERO = {"positive": "negative", "negative": "positive", "mistake": "mistake"}


def plain_work(visits: int, updates: int) -> float:
    """The time that a plain Python loop takes, in visits."""
    return visits + 3 * updates


@dataclass(frozen=True, eq=False)
class Path:
    run: LinearRun
    rows: int

    @property
    def is_cut_short(self) -> bool:
        return self.run.stop == "budget"

    @cached_property
    def epoch_ends(self) -> Ints:
        """How many updates have been made when each epoch ends, for the epochs that it has seen end."""
        if not self.run.settings.visiting.passes:
            return np.zeros(0, np.int64)
        seen = self.run.visit_count - 1 if self.is_cut_short else self.run.visit_count
        epochs = seen // self.rows if self.is_cut_short else max(seen // self.rows, MOST_AVERAGED_EPOCHS)
        return np.searchsorted(self.run.visits, self.rows * np.arange(1, epochs + 1))

    @cached_property
    def _shortfall(self) -> Floats:
        """For each step, Σ (visits before an update) × (what it added): what a mean lacks of the last weights."""
        added = np.diff(self.run.weights, axis=0) * self.run.visits[:, None]
        return np.cumulative_sum(added, axis=0, include_initial=True)

    def means(self, updates: Ints, visits: Ints) -> Floats:
        """The averaged answers of many stops at once. Whichever is chosen, the core then confirms."""
        return self.run.weights[updates] - self._shortfall[updates] / visits[:, None]

    @cached_property
    def epoch_means(self) -> Floats:
        return self.means(self.epoch_ends, self.rows * np.arange(1, len(self.epoch_ends) + 1))


class Paths:
    """Trains each distinct path once, and counts the work as `plain_work` does."""

    def __init__(self, progress: Progress | None = None) -> None:
        self.work, self._progress = 0.0, progress
        self._made: dict[object, Path | None] = {}

    def of(self, program: Program, horizon: int) -> tuple[Path | None, Floats]:
        """Its path for at least `horizon` updates, and the signs that turn that path's weights into its own.

        From a zero start, swapping the classes or the sign of x₀ only mirrors a run. None if it blows up.
        """
        values, signs = dict(program.values), np.ones(program.task.features + 1)
        if program.starts_at_zero and values.get("x0", 1) < 0:
            values["x0"], signs[0] = -values["x0"], -1
        values |= {
            "x0": values.get("x0", 1),
            "zero": program.value("zero"),
            "algorithm": "pla",
            "epochs": None,
        }
        keeps_labels = all(each.labels is None for each in program.slips)
        if SWAPPED in program.changes and program.starts_at_zero and keeps_labels:
            values["zero"] = OPPOSITE_ZERO[values["zero"]]
            signs, program = -signs, program.without("positive")
        beyond_settings = frozenset(each for each in program.changes if not each.options or each is BIAS_LAST)
        key = frozenset(values.items()), beyond_settings

        known = self._made.get(key)
        if key not in self._made or (known and known.is_cut_short and known.run.updates < horizon):
            self._made[key] = self._train(program, values | {"max_updates": horizon})
        return self._made[key], signs

    def _train(self, program: Program, values: dict[str, object]) -> Path | None:
        rows, width = len(program.X), program.task.features + 1
        try:
            run = program.run(self._progress, **values)
        except InputError:
            return None
        # Measured: setting up, the updates, and the matrix products that leap over right answers.
        updates = run.updates * ((6 if program.is_in_settings else 9) + min(width, 40) / 6)
        self.work += 400 + updates + (run.visit_count + 30 * rows) * width / 500
        return Path(run, rows)

    def same_as(self, program: Program, horizon: int) -> Program | None:
        """A simpler program with the same path. Floats and the zero rule matter only to a run that meets a tie."""
        for kind in sorted({"arithmetic", "zero"} & program.kinds):
            plain = program.without(kind)
            if kind == "arithmetic" and plain.rate_only_scales:
                plain = plain.without("rate").without("step")
            if kind == "zero" and plain.starts_at_zero and _first_visit_differs(program, plain):
                continue
            path, _ = self.of(plain, horizon)
            if path and not path.run.met_tie:
                return plain
        return None


def _first_visit_differs(one: Program, other: Program) -> bool:
    """Zero weights score 0, which a zero rule takes for a right answer on one class."""
    if one.value("order") not in ("cyclic", "first"):
        return True
    name = "positive" if one.labels[0] > 0 else "negative"
    return name in (one.value("zero"), other.value("zero"))
