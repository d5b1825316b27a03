"""`pla_core` from Python. Each peer's answer is checked against ours before it is timed."""

import warnings
from collections.abc import Iterator
from functools import partial

import numpy as np
from scipy.optimize import linprog
from sklearn.linear_model import Perceptron
from sklearn.metrics.pairwise import rbf_kernel

from benchmarks.timing import Result, side_by_side, with_mean
from pla_core import generate, max_margin, repeat, train
from pla_core.arrays import Floats, Ints

warnings.filterwarnings("ignore", module="sklearn")


def line_data(
    seed: int, rows: int, features: int, noise: float = 0, margin: float = 0.01
) -> tuple[Floats, Floats]:
    """The target passes near the middle, so that both classes are well filled."""
    target = (0.1, *np.random.default_rng(seed).normal(size=features))
    data = generate(
        points=rows, dimension=features, noise=noise, margin=margin, target=target, data_seed=seed
    )
    return data.X, data.y


def _signed(X: Floats, y: Floats) -> Floats:
    return np.column_stack([np.ones(len(X)), X]) * y[:, None]


def _numpy_loop(X: Floats, y: Floats, updates: int) -> tuple[list[Floats], list[int]]:
    """One matrix product for each update, on the memory layout that is fastest for it."""
    signed = np.asfortranarray(_signed(X, y)) if X.shape[1] < 16 else _signed(X, y)
    weights, counts, row = [np.zeros(signed.shape[1])], [], -1
    while True:
        wrong = signed @ weights[-1] <= 0
        counts.append(int(np.count_nonzero(wrong)))
        if counts[-1] == 0 or len(counts) > updates:
            return weights, counts
        after = row + 1 + int(wrong[row + 1 :].argmax()) if row + 1 < len(wrong) else 0
        row = after if wrong[after] else int(wrong.argmax())
        weights.append(weights[-1] + signed[row])


def _whole_run(X: Floats, y: Floats, updates: int) -> tuple[Floats, Ints]:
    run = train(X, y, max_updates=updates)
    return run.weights, run.mistakes


def whole_runs(seed: int) -> list[Result]:
    """Weights and mistake counts for every update, beside a numpy loop with one matrix product an update."""
    results = []
    for rows, features, noise in [
        (10_000, 2, 0),
        (10_000, 2, 0.1),
        (10_000, 4, 0.1),
        (15_000, 7, 0.05),
        (10_000, 20, 0),
        (10_000, 60, 0.1),
        (20_000, 200, 0),
        (50_000, 3, 0),
        (100_000, 2, 0.1),
        (100_000, 5, 0.1),
        (100_000, 20, 0.1),
        (1_000_000, 2, 0),
    ]:
        inputs = *line_data(seed, rows, features, noise, 0.001), 2000
        ours, peer = partial(_whole_run, *inputs), partial(_numpy_loop, *inputs)
        assert ours()[1].tolist() == peer()[1]
        results.append(
            side_by_side(f"{rows:,} × {features}, {'noisy' if noise else 'separable'}", ours, peer)
        )
    return with_mean(results)


def _partial_fit_loop(X: Floats, y: Floats, updates: int) -> list[int]:
    model, wrong, row, counts = Perceptron(), np.arange(len(y)), -1, [len(y)]
    while len(wrong) and len(counts) <= updates:
        row = wrong[np.searchsorted(wrong, row + 1) % len(wrong)]
        model.partial_fit(X[row : row + 1], y[row : row + 1], classes=[-1, 1])
        wrong = np.flatnonzero(y * model.decision_function(X) <= 0)
        counts.append(len(wrong))
    return counts


def small_runs(seed: int) -> Iterator[Result]:
    """The same on 1,000 rows, beside scikit-learn stepped with `partial_fit`."""
    for features, noise in [(2, 0), (2, 0.1), (20, 0)]:
        inputs = *line_data(seed, 1000, features, noise, 0.001), 1000
        ours, peer = partial(_whole_run, *inputs), partial(_partial_fit_loop, *inputs)
        assert ours()[1].tolist() == peer()
        yield side_by_side(f"1,000 × {features}, {'noisy' if noise else 'separable'}", ours, peer)


def _epochs(picks: Ints) -> Ints:
    return np.cumulative_sum(np.diff(picks) <= 0, include_initial=True) + 1


