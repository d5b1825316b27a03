"""The methods of the courses, each beside the numpy loop that a student would write for the same result."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import numpy as np

from benchmarks.core import line_data
from benchmarks.timing import Result, side_by_side
from pla_core import Settings, draws, generate, repeat, train
from pla_core.arrays import Floats
from pla_lab.analysis.folds import fold_errors
from pla_lab.analysis.limits import COMMAND
from pla_lab.data.dataset import Dataset
from pla_lab.data.preparation import PreparationSettings, prepare

SHAPES = [(200, 2), (2_000, 5), (20_000, 30)]
EPOCHS = 10


def _with_bias(X: Floats) -> Floats:
    return np.column_stack([np.ones(len(X)), X])


def _plain(X: Floats, y: Floats, epochs: int) -> Floats:
    """It stops after a pass with no mistake."""
    w = np.zeros(X.shape[1])
    for _ in range(epochs):
        clean = True
        for x, label in zip(X, y, strict=True):
            if label * np.dot(w, x) <= 0:
                w += label * x
                clean = False
        if clean:
            break
    return w


def _averaged(X: Floats, y: Floats) -> Floats:
    w, total = np.zeros((2, X.shape[1]))
    for _ in range(EPOCHS):
        for x, label in zip(X, y, strict=True):
            if label * np.dot(w, x) <= 0:
                w += label * x
            total += w
    return total / (EPOCHS * len(X))


def _many_classes(X: Floats, y: Floats) -> Floats:
    W, classes = np.zeros((int(y.max()) + 1, X.shape[1])), y.astype(int)
    for _ in range(EPOCHS):
        clean = True
        for x, label in zip(X, classes, strict=True):
            guess = np.argmax(W @ x)
            if guess != label:
                W[label] += x
                W[guess] -= x
                clean = False
        if clean:
            break
    return W


def _ten_folds(X: Floats, y: Floats) -> Floats:
    errors = []
    for block in np.array_split(np.arange(len(y)), 10):
        w = _plain(np.delete(X, block, axis=0), np.delete(y, block), EPOCHS)
        errors.append(np.mean(np.where(X[block] @ w >= 0, 1, -1) != y[block]))
    return np.array(errors)


def _compared(job: str, ours: Callable[[], Floats | None], peer: Callable[[], Floats]) -> Result:
    assert np.allclose(np.asarray(ours()), peer())
    return side_by_side(job, ours, peer)


def _two_class_sets(seed: int) -> Iterator[tuple[str, Floats, Floats]]:
    for noise in (0, 0.1):
        for rows, features in SHAPES:
            name = f"{rows:,} × {features}, {'noisy' if noise else 'separable'}"
            yield name, *line_data(seed, rows, features, noise, margin=0.05)


def _result(X: Floats, y: Floats, **options: Any) -> Floats:
    return train(X, y, epochs=EPOCHS, **options).result


def averaged(seed: int) -> Iterator[Result]:
    """The averaged perceptron for 10 epochs. Noisy data has 10% of its labels changed."""
    for name, X, y in _two_class_sets(seed):
        yield _compared(
            name, partial(_result, X, y, algorithm="averaged"), partial(_averaged, _with_bias(X), y)
        )


def many_classes(seed: int) -> Iterator[Result]:
    """Blobs of 3 to 10 classes, for up to 10 epochs."""
    for noise in (0, 0.1):
        for (rows, features), classes in zip(SHAPES, (3, 5, 10), strict=True):
            blobs = {
                "shape": "blobs",
                "classes": classes,
                "separation": 10,
                "noise": noise,
                "data_seed": seed,
            }
            data = generate(None, points=rows, dimension=features, **blobs)
            name = f"{rows:,} × {features}, {classes} classes, {'noisy' if noise else 'separable'}"
            ours = partial(_result, data.X, data.y, multiclass=True)
            yield _compared(name, ours, partial(_many_classes, _with_bias(data.X), data.y))


def ten_folds(seed: int) -> Iterator[Result]:
    """Ten-fold cross-validation, for up to 10 epochs in each fold."""
    for name, X, y in _two_class_sets(seed):
        prepared = prepare(Dataset.of_signs(X, y), PreparationSettings(folds=10))
        ours = partial(fold_errors, prepared, Settings(order="given", epochs=EPOCHS), COMMAND)
        yield _compared(name, ours, partial(_ten_folds, _with_bias(X), y))


def _repeated(X: Floats, y: Floats, algorithm: str) -> Floats | None:
    return repeat(X, y, runs=1000, order="shuffled", epochs=EPOCHS, algorithm=algorithm).weights


def _one_by_one(loop: Callable[[Floats, Floats], Floats], X: Floats, y: Floats) -> Floats:
    orders = draws.permutations(draws.streams(np.arange(1000), draws.ORDER), len(y))
    return np.array([loop(X[order], y[order]) for order in orders])


def thousand_runs(seed: int) -> Iterator[Result]:
    """1,000 shuffled runs of up to 10 epochs."""
    loops: dict[str, Callable[[Floats, Floats], Floats]] = {
        "pla": partial(_plain, epochs=EPOCHS),
        "averaged": _averaged,
    }
    for rows, features, noise, algorithm in [
        (100, 2, 0, "pla"),
        (400, 10, 0, "pla"),
        (100, 2, 0.1, "pla"),
        (200, 5, 0, "averaged"),
    ]:
        X, y = line_data(seed, rows, features, noise, margin=0.05)
        name = f"{rows:,} × {features}, {'noisy' if noise else 'separable'}, {algorithm}"
        peer = partial(_one_by_one, loops[algorithm], _with_bias(X), y)
        yield _compared(name, partial(_repeated, X, y, algorithm), peer)
