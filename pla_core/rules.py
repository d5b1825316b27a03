"""The rules: which visits update, and by what step. Every update is w̃ ← w̃ + step·y·x̃."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Protocol

import numpy as np

from pla_core.declare import Choice
from pla_core.messages import Message


class Visit(Protocol):
    """What a step may depend on. When many runs advance together, the last two are arrays."""

    rate: float  # η
    cap: float  # C, which is ∞ unless it is set

    @property
    def margin(self) -> Any:
        """y·s, where s is the row's score."""

    @property
    def length2(self) -> Any:
        """‖x̃‖²"""


@dataclass(frozen=True, kw_only=True)
class Rule(Choice):
    """A sentence may name {row}, {x}, {label}, {score}, {margin}, {length2}, {rate}, {cap}, {threshold},
    {size} (the step), {change} (as in "− 0.5·x"), and the new {w} and {b}.
    """

    step: Callable[[Visit], Any]
    sentence: Message
    threshold_sentence: Message | None = None  # where a threshold needs other words
    heading: Message | None = None  # of the column of steps in a table, if they vary
    reads: tuple[str, ...] = ("rate",)  # which of the settings "rate" and "cap" it uses
    every_visit: bool = False  # without a threshold, it updates on right answers too
    constant: bool = False  # the step is always η, so sums stay whole numbers and the proof applies


RULES = {
    "perceptron": Rule(
        Message("Perceptron"),
        help=Message("On a mistake, add η·y·x."),
        step=lambda visit: visit.rate,
        constant=True,
        sentence=Message("Row {row} {x} is {label} but scored {score}, so w ← w {change} = {w}, b ← {b}."),
        threshold_sentence=Message(
            "Row {row} {x} is {label} with y·score = {margin} ≤ {threshold}, so w ← w {change} = {w}, b ← {b}."
        ),
    ),
    "mira": Rule(
        Message("MIRA"),
        help=Message("On a mistake, take the smallest step that makes y·score equal 1."),
        step=lambda visit: np.minimum(visit.cap, (1 - visit.margin) / visit.length2),
        reads=("cap",),
        heading=Message("step"),
        sentence=Message(
            "Row {row} {x} has y·score = {margin}, so the step is min({cap}, (1 − {margin}) / {length2}) = {size}: "
            "w ← w {change} = {w}, b ← {b}."
        ),
    ),
    "adaline": Rule(
        Message("Adaline"),
        help=Message("On every visit, add η·(y − score)·x."),
        step=lambda visit: visit.rate * (1 - visit.margin),  # times y, that is η·(y − s)
        every_visit=True,
        heading=Message("step"),
        sentence=Message(
            "Row {row} {x} is {label} and scored {score}, so w ← w + {rate}·({label} − {score})·x = {w}, b ← {b}."
        ),
    ),
}
