"""The file reader."""

import io
from collections.abc import Iterator

import numpy as np
import pandas as pd

from benchmarks.timing import Result, side_by_side
from pla_lab.data.tables import read_table, select


def _read(job: str, content: bytes, clean: bytes) -> Result:
    job = f"{job}, {len(content) / 1e6:.2g} MB"
    return side_by_side(job, lambda: select(read_table(content)), lambda: pd.read_csv(io.BytesIO(clean)), 6)


def reading(seed: int) -> Iterator[Result]:
    """From a CSV's bytes to a data set, beside a bare `pandas.read_csv` of the clean file."""
    random = np.random.default_rng(seed)
    for rows in (100, 570_000):
        frame = pd.DataFrame(random.normal(size=(rows, 10)).round(5)).add_prefix("x")
        clean = frame.assign(label=random.choice([-1, 1], rows)).to_csv(index=False).encode()
        yield _read(f"{rows:,} × 10", clean, clean)
    lines = clean.splitlines(keepends=True)
    commented = b"# checked, again\n".join(b"".join(lines[at : at + 100]) for at in range(0, rows + 1, 100))
    yield _read("the same with a comment every 100 rows", commented, clean)
