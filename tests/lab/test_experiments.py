from dataclasses import replace

import numpy as np
import pytest
from scipy.stats import qmc
from sklearn.linear_model import Perceptron

from pla_core import GeneratorSettings, InputError, Settings, generate, max_margin, train
from pla_core.declare import declared
from pla_lab.analysis import limits
from pla_lab.analysis.experiments.compare import Pairing, compare
from pla_lab.analysis.experiments.conventions import conventions
from pla_lab.analysis.experiments.repetition import Repetition
from pla_lab.analysis.experiments.settings import SWEEPS, ExperimentSettings
from pla_lab.analysis.experiments.sweep import sweep
from pla_lab.data.dataset import Dataset
from pla_lab.data.preparation import PreparationSettings
from pla_lab.scenes.charts import bin_edges, histogram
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


@pytest.mark.slow
@pytest.mark.parametrize(("points", "updates", "disagreement"), [(10, 9.6, 0.11), (100, 106, 0.013)])
def test_caltechs_experiment(points, updates, disagreement):
    outcome = caltech(points).run(2000)
    # The update counts have a long tail, hence the wide margin.
    assert outcome.repeats.updates.mean() == pytest.approx(updates, rel=0.2)
    assert outcome.measures["disagreement"].mean() == pytest.approx(disagreement, rel=0.08)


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
    np.testing.assert_allclose(outcome.measures["disagreement"], areas, atol=0.015)


@pytest.mark.parametrize(
    ("options", "exact"),
    [
        ({"margin": 0.2, "x0": 3}, True),
        ({"shape": "square", "standardize": True, "holdout": 0.3}, True),
        ({"dimension": 1, "max_updates": 0, "zero": "negative"}, True),
        ({"target": (0, 1, 0), "start": (0, 2, 0), "margin": 0}, True),
        ({"dimension": 3, "margin": 0.2, "multiply": 4}, False),
        ({"lift": 2}, False),
    ],
)
def test_disagreement_on_fresh_data_is_that_of_each_run_and_its_target(options, exact):
    repetition, rng = caltech(8).changed(**options), np.random.default_rng(0)
    shares = repetition.run(30).measures["disagreement"]
    for seed in (0, 17):
        single = repetition.of_seed(seed)
        prepared, recipe = single.prepared(), single.generator
        run, target = train(prepared.X, prepared.train.y, single.settings), prepared.dataset.target
        X = qmc.Sobol(recipe.features, rng=rng).random(2**16)
        X = X if recipe.shape == "square" else 2 * X - 1
        distances = (target[0] + X @ target[1:]) / np.linalg.norm(target[1:])
        wrong = (run.predict(prepared.scaling(X)) != np.sign(distances))[np.abs(distances) > recipe.margin]
        assert shares[seed] == pytest.approx(wrong.mean(), abs=5e-4 if exact else 0.015)


NEEDED = {
    "separation": {"shape": "blobs"},
    "classes": {"shape": "blobs", "multiclass": True},
    "epochs": {"order": "reshuffled"},
    "patience": {"order": "sampled"},
    "cap": {"rule": "mira"},
    "degree": {"algorithm": "dual", "kernel": "poly"},
    "gamma": {"algorithm": "dual", "kernel": "rbf"},
}


def test_every_numeric_setting_but_the_seeds_can_be_swept():
    settings = declared(GeneratorSettings) | declared(Settings)
    assert {name for name, each in settings.items() if each.kind in (int, float)} - SWEEPS.keys() == {
        "seed",
        "data_seed",
    }


@pytest.mark.parametrize("quantity", sorted(SWEEPS.keys() - {"multiply"}))
def test_each_point_of_a_sweep_is_the_run_with_that_value(quantity):
    repetition = caltech(30).changed(max_updates=60, **NEEDED.get(quantity, {}))
    values = SWEEPS[quantity][1:3]
    for value, outcome in zip(
        values, sweep(repetition, quantity, values, 2, limits.PAGE).outcomes, strict=True
    ):
        changed, in_generator = {quantity: value}, hasattr(repetition.generator, quantity)
        data = generate(repetition.generator, data_seed=1, **changed if in_generator else {})
        run = train(data.X, data.y, repetition.settings, seed=1, **{} if in_generator else changed)
        assert (outcome.repeats.updates[1], outcome.repeats.train_error[1]) == (
            run.updates,
            run.result_mistakes / len(data.y),
        )
        assert outcome.repeats.weights is None or (outcome.repeats.weights[1] == run.answer.weights[-1]).all()


