"""A thousand runs, as the homework of several courses asks for them. Peers must agree with ours on the mean."""

from collections.abc import Callable, Iterator
from functools import partial

import numpy as np
from scipy.sparse import csr_matrix
from sklearn.linear_model import Perceptron
from sklearn.metrics.pairwise import rbf_kernel

from benchmarks.core import line_data
from benchmarks.timing import Result, side_by_side
from pla_core import GeneratorSettings, Settings, draws, generate, repeat, train
from pla_core.arrays import Floats, Ints
from pla_lab.analysis.experiments.fresh import UNSEEN_POINTS
from pla_lab.analysis.experiments.repetition import Repetition
from pla_lab.data.dataset import Dataset
from pla_lab.data.preparation import PreparationSettings

RUNS = 1000
BUDGET = 10_000

Loop = Callable[[Floats, Floats, np.random.Generator], Floats]


def _random_mistake(X: Floats, y: Floats, rng: np.random.Generator) -> Floats:
    w = np.zeros(X.shape[1])
    for _ in range(BUDGET):
        wrong = np.flatnonzero(np.sign(X @ w) != y)
        if len(wrong) == 0:
            break
        row = rng.choice(wrong)
        w += y[row] * X[row]
    return w


def _row_after_row(X: Floats, y: Floats, rng: np.random.Generator) -> Floats:
    w, updates, before = np.zeros(X.shape[1]), 0, -1
    while before < updates < BUDGET:
        before = updates
        for x, label in zip(X, y, strict=True):
            if label * np.dot(w, x) <= 0:
                w += label * x
                updates += 1
    return w


def _fresh_loop(loop: Loop, rows: int, features: int, seed: int) -> float:
    """The mean of P[f ≠ g], with targets that are drawn as the generator draws them."""
    rng, errors = np.random.default_rng(seed), []
    for _ in range(RUNS):
        if features == 2:
            through, other = rng.uniform(-1, 1, (2, 2))
            normal = np.array([other[1] - through[1], through[0] - other[0]])
        else:
            through, normal = rng.uniform(-0.5, 0.5, features), rng.standard_normal(features)
        target = np.append(-normal @ through, normal)
        X, new = (
            np.column_stack([np.ones(n), rng.uniform(-1, 1, (n, features))]) for n in (rows, UNSEEN_POINTS)
        )
        w = loop(X, np.sign(X @ target), rng)
        errors.append(np.mean(np.sign(new @ w) != np.sign(new @ target)))
    return float(np.mean(errors))


def fresh_runs(seed: int) -> Iterator[Result]:
    """1,000 runs on new data with their P[f ≠ g], beside a student's loop that estimates it on 10,000 points."""
    for rows, features, order, loop in [
        (10, 2, "random", _random_mistake),
        (100, 2, "random", _random_mistake),
        (100, 2, "cyclic", _row_after_row),
        (100, 10, "random", _random_mistake),
        (500, 2, "random", _random_mistake),
    ]:
        generator = GeneratorSettings(points=rows, dimension=features, margin=0)
        repetition = Repetition(
            Settings(order=order, seed=seed), PreparationSettings(), generator=generator, fresh=True
        )
        ours, peer = partial(repetition.run, RUNS), partial(_fresh_loop, loop, rows, features, seed)
        assert np.isclose(ours().measures["disagreement"].mean(), peer(), rtol=0.2)
        yield side_by_side(f"{rows:,} × {features}, {order}", ours, peer)


def _shuffles(rows: int) -> Ints:
    return draws.permutations(draws.streams(np.arange(RUNS), draws.ORDER), rows)


def _dual_loop(gram: Floats, y: Floats) -> list[int]:
    """Li Hang's algorithm 2.2, with the Gram matrix made once for all runs."""
    counts = []
    for order in _shuffles(len(y)).tolist():
        alpha_y, b, updates, before = np.zeros(len(y)), 0.0, 0, -1
        while updates > before:
            before = updates
            for row in order:
                if y[row] * (np.dot(alpha_y, gram[row]) + b) <= 0:
                    alpha_y[row] += y[row]
                    b += y[row]
                    updates += 1
        counts.append(updates)
    return counts


def dual_runs(seed: int) -> Iterator[Result]:
    """1,000 shuffled runs in the dual form, beside a student's numpy loop over the Gram matrix."""
    circles = [generate(shape="circles", points=rows, data_seed=seed) for rows in (100, 500)]
    for kernel, X, y in [
        ("linear", *line_data(seed, 100, 2, margin=0.05)),
        ("linear", *line_data(seed, 400, 10, margin=0.1)),
        *(("rbf", data.X, data.y) for data in circles),
    ]:
        ours = partial(repeat, X, y, runs=RUNS, algorithm="dual", kernel=kernel, order="shuffled")
        peer = partial(_dual_loop, rbf_kernel(X, gamma=1.0) if kernel == "rbf" else X @ X.T, y)
        assert ours().updates.tolist() == peer()
        yield side_by_side(f"{len(X):,} × {X.shape[1]}, {kernel}", ours, peer)


def word_counts(seed: int, rows: int = 200, words: int = 47_000) -> tuple[Floats, Floats]:
    """Like news stories: about 75 words each, the common ones far more often, in rows of length 1."""
    rng, X = np.random.default_rng(seed), np.zeros((rows, words))
    shares = rng.permutation(1 / np.arange(10, words + 10))
    for row, length in zip(X, rng.lognormal(4.2, 0.6, rows).astype(int) + 1, strict=True):
        row[rng.choice(words, length, p=shares / shares.sum())] = rng.lognormal(0, 0.5, length)
    X = np.round(X / np.linalg.norm(X, axis=1, keepdims=True), 7)
    return X, np.where(X @ rng.normal(size=words) > 0, 1.0, -1.0)


def sparse_runs(seed: int) -> Iterator[Result]:
    """1,000 shuffled runs on word counts, beside scikit-learn on the sparse matrix for as many epochs."""
    X, y = word_counts(seed)
    matrix, stored, orders = csr_matrix(X), X[:, X.any(axis=0)], _shuffles(len(y))
    # On a sparse matrix scikit-learn moves its intercept by another rule, so neither side has one.
    ours = partial(repeat, runs=RUNS, order="shuffled", x0=0)
    some = [train(stored, y, order="shuffled", x0=0, seed=run) for run in range(20)]
    epochs = int(np.median([run.visit_count / len(y) for run in some]))

    def peer(runs: int = RUNS, passes: int = epochs) -> list[float]:
        model = Perceptron(tol=None, shuffle=False, max_iter=passes, fit_intercept=False)
        return [np.square(model.fit(matrix[order], y[order]).coef_).sum() for order in orders[:runs]]

    assert np.allclose(np.asarray(ours(X, y).norm2)[:20], peer(20, 100))
    yield side_by_side("200 × 47,000, as a dense array", partial(ours, X, y), peer, budget=6)
    read = Repetition(Settings(order="shuffled", x0=0), PreparationSettings(), Dataset.of_signs(stored, y))
    yield side_by_side("the same, as read from a sparse file", partial(read.run, RUNS), peer, budget=6)
