"""The settings of the Experiments page."""

from dataclasses import dataclass, field, replace

from pla_core import GeneratorSettings, Settings
from pla_core.declare import Choice, Declared, declare, declared
from pla_core.messages import Message
from pla_core.repeats import RUNS

MEASURES = {
    "updates": Choice(Message("Updates")),
    "train_error": Choice(Message("Training error")),
    "test_error": Choice(Message("Test error")),
    "last_test_error": Choice(Message("Test error of the last weights")),
    "w0": Choice(Message("w₀")),
    "norm2": Choice(Message("‖w‖²")),
    "disagreement": Choice(Message("Disagreement P[f ≠ g]")),
}

# What can be swept, with the values that it takes unless others are given.
SWEEPS: dict[str, tuple[float, ...]] = {
    "margin": (0.01, 0.02, 0.05, 0.1, 0.2),
    "points": (10, 30, 100, 300, 1000),
    "dimension": (2, 4, 8, 16, 32),
    "noise": (0, 0.02, 0.05, 0.1, 0.2),
    "rate": (0.01, 0.1, 1, 10, 100),
    "x0": (0.3, 1, 3, 10, 30),
    "max_updates": (10, 30, 100, 300, 1000),
}
SWEPT = {name: (declared(Settings) | declared(GeneratorSettings))[name] for name in SWEEPS}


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
            "conventions": Choice(Message("Why does my answer differ?")),
        },
    )
    runs: int = field(default=RUNS.default, metadata={"setting": replace(RUNS, step=100)})
    experiment_seed: int = field(
        default=0,
        metadata={
            "setting": replace(declared(Settings)["seed"], help=Message("Fixes the seed of every run."))
        },
    )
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
        Message("For Pocket, the weights and errors are the pocket's."),
        choices=MEASURES,
    )
    quantity: str = declare(
        str,
        "x0",
        Message("Sweep over"),
        Message("Margin, points, features and noise need generated data."),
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
            "algorithm": Choice(Message("PLA against Pocket")),
            "standardize": Choice(Message("Raw against standardized")),
            "order": Choice(Message("One order against another")),
        },
    )
    other_order: str = field(
        default="random",
        metadata={
            "setting": replace(declared(Settings)["order"], default="random", label=Message("Other order"))
        },
    )