def test_a_sweep_has_the_bound_where_it_applies():
    repetition = trial_on("data1", order="shuffled")
    swept = sweep(repetition, "x0", (0, 3), 5, limits.PAGE)
    assert swept.bounds[1] == max_margin(*sample("data1"), x0=3).bound
    assert sweep(trial_on("xor", max_updates=9), "rate", (1,), 2, limits.PAGE).bounds == [None]
    with pytest.raises(InputError, match="does not apply"):
        sweep(repetition, "noise", None, 5, limits.PAGE)


def compared(repetition, runs, **asked):
    return compare(Pairing.of(repetition, ExperimentSettings(**asked)), runs, limits.PAGE)


def test_pla_and_pocket_are_compared_on_the_same_picks():
    pla, pocket = compared(trial_on("overlap", order="random", max_updates=60), 30)
    assert (pocket.outcome.repeats.train_error <= pla.outcome.repeats.train_error).all()
    assert (pocket.curves.train_error <= pla.curves.train_error + 1e-12).all()
    for side in (pla, pocket):
        assert side.curves.train_error[-1] == pytest.approx(side.outcome.repeats.train_error.mean())


@pytest.mark.parametrize(
    ("own", "asked", "sides"),
    [
        (
            {},
            {"one_algorithm": "voted", "other_algorithm": "mira"},
            [{"algorithm": "voted"}, {"rule": "mira"}],
        ),
        (
            {"rule": "mira"},
            {"other_algorithm": "mira"},
            [{"rule": "mira"}, {"rule": "mira", "algorithm": "pocket"}],
        ),
        ({}, {"contrast": "order", "other_order": "shuffled"}, [{}, {"order": "cyclic"}]),
    ],
)
def test_any_two_algorithms_are_compared_but_never_one_with_itself(own, asked, sides):
    options = {"order": "shuffled", "epochs": 2}
    for side, changes in zip(compared(trial_on("overlap", **options, **own), 2, **asked), sides, strict=True):
        run = train(*sample("overlap"), **options | changes)
        assert side.outcome.repeats.train_error[0] == run.result_mistakes / 120


def test_mean_curves_are_the_means_of_the_single_runs():
    X, y = sample("overlap")
    repetition = replace(
        trial_on("overlap", order="random", max_updates=20), test=Dataset.of_signs(X + 0.3, y)
    )
    curves, runs = (
        repetition.mean_curves(5, limits.PAGE),
        [train(X, y, repetition.settings, seed=seed) for seed in range(5)],
    )
    weights = np.array([run.weights for run in runs])
    said = np.where(weights @ np.column_stack([np.ones(120), X + 0.3]).T >= 0, 1, -1)
    np.testing.assert_allclose(curves.norm, np.linalg.norm(weights, axis=2).mean(axis=0))
    np.testing.assert_allclose(curves.test_error, (said != y).mean(axis=(0, 2)))


def test_the_conventions_table_equals_plain_loops_on_paper_and_in_floats():
    rows = conventions(trial_on("and").prepared(), Settings(rate=0.1), limits.PAGE)
    assert [
        (row.arithmetic, row.updates) for row in rows if (row.order, row.zero) == ("cyclic", "mistake")
    ] == [("exact", 18), ("float", 8)]
    for row in rows:
        number = on_paper if row.arithmetic == "exact" else float
        picks, weights, _ = plain_loop(
            *sample("and"), order=row.order, zero=row.zero, rate=0.1, number=number
        )
        assert (row.updates, [row.b, *row.w]) == (len(picks), pytest.approx(weights[-1].tolist()))


def test_what_the_docs_say_of_scikit_learns_defaults():
    X, y = sample("data1")
    options = [{}, {"shuffle": False}, {"shuffle": False, "tol": None}]
    assert [Perceptron(**each).fit(X, y).score(X, y) for each in options] == [0.99, 0.9, 1]


@pytest.mark.parametrize("values", [[5, 5], [0, 0], [1, 2, 300], np.arange(200) / 500, [-1e9, 0.123, 7]])
def test_histogram_bins_hold_every_run(values):
    edges = bin_edges(np.array(values, dtype=float))
    assert len(edges) <= 62
    assert np.histogram(values, edges)[0].sum() == len(values)


def test_fresh_data_may_lack_a_class():
    blobs = GeneratorSettings(shape="blobs", classes=4, points=4)
    repetition = Repetition(
        Settings(multiclass=True), PreparationSettings(holdout=0.5), generator=blobs, fresh=True
    )
    assert len(repetition.run(30).measures["norm2"]) == 30


@pytest.mark.parametrize("value", [0.0, 70.0])
def test_a_constant_measure_draws_a_narrow_bar(value):
    figure = histogram([("", np.full(50, value))], "")
    (bar,), (low, high) = figure["data"], figure["layout"]["xaxis"]["range"]
    assert bar["x"] == pytest.approx([value])
    assert low < value < high
    assert bar["width"] < (high - low) / 10
