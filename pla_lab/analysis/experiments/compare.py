"""Two settings on the same data and seeds."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from pla_core import InputError
from pla_core.answers import ANSWERS
from pla_core.arrays import Progress
from pla_core.curves import MeanCurves
from pla_core.messages import Message
from pla_core.orders import ORDERS
from pla_lab.analysis.experiments.repetition import Experiment, Outcome, Repetition
from pla_lab.analysis.experiments.settings import ALGORITHMS, ExperimentSettings
from pla_lab.analysis.limits import Limits

RUNS_FOR_CURVE = 50

Contenders = dict[Any, tuple[Message, Repetition]]


@dataclass(frozen=True, eq=False)
class Side:
    name: Message
    outcome: Outcome
    curves: MeanCurves  # over the first runs


def _those_that_apply(repetition: Repetition, named: dict[Any, tuple[Message, dict[str, Any]]]) -> Contenders:
    return {
        key: (name, repetition.changed(**changes))
        for key, (name, changes) in named.items()
        if repetition.takes(**changes)
    }


def _algorithms(repetition: Repetition) -> Contenders:
    """An answer keeps the chosen rule, and a rule ends with its last weights. All take the same order."""
    order, dual = repetition.settings.visiting_order, repetition.settings.answer.dual
    named = {
        name: (
            each.label,
            {"order": order}
            | ({"algorithm": name} if name in ANSWERS else {"algorithm": "pla", "rule": name}),
        )
        for name, each in ALGORITHMS.items()
        if dual or name not in ANSWERS or not ANSWERS[name].dual
    }
    return _those_that_apply(repetition, named)


def _orders(repetition: Repetition) -> Contenders:
    epochs = repetition.settings.epochs  # which some orders would drop
    return _those_that_apply(
        repetition, {name: (each.label, {"order": name, "epochs": epochs}) for name, each in ORDERS.items()}
    )


def _scalings(repetition: Repetition) -> Contenders:
    names = {False: Message("Raw"), True: Message("Standardized")}
    return _those_that_apply(repetition, {on: (name, {"standardize": on}) for on, name in names.items()})


# For each contrast: what can be compared, and the two that the settings ask for.
CONTRASTS: dict[
    str,
    tuple[Callable[[Repetition], Contenders], Callable[[Repetition, ExperimentSettings], tuple[Any, Any]]],
] = {
    "algorithm": (_algorithms, lambda _, asked: (asked.one_algorithm, asked.other_algorithm)),
    "order": (_orders, lambda repetition, asked: (repetition.settings.visiting_order, asked.other_order)),
    "standardize": (_scalings, lambda *_: (False, True)),
}


@dataclass(frozen=True)
class Pairing:
    """The two sides to compare, which always differ. One that cannot be had gives way to the first that can."""

    contenders: Contenders
    one: Any
    others: list[Any]
    other: Any

    @staticmethod
    def of(repetition: Repetition, experiment: ExperimentSettings) -> "Pairing":
        find, ask = CONTRASTS[experiment.contrast]
        contenders, (one, other) = find(repetition), ask(repetition, experiment)
        one = one if one in contenders else next(iter(contenders))
        others = [key for key, (_, each) in contenders.items() if each != contenders[one][1]]
        if not others:
            raise InputError("With these settings there is nothing else to compare with.")
        return Pairing(contenders, one, others, other if other in others else others[0])

    @property
    def sides(self) -> list[tuple[Message, Repetition]]:
        return [self.contenders[self.one], self.contenders[self.other]]


def compare(pairing: Pairing, runs: int, limits: Limits, progress: Progress | None = None) -> list[Side]:
    names, repetitions = zip(*pairing.sides, strict=True)
    curved = min(runs, RUNS_FOR_CURVE)
    experiment = Experiment(repetitions, runs, limits, progress, further=curved)
    return [
        Side(name, outcome, outcome.repetition.mean_curves(curved, limits, experiment.clock.part(curved)))
        for name, outcome in zip(names, experiment.outcomes(), strict=True)
    ]
