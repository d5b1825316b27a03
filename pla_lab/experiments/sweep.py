"""Repeat a trial at each of several values of one quantity."""

from dataclasses import dataclass, replace

import numpy as np

from pla_core import InputError, Recipe, max_margin
from pla_core.arrays import Progress
from pla_core.declare import declared
from pla_core.generators import SHAPE_SETTINGS
from pla_core.repeats import run_seeds
from pla_lab.experiments.plan import SWEEPS, SWEPT
from pla_lab.experiments.trial import Outcome, Trial, check_work, share_of
from pla_lab.limits import RepeatLimits

MOST_VALUES = 20
SETS_FOR_BOUND = 25


@dataclass(frozen=True, eq=False)
class Sweep:
    quantity: str
    values: list[float]
    outcomes: list[Outcome]
    bounds: list[float | None]  # R²/ρ²; with fresh data, the median over the first runs' sets


def can_sweep(trial: Trial, quantity: str) -> bool:
    if quantity not in declared(Recipe):
        return True
    return trial.recipe is not None and quantity in ("points", "noise", *SHAPE_SETTINGS[trial.recipe.shape])


def sweep(
    trial: Trial,
    quantity: str,
    values: tuple[float, ...] | None,
    runs: int,
    limits: RepeatLimits,
    progress: Progress | None = None,
) -> Sweep:
    if not can_sweep(trial, quantity):
        raise InputError("{quantity} cannot be swept on this data.", quantity=SWEPT[quantity].label)
    chosen = sorted(set(values or SWEEPS[quantity]))
    if len(chosen) > MOST_VALUES:
        raise InputError("The limit is {limit} values in a sweep.", limit=MOST_VALUES)
    if quantity in declared(Recipe):
        trials = [replace(trial, dataset=None).changed("recipe", **{quantity: value}) for value in chosen]
    else:
        trials = [trial.changed("settings", **{quantity: value}) for value in chosen]
    check_work(trials, runs, limits)
    outcomes = [each.run(runs, share_of(progress, i, len(trials))) for i, each in enumerate(trials)]
    return Sweep(quantity, chosen, outcomes, [_bound(each, runs) for each in trials])


def _bound(trial: Trial, runs: int) -> float | None:
    if trial.settings.init != "zero":
        return None
    bounds = []
    for seed in run_seeds(trial.settings.seed, min(runs, SETS_FOR_BOUND) if trial.fresh else 1).tolist():
        problem = trial.of_seed(seed).problem()
        margin = max_margin(
            problem.X, problem.train.y, x0=trial.settings.x0, unit_rows=trial.settings.unit_rows
        )
        if margin.bound is None:
            return None
        bounds.append(margin.bound)
    return float(np.median(bounds))
