"""The ways in which a student's program can differ from the given one: conventions, and slips."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from math import log2
from typing import Any

import numpy as np

from pla_core import Settings
from pla_core.arrays import Floats
from pla_core.messages import Message
from pla_core.numerals import plain
from pla_lab.analysis.checking.chance import CHANGE_BITS, number_bits
from pla_lab.text.formatting import short

USUAL_RATES = (0.1, 0.01, 0.5, 1.0, 0.2, 0.05, 2.0, 0.001, 0.02, 0.25, 0.3, 10.0)
RARE_BITS = CHANGE_BITS + 1
# The kinds that decide which rows update, and leave each update as it is.
PICKING_KINDS = frozenset({"order", "zero", "arithmetic", "keep_correcting", "header"})


@dataclass(frozen=True, eq=False)
class Change:
    """One entry. Two of the same `kind` exclude each other."""

    kind: str
    words: Message  # a clause about the student's program
    line: str  # the line of the algorithm under this convention; for a slip, the corrected line
    options: Mapping[str, Any] = field(default_factory=dict)
    applies: Callable[[Settings], bool] = field(default=lambda given: True, kw_only=True)
    # How far it is from the given program: the count that "fewest changes" adds up, and its rarity.
    size: float = field(default=1, kw_only=True)
    bits: float = field(default=CHANGE_BITS, kw_only=True)


@dataclass(frozen=True, eq=False, kw_only=True)
class Slip(Change):
    """Its `kind` is its public name."""

    wrong_line: str
    # What the bias step and the weights' step are multiplied by, given η.
    factors: Callable[[float], tuple[float, float]] = lambda rate: (1, 1)
    labels: Callable[[Floats], Floats] | None = None
    threshold: float | None = None  # it updates while y·score is below this
    rate_only_scales: bool = True  # from a zero start, η only scales its weights
    endless: bool = False  # it never converges, and soon heads in one direction

    def is_harmless(self, rate: float) -> bool:
        return self.factors(rate) == (1, 1) and not (self.labels or self.threshold)


def _zero(rule: str, words: Message, line: str) -> Change:
    return Change("zero", words, line, {"zero": rule}, applies=lambda given: given.threshold is None)


def _order(order: str, words: Message, line: str) -> Change:
    return Change("order", words, line, {"order": order}, applies=lambda given: given.visiting_order != order)


SWAPPED = Change("positive", Message("the other class is +1"), "y = -y")
FLOATS = Change(
    "arithmetic",
    Message("rounding in floats decided a score that is 0 on paper"),
    "0.1 + 0.2 - 0.3 > 0",
    {"arithmetic": "float"},
)
# Settings cannot ask for this one: the core's floats add the bias first.
BIAS_LAST = Change(
    "arithmetic",
    Message("rounding in floats, with b added last, decided a score that is 0 on paper"),
    "score = w @ x + b",
    FLOATS.options,
    bits=CHANGE_BITS + 0.5,
)
HEADER = Change(
    "header",
    Message("row 1 is left out, as happens when a file with no header is read as if it had one"),
    "pd.read_csv(file)  # header=None would keep row 1",
    applies=lambda given: given.row_order is None,
)
NO_BIAS = Change("x0", Message("there is no bias"), "score = w @ x", {"x0": 0.0})

CONVENTIONS = (
    _order("first", Message("it goes back to row 1 after each update"), "w += eta * y * x; break"),
    _order("cyclic", Message("it goes through the rows in their order"), "for x, y in zip(X, Y):"),
    _zero("positive", Message("a score of 0 counts as +1"), "guess = 1 if score >= 0 else -1"),
    _zero("negative", Message("a score of 0 counts as −1"), "guess = 1 if score > 0 else -1"),
    _zero("mistake", Message("a score of 0 is always a mistake"), "if y * score <= 0:"),
    SWAPPED,
    HEADER,
    NO_BIAS,
    Change("x0", Message("the bias input x₀ is −1"), "score = w @ x - w0", {"x0": -1.0}),
    Change("x0", Message("the bias input x₀ is 1"), "score = w @ x + b", {"x0": 1.0}),
    Change(
        "start",
        Message("the weights start as all ones"),
        "w = np.ones(d + 1)",
        {"start": "ones", "init": "zero"},
    ),
    Change(
        "start", Message("the weights start at zero"), "w = np.zeros(d + 1)", {"start": None, "init": "zero"}
    ),
    FLOATS,
    BIAS_LAST,
    Change(
        "keep_correcting",
        Message("it keeps correcting a point until that is right"),
        "while y * (w @ x + b) <= 0:",
        {"keep_correcting": True},
        applies=lambda given: given.update_rule.constant,
        bits=RARE_BITS,
    ),
)


def _has_bias(given: Settings) -> bool:
    return given.x0 != 0


SLIPS = (
    Slip(
        "truncated-score",
        Message("int() stands for the sign, so every score between −1 and 1 counts as a mistake"),
        "if y * (w @ x + b) <= 0:",
        wrong_line="if y * int(w @ x + b) <= 0:",
        threshold=1.0,
        rate_only_scales=False,
        applies=lambda given: given.updates_on_mistakes,
    ),
    Slip(
        "bias-frozen",
        Message("the bias never moves"),
        "w += eta * y * x; b += eta * y",
        wrong_line="w += eta * y * x",
        factors=lambda rate: (0, 1),
        applies=_has_bias,
    ),
    Slip(
        "bias-without-rate",
        Message("the step of the bias leaves out η"),
        "b += eta * y",
        wrong_line="b += y",
        factors=lambda rate: (1 / rate, 1),
        bits=CHANGE_BITS - 1.5,  # it always comes with an η, whose bits are counted too
        rate_only_scales=False,
        applies=_has_bias,
    ),
    Slip(
        "labels-0-1",
        Message("the labels are still 0 and 1, so a row of class 0 never moves the weights"),
        "y = 1 if label == 1 else -1",
        wrong_line="y = label",
        labels=lambda y: np.maximum(y, 0),
        endless=True,
        bits=RARE_BITS,
    ),
    Slip(
        "wrong-sign",
        Message("the update is subtracted, which makes each mistake worse"),
        "w += eta * y * x; b += eta * y",
        wrong_line="w -= eta * y * x; b -= eta * y",
        factors=lambda rate: (-1, -1),
        endless=True,
        bits=RARE_BITS,
    ),
)

# A trace shows its own order. Any one convention that gives the same order says more.
OWN_ORDER = Change("order", Message("it picks its mistakes in an order of its own"), "", size=2.5)

ANSWERS = {
    name: Change("algorithm", words, line, {"algorithm": name})
    for name, words, line in (
        ("pla", Message("it answers with its last weights"), "return w"),
        ("pocket", Message("it answers with the best weights that it met (Pocket)"), "return best_w"),
        (
            "averaged",
            Message("it answers with the mean of the weights after every visit"),
            "return total / visits",
        ),
    )
}


def rate(value: float, given: float) -> Change:
    options, usual = {"rate": value}, CHANGE_BITS + 1
    if value == 2 * given:
        words = Message(
            "each step is 2η = {rate}, as in the rule with (y − ŷ), which is ±2", rate=short(value)
        )
        return Change("step", words, "w += eta * (y - guess) * x", options, bits=usual)
    bits = usual + (log2(1 + USUAL_RATES.index(value)) if value in USUAL_RATES else 2 + number_bits(value))
    return Change(
        "rate", Message("η is {rate}", rate=short(value)), f"eta = {plain(value, 15)}", options, bits=bits
    )


def epochs(count: int) -> Change:
    words = Message("it stops after epoch {count:,}", count=count)
    bits = CHANGE_BITS - 2 + number_bits(count)
    return Change("epochs", words, f"for epoch in range({count}):", {"epochs": count}, bits=bits)


def budget(count: int, *, stated: bool) -> Change:
    """Any step of a run fits some budget, so one that is neither `stated` nor round counts as more than a change."""
    words = Message("it stops after update {count:,}", count=count)
    size = 1 if stated or count % 10 == 0 else 2.25
    bits = CHANGE_BITS + 2 + number_bits(count)
    return Change(
        "max_updates", words, f"while updates < {count}:", {"max_updates": count}, size=size, bits=bits
    )


UNSTOPPED = Change(
    "epochs",
    Message("it goes on until no mistake is left"),
    "while mistakes:",
    {"epochs": None, "max_updates": None},
)
