"""The file reader."""

import io
from collections.abc import Iterator

import numpy as np
import pandas as pd

from benchmarks.timing import Result, side_by_side
from pla_lab.data.tables import read_table, select


def _read(job: str, frame: pd.DataFrame) -> Result:
    content = frame.to_csv(index=False).encode()
    job = f"{job}, {len(content) / 1e6:.2g} MB"
    return side_by_side(job, lambda: select(read_table(content)), lambda: pd.read_csv(io.BytesIO(content)), 6)


def reading(seed: int) -> Iterator[Result]:
    """From a clean CSV's bytes to a data set, beside a bare `pandas.read_csv`."""
    random = np.random.default_rng(seed)
    for rows in (100, 580_000):
        frame = pd.DataFrame(random.normal(size=(rows, 10)).round(5)).add_prefix("x")
        yield _read(f"{rows:,} × 10", frame.assign(label=random.choice([-1, 1], rows)))
