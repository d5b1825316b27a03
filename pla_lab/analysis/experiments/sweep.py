"""Repeat the same training at each of several values of one setting."""

from dataclasses import dataclass

import numpy as np

from pla_core import GeneratorSettings, InputError, max_margin
from pla_core.arrays import Progress
from pla_core.declare import declared
from pla_core.repeats import run_seeds
from pla_core.shapes import SHAPES
from pla_lab.analysis.experiments.repetition import Outcome, Repetition, check_work, share_of
from pla_lab.analysis.experiments.settings import SWEEPS, SWEPT
from pla_lab.analysis.limits import RepeatLimits

MOST_VALUES = 20
SETS_FOR_BOUND = 25


@dataclass(frozen=True, eq=False)
class Sweep:
    quantity: str
    values: list[float]
    outcomes: list[Outcome]
    bounds: list[float | None]  # R²/ρ²; with fresh data, the median over the first runs' sets


def can_sweep(repetition: Repetition, quantity: str) -> bool:
    if quantity not in declared(GeneratorSettings):
        return True
    return repetition.generator is not None and quantity in (
        "points",
        "noise",
        *SHAPES[repetition.generator.shape].reads,
    )


def sweep(
    repetition: Repetition,
    quantity: str,
    values: tuple[float, ...] | None,
    runs: int,
    limits: RepeatLimits,
    progress: Progress | None = None,
) -> Sweep:
    if not can_sweep(repetition, quantity):
        raise InputError("{quantity} cannot be swept on this data.", quantity=SWEPT[quantity].label)
    chosen = sorted(set(values or SWEEPS[quantity]))
    if len(chosen) > MOST_VALUES:
        raise InputError("The limit is {limit} values in a sweep.", limit=MOST_VALUES)
    repetitions = [repetition.changed(**{quantity: value}) for value in chosen]
    check_work(repetitions, runs, limits)
    outcomes = [each.run(runs, share_of(progress, i, len(repetitions))) for i, each in enumerate(repetitions)]
    return Sweep(quantity, chosen, outcomes, [_bound(each, runs) for each in repetitions])


def _bound(repetition: Repetition, runs: int) -> float | None:
    if repetition.settings.init != "zero":
        return None
    bounds = []
    for seed in run_seeds(
        repetition.settings.seed, min(runs, SETS_FOR_BOUND) if repetition.fresh else 1
    ).tolist():
        prepared = repetition.of_seed(seed).prepared()
        margin = max_margin(
            prepared.X, prepared.train.y, x0=repetition.settings.x0, unit_rows=repetition.settings.unit_rows
        )
        if margin.bound is None:
            return None
        bounds.append(margin.bound)
    return float(np.median(bounds))
