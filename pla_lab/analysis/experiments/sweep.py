"""Repeat the same training at each of several values of one setting."""

from dataclasses import dataclass

import numpy as np

from pla_core import InputError
from pla_core.arrays import Progress, between, share_of
from pla_core.repeats import run_seeds
from pla_lab.analysis.experiments.repetition import Experiment, Outcome, Repetition
from pla_lab.analysis.experiments.settings import SWEEPS, SWEPT
from pla_lab.analysis.limits import Limits
from pla_lab.analysis.report import RunReport
from pla_lab.data.progress import watched

MOST_VALUES = 20
SETS_FOR_BOUND = 25
CHEAPER_WHEN_LARGER = ("margin", "separation")


@dataclass(frozen=True, eq=False)
class Sweep:
    quantity: str
    values: list[float]
    outcomes: list[Outcome]
    bounds: list[float | None]  # R²/ρ²; with fresh data, the median over the first runs' sets


def can_sweep(repetition: Repetition, quantity: str) -> bool:
    return all(repetition.takes(**{quantity: value}) for value in SWEEPS[quantity][-2:])


def sweep(
    repetition: Repetition,
    quantity: str,
    values: tuple[float, ...] | None,
    runs: int,
    limits: Limits,
    progress: Progress | None = None,
) -> Sweep:
    if not can_sweep(repetition, quantity):
        raise InputError(
            "{quantity} does not apply to this data and these settings.", quantity=SWEPT[quantity].label
        )
    chosen = sorted(set(values or SWEEPS[quantity]))
    if len(chosen) > MOST_VALUES:
        raise InputError("The limit is {limit} values in a sweep.", limit=MOST_VALUES)
    in_turn, places = _ends_first(chosen[::-1] if quantity in CHEAPER_WHEN_LARGER else chosen)
    sets = min(runs, SETS_FOR_BOUND) if repetition.fresh else 1
    repetitions = [repetition.changed(**{quantity: value}) for value in in_turn]
    experiment = Experiment(repetitions, runs, limits, progress, further=sets)
    by_value = dict(zip(in_turn, experiment.outcomes(places), strict=True))
    outcomes = [by_value[value] for value in chosen]
    bounds = [_bound(each.repetition, sets, limits, experiment.clock.part(sets)) for each in outcomes]
    return Sweep(quantity, chosen, outcomes, bounds)


def _ends_first(values: list[float]) -> tuple[list[float], list[float]]:
    """The first and last values show soonest what a sweep will cost. The rest follow, with their places between.

    >>> _ends_first([1, 10, 100])
    ([1, 100, 10], [0.5])
    """
    scale = np.log10(values) if min(values) > 0 else np.array(values)
    places = (scale[1:-1] - scale[0]) / (scale[-1] - scale[0])
    return values[:1] + values[1:][-1:] + values[1:-1], places.tolist()


def _bound(repetition: Repetition, sets: int, limits: Limits, progress: Progress) -> float | None:
    settings = repetition.settings
    if not (settings.starts_at_zero and settings.is_proved and settings.space.has_weights):
        return None
    bounds, untrained = list[float](), repetition.changed(max_updates=0, folds=None)
    for seed in run_seeds(settings.seed, sets).tolist():
        own = share_of(progress, len(bounds), sets)
        own(0)
        report = RunReport(untrained.of_seed(seed).prepared(), untrained.settings, limits)
        with watched(between(own, 1, 1)):  # how far the solver has come says little of its end
            if report.bound is None:
                return None
        bounds.append(report.bound)
    return float(np.median(bounds))
