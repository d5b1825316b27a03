"""What came of an experiment, as CSV."""

from collections.abc import Sequence

import numpy as np

from pla_core.curves import MeanCurves
from pla_lab.analysis.experiments.repetition import Outcome
from pla_lab.data.tables import columns_csv

Named = Sequence[tuple[str, Outcome]]


def runs_csv(outcomes: Named) -> bytes:
    """One row for each run, with the columns that every setting has."""
    parts = [each.columns() for _, each in outcomes]
    names = {"setting": [name for name, each in outcomes for _ in each.repeats.seeds]}
    shared = [column for column in parts[0] if all(column in part for part in parts)]
    joined = {column: np.concatenate([part[column] for part in parts]) for column in shared}
    return columns_csv((names if len(outcomes) > 1 else {}) | joined)


def curves_csv(curves: MeanCurves) -> bytes:
    columns = {name: values for name, values in vars(curves).items() if values is not None}
    return columns_csv({"update": np.arange(len(curves.train_error)), **columns})
