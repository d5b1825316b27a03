"""Whether the data of a run is separable, and the proof's bound as people read it."""

from dataclasses import replace

import numpy as np

from pla_core import LinearRun, Margin
from pla_core.arrays import Progress, unwatched
from pla_core.fast.whole import has_long_decimals
from pla_core.theory.margin import margin_of
from pla_core.training import training_examples
from pla_lab.data.preparation import PreparedData


def separation(prepared: PreparedData, run: LinearRun, progress: Progress = unwatched) -> Margin:
    """The verdict is on the user's own numbers. w_f, ρ and R are in the space that was trained in."""
    settings, y = replace(run.settings, arithmetic="exact"), prepared.train.y
    unscaled = None
    if settings.unit_rows or prepared.scaling.changes_units:
        unscaled = training_examples(prepared.train.X, y, replace(settings, unit_rows=False))
    centred = prepared.preparation.standardize and not settings.x0
    if centred and not settings.space.straight:  # monomials of centred features are not centred monomials
        unscaled, centred = None, False
    # Long decimals are the same rows in either arithmetic, which spares a copy.
    same = run.settings.exact or (settings.space.straight and has_long_decimals(run.points(np.array([-1]))))
    trained = run if same else training_examples(prepared.X, y, settings)
    margin = margin_of(trained, unscaled, centred=centred, progress=progress)
    return replace(margin, separable=True) if margin.separable is None and run.separates else margin


def bound_text(most: float) -> str:
    # A count of updates is whole, but 117 may have come out as 116.99999999999997. ρ is good to 7 digits.
    return f"{int(most * (1 + 1e-9)):,}" if most < 1e7 else f"{most:.3e}"
