"""The perceptron in numpy. Start at `perceptron.py`, which holds the loop."""

from pla_core.curves import mean_curves
from pla_core.generators import GeneratorSettings, generate
from pla_core.kernel_run import KernelRun
from pla_core.messages import InputError
from pla_core.multiclass import MulticlassRun
from pla_core.repeats import repeat
from pla_core.run import Run
from pla_core.settings import Settings
from pla_core.theory.margin import Margin, max_margin
from pla_core.training import train
from pla_core.trials import Repeats
from pla_core.two_classes import LinearRun

__all__ = [
    "GeneratorSettings",
    "InputError",
    "KernelRun",
    "LinearRun",
    "Margin",
    "MulticlassRun",
    "Repeats",
    "Run",
    "Settings",
    "generate",
    "max_margin",
    "mean_curves",
    "repeat",
    "train",
]
