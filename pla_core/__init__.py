"""The perceptron in numpy. The update rule is in `perceptron.py`, and the loop in `training.py`."""

from pla_core.generators import GeneratorSettings, generate
from pla_core.messages import InputError
from pla_core.repeats import Repeats, repeat
from pla_core.run import Run
from pla_core.settings import Settings
from pla_core.theory.margin import Margin, max_margin
from pla_core.training import train

__all__ = [
    "GeneratorSettings",
    "InputError",
    "Margin",
    "Repeats",
    "Run",
    "Settings",
    "generate",
    "max_margin",
    "repeat",
    "train",
]
