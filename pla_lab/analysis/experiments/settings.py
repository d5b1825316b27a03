"""The settings of the Experiments page."""

from dataclasses import dataclass, field, replace
from typing import Any

from pla_core import GeneratorSettings, Settings
from pla_core.answers import ANSWERS
from pla_core.declare import ALWAYS, Choice, Declared, EntriesHelp, Setting, declare, declared
from pla_core.messages import Message
from pla_core.repeats import RUNS
from pla_core.rules import RULES
from pla_lab.data.preparation import PreparationSettings

MEASURES = {
    "updates": Choice(Message("Updates")),
    "train_error": Choice(Message("Training error")),
    "test_error": Choice(Message("Test error")),
    "last_test_error": Choice(Message("Test error of the last weights")),
    "w0": Choice(Message("w₀")),
    "norm2": Choice(Message("‖w‖²")),
    "disagreement": Choice(Message("Disagreement P[f ≠ g]")),
}


@dataclass(frozen=True)
class Curve(Choice):
    measure: str  # the entry of `MEASURES` that it follows from update to update
    is_share: bool = True


# By their names in `MeanCurves`.
CURVES = {
    "train_error": Curve(Message("Mean training error"), "train_error"),
    "test_error": Curve(Message("Mean test error"), "test_error"),
    "norm": Curve(Message("Mean ‖w‖"), "norm2", is_share=False),
}

_SETTINGS = declared(GeneratorSettings) | declared(Settings) | declared(PreparationSettings)

# What can be swept, with the values that it takes unless others are given.
SWEEPS: dict[str, tuple[float, ...]] = {
    "margin": (0.01, 0.02, 0.05, 0.1, 0.2),
    "separation": (1, 2, 3, 4, 5),
    "points": (10, 30, 100, 300, 1000),
    "dimension": (2, 4, 8, 16, 32),
    "classes": (2, 3, 4, 6, 8),
    "noise": (0, 0.02, 0.05, 0.1, 0.2),
    "rate": (0.01, 0.1, 1, 10, 100),
    "x0": (0.3, 1, 3, 10, 30),
    "max_updates": (10, 30, 100, 300, 1000),
    "epochs": (1, 2, 5, 10, 20),
    "patience": (10, 30, 100, 300, 1000),
    "threshold": (0, 0.5, 1, 2, 5),
    "cap": (0.001, 0.01, 0.1, 1, 10),
    "lift": (1, 2, 3, 4),
    "degree": (1, 2, 3, 4),
    "gamma": (0.1, 0.3, 1, 3, 10),
    "multiply": (0.01, 0.1, 1, 10, 100),
}
SWEPT = {name: _SETTINGS[name] for name in SWEEPS}

# What can be compared: each answer, and each rule other than the usual one.
ALGORITHMS: dict[str, Choice] = {
    **ANSWERS,
    **{name: rule for name, rule in RULES.items() if name != Settings.rule},
}
_ALGORITHM = replace(_SETTINGS["algorithm"], choices=ALGORITHMS, help=EntriesHelp(ALGORITHMS))


def _like(setting: Setting, **changes: Any) -> Any:
    """A field that takes the values of another setting."""
    setting = replace(setting, when=ALWAYS, section="", **changes)
    return field(default=setting.default, metadata={"setting": setting})


@dataclass(frozen=True, kw_only=True)
class ExperimentSettings(Declared):
    experiment: str = declare(
        str,
        "repeat",
        Message("Experiment"),
        Message("Every experiment starts from the data and settings in the sidebar."),
        choices={
            "repeat": Choice(Message("Repeat")),
            "sweep": Choice(Message("Sweep")),
            "compare": Choice(Message("Compare")),
            "curves": Choice(Message("Mean curves")),
            "folds": Choice(Message("Cross-validation")),
        },
    )
    runs: int = _like(RUNS, step=100)
    experiment_seed: int = _like(_SETTINGS["seed"], help=Message("Fixes the seed of every run."))
    fresh: bool = declare(
        bool,
        False,
        Message("Fresh data for each run"),
        Message("Generate new points, and a new random target, for every run."),
    )
    measure: str = declare(
        str,
        "updates",
        Message("Show"),
        Message("The weights and errors are the answer's: for Pocket, the pocket's."),
        choices=MEASURES,
    )
    quantity: str = declare(
        str,
        "x0",
        Message("Sweep over"),
        Message("The setting that takes each of the values in turn."),
        choices={name: Choice(setting.label) for name, setting in SWEPT.items()},
    )
    values: tuple[float, ...] | None = declare(
        tuple, None, Message("Values"), Message("Up to 20 numbers, with commas between."), low=-1e9, high=1e9
    )
    contrast: str = declare(
        str,
        "algorithm",
        Message("Compare"),
        Message("Both sides get the same data and the same seeds."),
        choices={
            "algorithm": Choice(Message("One algorithm against another")),
            "standardize": Choice(Message("Raw against standardized")),
            "order": Choice(Message("One order against another")),
        },
    )
    one_algorithm: str = _like(_ALGORITHM)
    other_algorithm: str = _like(_ALGORITHM, default="pocket", label=Message("Other algorithm"))
    other_order: str = _like(_SETTINGS["order"], default="random", label=Message("Other order"), unset=None)
