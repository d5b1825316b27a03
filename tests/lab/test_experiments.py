from dataclasses import replace

import numpy as np
import pytest
from sklearn.linear_model import Perceptron

from pla_core import GeneratorSettings, InputError, Settings, generate, max_margin, train
from pla_lab.analysis import limits
from pla_lab.analysis.experiments.compare import compare, conventions
from pla_lab.analysis.experiments.repetition import Repetition
from pla_lab.analysis.experiments.settings import SWEEPS, ExperimentSettings
from pla_lab.analysis.experiments.sweep import sweep
from pla_lab.data.dataset import Dataset
from pla_lab.data.preparation import PreparationSettings
from pla_lab.scenes.charts import bin_edges
from tests.oracles import on_paper, plain_loop, sample


def trial_on(name, **settings):
    return Repetition(
        Settings(**settings), PreparationSettings(), Dataset.of_signs(*sample(name), ("a", "b"))
    )


def caltech(points):
    return Repetition(
        Settings(order="random"),
        PreparationSettings(),
        generator=GeneratorSettings(points=points, margin=0),
        fresh=True,
    )


@pytest.mark.parametrize(("points", "updates", "disagreement"), [(10, 9.6, 0.11), (100, 106, 0.013)])
def test_caltechs_experiment(points, updates, disagreement):
    outcome = caltech(points).run(2000)
    # The update counts have a long tail, hence the wide margin.
    assert outcome.repeats.updates.mean() == pytest.approx(updates, rel=0.2)
    assert outcome.disagreement.mean() == pytest.approx(disagreement, rel=0.08)


def test_a_tenth_of_ten_point_samples_hold_one_class():
    single = [len(set(generate(points=10, margin=0, data_seed=seed).y)) == 1 for seed in range(2000)]
    assert np.mean(single) == pytest.approx(0.1, abs=0.025)


def test_disagreement_is_measured_in_the_datas_units():
    recipe = GeneratorSettings(shape="square", points=12, margin=0)
    repetition = Repetition(
        Settings(order="shuffled"), PreparationSettings(standardize=True), generator=recipe
    )
    outcome = repetition.run(30)
    grid = np.stack(np.meshgrid(*[np.linspace(0.001, 0.999, 300)] * 2), axis=-1).reshape(-1, 2)
    lines = repetition.prepared().scaling.lines(outcome.repeats.weights, 1)
    areas = ((lines[:, :1] + lines[:, 1:] @ grid.T > 0) != (grid.sum(axis=1) > 1)).mean(axis=1)
    np.testing.assert_allclose(outcome.disagreement, areas, atol=0.015)


@pytest.mark.parametrize("quantity", SWEEPS)
def test_each_point_of_a_sweep_is_the_run_with_that_value(quantity):
    repetition = replace(caltech(30), settings=Settings(order="random", max_updates=200))
    swept = sweep(repetition, quantity, None, 3, limits.PAGE_REPEATS)
    for value, outcome in zip(SWEEPS[quantity], swept.outcomes, strict=True):
        changed = {quantity: value}
        in_recipe = hasattr(repetition.generator, quantity)
        data = generate(repetition.generator, data_seed=2, **changed if in_recipe else {})
        run = train(data.X, data.y, repetition.settings, seed=2, **{} if in_recipe else changed)
        assert (outcome.repeats.weights[2] == run.result).all()


def test_a_sweep_has_the_bound_where_it_applies():
    repetition = trial_on("data1", order="shuffled")
    swept = sweep(repetition, "x0", (0, 3), 5, limits.PAGE_REPEATS)
    assert swept.bounds[1] == max_margin(*sample("data1"), x0=3).bound
    assert sweep(trial_on("xor", max_updates=9), "rate", (1,), 2, limits.PAGE_REPEATS).bounds == [None]
    with pytest.raises(InputError, match="cannot be swept"):
        sweep(repetition, "noise", None, 5, limits.PAGE_REPEATS)


def test_pla_and_pocket_are_compared_on_the_same_picks():
    pla, pocket = compare(
        trial_on("overlap", order="random", max_updates=60), ExperimentSettings(runs=30), limits.PAGE_REPEATS
    )
    assert (pocket.outcome.repeats.train_error <= pla.outcome.repeats.train_error).all()
    assert (pocket.curve <= pla.curve + 1e-12).all()
    for side in (pla, pocket):
        assert side.curve[-1] == pytest.approx(side.outcome.repeats.train_error.mean())


def test_the_conventions_table_equals_plain_loops():
    rows = conventions(trial_on("and").prepared(), Settings(), limits.PAGE)
    assert len({row.updates for row in rows}) > 2
    for row in rows:
        picks, weights, _ = plain_loop(*sample("and"), order=row.order, zero=row.zero, number=on_paper)
        assert (row.updates, [row.b, *row.w]) == (len(picks), weights[-1].tolist())


def test_what_the_docs_say_of_scikit_learns_defaults():
    X, y = sample("data1")
    options = [{}, {"shuffle": False}, {"shuffle": False, "tol": None}]
    assert [Perceptron(**each).fit(X, y).score(X, y) for each in options] == [0.99, 0.9, 1]


@pytest.mark.parametrize("values", [[5, 5], [0, 0], [1, 2, 300], np.arange(200) / 500, [-1e9, 0.123, 7]])
def test_histogram_bins_hold_every_run(values):
    edges = bin_edges(np.array(values, dtype=float))
    assert len(edges) <= 62
    assert np.histogram(values, edges)[0].sum() == len(values)
