"""Check my answer, beside the loop that a student would write."""

from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy as np

from benchmarks.timing import Result, side_by_side
from pla_core import generate
from pla_core.arrays import Floats
from pla_lab.analysis.checking import check

RUNS = 20
BUDGET = 10_000


def _plain_loop(
    X: Floats, y: Floats, order: Any = slice(None), bias_step: float = 1, rate: float = 1
) -> Floats:
    """(b, w) after each update, until no mistake is left or the usual budget is used up."""
    X, y = X[order], y[order]
    w, b, trace, before = np.zeros(X.shape[1]), 0.0, list[list[float]](), -1
    while before < len(trace):
        before = len(trace)
        for x, label in zip(X, y, strict=True):
            if label * (np.dot(w, x) + b) <= 0:
                w, b = w + rate * label * x, b + bias_step * label
                trace.append([b, *w])
                if len(trace) == BUDGET:
                    return np.array(trace)
    return np.array(trace)


def _many_loops(X: Floats, y: Floats) -> None:
    for _ in range(RUNS):
        _plain_loop(X, y)


def checks(seed: int) -> Iterator[Result]:
    """One check on 1,000 rows, beside 20 runs of a plain loop on them. Each check's verdict is asserted first."""
    rng = np.random.default_rng(seed)
    for features, noise in [(2, 0), (20, 0), (2, 0.1)]:
        target = (0.1, *rng.normal(size=features))
        data = generate(
            points=1000, dimension=features, noise=noise, margin=0.01, target=target, data_seed=seed
        )
        X, y = data.X, data.y
        slipped, shuffled = _plain_loop(X, y, rate=0.1), _plain_loop(X, y, rng.permutation(len(y)))
        answers: dict[str, tuple[bool, dict[str, Any]]] = {
            "right": (True, {"weights": _plain_loop(X, y)[-1].round(4)}),
            "a slip and an unknown η": (True, {"weights": slipped[-1].round(4)}),
            "a trace in its own order": (True, {"trace": shuffled[:1000].round(4)}),
            "a made-up trace": (False, {"trace": rng.normal(size=(100, features + 1)).round(4)}),
            "made-up weights": (False, {"weights": rng.normal(size=features + 1).round(4)}),
            "a shuffled run's weights": (False, {"weights": shuffled[-1].round(4)}),
            "the same with its count": (False, {"weights": shuffled[-1].round(4), "updates": len(shuffled)}),
        }
        for name, (explained, answer) in answers.items():
            ours = partial(check, X, y, **answer)
            found = ours()
            assert found.explained == explained or not (found.explained or found.search_complete), name
            name += " (not found within the limit)" * (found.explained != explained)
            job = f"1,000 × {features}, {'noisy' if noise else 'separable'}: {name}"
            yield side_by_side(job, ours, partial(_many_loops, X, y))
