"""The command line, as whole processes."""

import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np

from benchmarks.files import csv_bytes
from benchmarks.timing import Result, seconds, side_by_side
from pla_core import generate, train

SCRIPT = Path(__file__).parent / "peers" / "script.py"
OURS = """
import os, sys
from pla_lab.commands.main import main
from benchmarks.memory import peak_megabytes
assert main() == 0
print(peak_megabytes(os.getpid()))
"""


def _run(*words: object) -> str:
    return subprocess.run(
        [sys.executable, *map(str, words)], check=True, capture_output=True, text=True
    ).stdout


def commands(seed: int) -> Iterator[Result]:
    """`pla-lab`, which also gives the verdict, beside a pandas and scikit-learn script for the same epochs."""
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder) / "data.csv"
        for rows, features, runs in ((100, 2, 1), (1_000_000, 2, 1), (100_000, 20, 1), (400, 4, 2000)):
            data = generate(points=rows, dimension=features, data_seed=seed)
            file.write_bytes(csv_bytes(data))
            epochs = int((np.diff(train(data.X, data.y).picks) <= 0).sum()) + 2
            words = ["fit", file] if runs == 1 else ["repeat", file, "--runs", runs, "--order", "shuffled"]
            ours, peer = partial(_run, "-c", OURS, *words), partial(_run, SCRIPT, file, runs, epochs)
            yield side_by_side(f"{words[0]}, {rows:,} × {features}", ours, peer, budget=8)


def scale(seed: int) -> Iterator[Result]:
    """Time and peak memory of `pla-lab` on noisy data, as the job grows tenfold."""
    jobs = [
        "fit --algorithm pocket --points 100000",
        "fit --algorithm pocket --points 1000000",
        "fit --algorithm dual --points 10000",
        "fit --algorithm dual --points 100000",
        "fit --points 200 --dimension 60 --max-updates 300000",
        "fit --points 200 --dimension 60 --max-updates 3000000",
        "repeat --points 100 --max-updates 100 --algorithm pocket --runs 10000",
        "repeat --points 100 --max-updates 100 --algorithm pocket --runs 100000",
        "repeat --points 100 --max-updates 100 --fresh --runs 200",
        "repeat --points 100 --max-updates 100 --fresh --runs 2000",
    ]
    for job in jobs:
        start = time.perf_counter()
        peak = float(_run("-c", OURS, *job.split(), "--noise", 0.3, "--data-seed", seed).split()[-1])
        yield Result(f"`{job}`", f"{seconds(time.perf_counter() - start)}, {peak:.0f} MB")
