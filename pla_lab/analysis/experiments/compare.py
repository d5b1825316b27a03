"""Two settings on the same data and seeds, and one run under each fixed convention."""

from dataclasses import dataclass, replace
from itertools import product

import numpy as np

from pla_core import InputError, Settings, train
from pla_core.arrays import Floats, Progress
from pla_core.declare import declared
from pla_core.messages import Message
from pla_lab.analysis.experiments.repetition import Outcome, Repetition, check_work, share_of
from pla_lab.analysis.experiments.settings import ExperimentSettings
from pla_lab.analysis.limits import Limits, RepeatLimits
from pla_lab.analysis.report import RunReport
from pla_lab.data.preparation import PreparedData

RUNS_FOR_CURVE = 50


@dataclass(frozen=True, eq=False)
class Side:
    name: Message
    outcome: Outcome
    curve: Floats  # the answer's training error at each step, averaged over the first runs


def _sides(repetition: Repetition, experiment: ExperimentSettings) -> list[tuple[Message, Repetition]]:
    names, order = declared(Settings), repetition.settings.visiting_order
    if experiment.contrast == "algorithm":
        return [
            (
                names["algorithm"].choices[each].label,
                repetition.changed(algorithm=each, order=order),
            )
            for each in ("pla", "pocket")
        ]
    if experiment.contrast == "order":
        return [
            (names["order"].choices[each].label, repetition.changed(order=each))
            for each in (order, experiment.other_order)
        ]
    return [
        (Message("Raw"), repetition.changed(standardize=False)),
        (Message("Standardized"), repetition.changed(standardize=True)),
    ]


def compare(
    repetition: Repetition,
    experiment: ExperimentSettings,
    limits: RepeatLimits,
    progress: Progress | None = None,
) -> list[Side]:
    sides = _sides(repetition, experiment)
    check_work([each for _, each in sides], experiment.runs, limits)
    compared = []
    for i, (name, each) in enumerate(sides):
        outcome = each.run(experiment.runs, share_of(progress, 2 * i, 4))
        compared.append(Side(name, outcome, _mean_curve(outcome, share_of(progress, 2 * i + 1, 4))))
    return compared


def _mean_curve(outcome: Outcome, progress: Progress | None) -> Floats:
    seeds = outcome.repeats.seeds[:RUNS_FOR_CURVE].tolist()
    total = np.zeros(outcome.repeats.updates[: len(seeds)].max() + 1)
    for i, seed in enumerate(seeds):
        if advance := share_of(progress, i, len(seeds)):
            advance(0)
        single = outcome.repetition.of_seed(seed)
        prepared = single.prepared()
        run = train(prepared.X, prepared.train.y, single.settings, progress=advance)
        mistakes = run.answer.mistakes
        total += np.pad(mistakes, (0, len(total) - len(mistakes)), mode="edge") / len(prepared.X)
    return total / len(seeds)


@dataclass(frozen=True)
class Convention:
    order: str
    zero: str
    updates: int
    stop: str
    w: list[float]  # in the data's own units, as is b
    b: float


def conventions(
    prepared: PreparedData, settings: Settings, limits: Limits, progress: Progress | None = None
) -> list[Convention]:
    """The same data under each order that needs no seed, and each zero rule."""
    variants = list(product(("cyclic", "first"), declared(Settings)["zero"].choices))
    rows = []
    for i, (order, zero) in enumerate(variants):
        chosen = replace(settings, order=order, zero=zero)
        report = RunReport(prepared, chosen, limits, progress=share_of(progress, i, len(variants)))
        if report.line is None or not report.linear:
            raise InputError("This table lists weights, which a kernel, a vote and many classes do not have.")
        b, *w = report.line.tolist()
        rows.append(Convention(order, zero, report.run.updates, report.run.stop, w, b))
    return rows