def _training(X: Floats, y: Floats, updates: int, epochs: int, job: str) -> Result:
    ours = partial(train, X, y, max_updates=updates)
    peer = partial(Perceptron(tol=None, shuffle=False, max_iter=epochs).fit, X, y)
    assert np.allclose(train(X, y, max_updates=updates).w, peer().coef_[0])
    return side_by_side(job, ours, peer)


def training(seed: int) -> list[Result]:
    """Training alone on separable data, beside `Perceptron(tol=None, shuffle=False)` for the same epochs."""
    results = []
    for rows, features in [(100, 2), (10_000, 2), (1_000_000, 2), (1000, 20), (100_000, 20), (20_000, 200)]:
        X, y = line_data(seed, rows, features)
        run = train(X, y, max_updates=10**6)
        epochs = int(_epochs(run.picks)[-1]) + 1  # the last pass finds that nothing is left
        results.append(_training(X, y, 10**6, epochs, f"{rows:,} × {features}, {run.updates:,} updates"))
    return with_mean(results)


def noisy_training(seed: int) -> list[Result]:
    """The same with 10% of the labels flipped, where about one row in four is an update."""
    results = []
    for rows, features, epochs in [(1000, 2, 40), (100_000, 2, 1), (10_000, 20, 4), (20_000, 200, 2)]:
        X, y = line_data(seed, rows, features, 0.1)
        updates = int((_epochs(train(X, y, max_updates=rows * epochs).picks) <= epochs).sum())
        results.append(_training(X, y, updates, epochs, f"{rows:,} × {features}, {updates:,} updates"))
    return with_mean(results)


def verdicts(seed: int) -> list[Result]:
    """The separability verdict with w_f, ρ and R, beside SciPy's `linprog`, which gives the verdict alone."""
    results = []
    for rows, features, noise in [
        (20_000, 2, 0),
        (20_000, 2, 0.01),
        (200_000, 2, 0),
        (20_000, 20, 0),
        (20_000, 20, 0.01),
        (20_000, 100, 0),
    ]:
        X, y = line_data(seed, rows, features, noise)
        ours = partial(max_margin, X, y)
        peer = partial(linprog, np.zeros(features + 1), -_signed(X, y), -np.ones(rows), bounds=(None, None))
        assert ours().separable == (peer().status == 0)
        results.append(
            side_by_side(f"{rows:,} × {features}, {'noisy' if noise else 'separable'}", ours, peer)
        )
    return with_mean(results)


def repeats(seed: int) -> Iterator[Result]:
    """2,000 shuffled runs, beside a loop over scikit-learn's `Perceptron` given each run's own epochs."""
    X, y = line_data(seed, 400, 4, margin=0.07)
    rng = np.random.default_rng(seed)
    orders = [rng.permutation(len(y)) for _ in range(2000)]
    epochs = [int(_epochs(train(X[order], y[order]).picks)[-1]) + 1 for order in orders]

    def peer() -> None:
        for order, count in zip(orders, epochs, strict=True):
            Perceptron(tol=None, shuffle=False, max_iter=count).fit(X[order], y[order])

    ours = partial(repeat, X, y, runs=2000, order="shuffled", seed=seed)
    yield side_by_side(f"400 × 4, {ours().updates.mean():.0f} updates a run", ours, peer, budget=8)


def _gram_loop(X: Floats, y: Floats, updates: int) -> list[int]:
    signed_gram = (rbf_kernel(X, gamma=1.0) + 1) * np.outer(y, y)
    margins, picks = np.zeros(len(y)), list[int]()
    while len(picks) < updates and (wrong := margins <= 0).any():
        picks.append(int(wrong.argmax()))
        margins += signed_gram[picks[-1]]
    return picks


def kernels(seed: int) -> Iterator[Result]:
    """An RBF kernel on the circles, beside a numpy loop over scikit-learn's whole Gram matrix."""
    for rows, noise in [(200, 0), (2000, 0.05), (10_000, 0)]:
        data = generate(shape="circles", points=rows, noise=noise, data_seed=seed)
        ours = partial(train, data.X, data.y, algorithm="dual", kernel="rbf", order="first")
        peer = partial(_gram_loop, data.X, data.y, 10_000)
        assert ours().picks.tolist() == peer()
        yield side_by_side(f"{rows:,} × 2, {ours().updates:,} updates", ours, peer)
