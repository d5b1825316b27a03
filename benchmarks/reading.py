"""Bytes to a Dataset, against a bare `pandas.read_csv` of the same bytes."""

import io
import timeit
from collections.abc import Iterator

import numpy as np
import pandas as pd

from pla_lab.tables import read_table, select


def measure() -> Iterator[tuple[str, str, float, float]]:
    """For each job: its name, the peer's name, our seconds and the peer's."""
    for job, rows in (("Read a clean 50 MB CSV", 580_000), ("Read a 100-row CSV", 100)):
        yield job, "pandas.read_csv", *_best_times(_clean_csv(rows))


def _clean_csv(rows: int) -> bytes:
    random = np.random.default_rng(0)
    frame = pd.DataFrame(random.normal(size=(rows, 10)).round(5)).add_prefix("x")
    return frame.assign(label=random.choice([-1, 1], rows)).to_csv(index=False).encode()


def _best_times(content: bytes) -> tuple[float, float]:
    # In turns, so that a busy moment on the machine slows both.
    turns = [
        (
            timeit.timeit(lambda: select(read_table(content)), number=1),
            timeit.timeit(lambda: pd.read_csv(io.BytesIO(content)), number=1),
        )
        for _ in range(7)
    ]
    return min(ours for ours, _ in turns), min(peer for _, peer in turns)


if __name__ == "__main__":
    for job, peer, ours, theirs in measure():
        print(f"{job}: {ours:.4f} s, {peer} {theirs:.4f} s, ratio {ours / theirs:.2f}")
