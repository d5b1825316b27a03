"""A program that a student may have written: the given settings with some changes, run by the core's loop."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from pla_core import LinearRun, Settings
from pla_core.altered import Alteration, train_as_written
from pla_core.arrays import Floats, Progress
from pla_core.fast.whole import as_whole_numbers
from pla_lab.analysis.checking.changes import (
    BIAS_LAST,
    HEADER,
    OWN_ORDER,
    PICKING_KINDS,
    SWAPPED,
    Change,
    Slip,
)
from pla_lab.data.preparation import PreparedData


@dataclass(frozen=True, eq=False)
class Task:
    """The data, the settings that the student is taken to have used, and the names of those that are `sure`."""

    prepared: PreparedData
    given: Settings
    sure: frozenset[str] = frozenset()

    @cached_property
    def X(self) -> Floats:
        return self.prepared.X

    @property
    def y(self) -> Floats:
        return self.prepared.train.y

    def row_number(self, row: int) -> int:
        """A training row as people count it: from 1, among all the rows."""
        return int(self.prepared.rows[row]) + 1

    @cached_property
    def features(self) -> int:
        return self.given.space.features(self.X[:1], self.given).shape[1]

    @cached_property
    def decimals(self) -> float | None:
        """The unit of the data's last digit, if it has few."""
        whole, scale = as_whole_numbers(self.X)
        return None if whole is self.X else 1 / scale

    @cached_property
    def values(self) -> dict[str, Any]:
        return self.given.changes()


@dataclass(frozen=True, eq=False)
class Program:
    task: Task
    changes: tuple[Change, ...] = ()

    def plus(self, *changes: Change) -> "Program":
        return replace(self, changes=(*self.changes, *changes))

    def without(self, kind: str) -> "Program":
        return replace(self, changes=tuple(each for each in self.changes if each.kind != kind))

    @cached_property
    def size(self) -> float:
        return sum(each.size for each in self.changes)

    @cached_property
    def bits(self) -> float:
        return sum(each.bits for each in self.changes)

    @property
    def kinds(self) -> set[str]:
        return {each.kind for each in self.changes}

    @property
    def keeps_the_picks(self) -> bool:
        """Whether its changes alter what an update adds, and not which rows may have one."""
        return not (self.kinds & PICKING_KINDS or any(each.threshold or each.labels for each in self.slips))

    @cached_property
    def slips(self) -> list[Slip]:
        return [each for each in self.changes if isinstance(each, Slip)]

    @property
    def conventions(self) -> tuple[Change, ...]:
        return tuple(each for each in self.changes if not isinstance(each, Slip))

    @property
    def has_own_order(self) -> bool:
        return any(each.words is OWN_ORDER.words for each in self.changes)

    @cached_property
    def values(self) -> dict[str, Any]:
        """Its settings, unchecked, which is much quicker than `settings`."""
        values = {"order": self.task.given.visiting_order} | self.task.values
        for change in self.changes:
            values |= change.options
        if values.get("start") == "ones":  # w₀ is 1, so b is x₀
            values |= {"start": (values.get("x0", 1.0), *[1.0] * self.task.features), "init": "zero"}
        elif values.get("start") and values.get("x0") == 0:
            values["start"] = (0.0, *values["start"][1:])
        return values

    def value(self, name: str) -> Any:
        return self.values.get(name, getattr(Settings, name))

    @cached_property
    def settings(self) -> Settings:
        """The order is named only where it would otherwise be another."""
        settings = Settings.applicable(self.values)
        implied = Settings.applicable(self.values | {"order": self.task.given.order})
        return implied if implied.visiting_order == settings.visiting_order else settings

    @property
    def options(self) -> dict[str, Any]:
        """The settings that differ from the given ones, with those that say how the data is read."""
        names = self.settings.changes() | self.task.values
        values = {name: getattr(self.settings, name) for name in names}
        options = {name: value for name, value in values.items() if value != getattr(self.task.given, name)}
        reading = {SWAPPED: self.task.prepared.train.negative, HEADER: "yes"}
        return options | {each.kind: value for each, value in reading.items() if each in self.changes}

    @property
    def starts_at_zero(self) -> bool:
        return self.value("init") == "zero" and not any(self.value("start") or ())

    @cached_property
    def rate_only_scales(self) -> bool:
        """Whether another η would only scale its weights, so that η can be found from their size."""
        plain_steps = self.task.given.update_rule.constant and not self.task.given.threshold
        exact = self.value("arithmetic") == "exact"
        return (
            plain_steps
            and exact
            and self.starts_at_zero
            and all(each.rate_only_scales for each in self.slips)
        )

    @property
    def is_in_settings(self) -> bool:
        """Whether its `options` alone make its run."""
        return not (self.slips or BIAS_LAST in self.changes)

    @property
    def first_row(self) -> int:
        return int(HEADER in self.changes)

    @property
    def X(self) -> Floats:
        return self.task.X[self.first_row :]

    @property
    def labels(self) -> Floats:
        y = self.task.y[self.first_row :] * (-1 if SWAPPED in self.changes else 1)
        for slip in self.slips:
            y = slip.labels(y) if slip.labels else y
        return y

    @property
    def factors(self) -> Floats:
        """(d+1,) what its slips multiply each weight's step by."""
        factors = np.ones(self.task.features + 1)
        for bias, rest in (each.factors(self.value("rate")) for each in self.slips):
            factors[0] *= bias
            factors[1:] *= rest
        return factors

    @cached_property
    def printings(self) -> list[Floats]:
        """Matrices from its weights to what it may print: (b, w), or w₀ for b, or both in the data's units."""
        x0, scaling = self.value("x0"), self.task.prepared.scaling
        same = np.eye(self.task.features + 1)
        printings = [np.diag(np.append(x0, same.diagonal()[1:])), *([] if x0 in (0, 1) else [same])]
        rescaled = scaling.changes_units and self.task.given.space.straight
        return [*printings, scaling.lines(same, x0)] if rescaled else printings

    @property
    def contradictions(self) -> list[str]:
        """The settings that it changes although the student is sure of them."""
        names = {name for each in self.changes if each.kind != "step" for name in (each.kind, *each.options)}
        return sorted(names & self.task.sure)

    def run(self, progress: Progress | None = None, **overrides: Any) -> LinearRun:
        threshold = max((each.threshold or 0 for each in self.slips), default=0)
        thresholds = {"threshold": threshold} if threshold else {}
        settings = Settings.applicable(self.values | thresholds | overrides)
        alteration = (
            None
            if self.is_in_settings
            else Alteration(self.factors, bool(thresholds), BIAS_LAST in self.changes)
        )
        return train_as_written(self.X, self.labels, settings, alteration, progress)
