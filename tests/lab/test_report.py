"""What the report, the verdict and the iteration table say about each kind of run."""

import io
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from sklearn.linear_model import Perceptron
from sklearn.model_selection import KFold, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures, StandardScaler

from pla_core import InputError, Settings, generate, train
from pla_lab.analysis import separation
from pla_lab.analysis.folds import blocks
from pla_lab.analysis.limits import PAGE
from pla_lab.analysis.report import RunReport
from pla_lab.analysis.training import PastLimitError
from pla_lab.analysis.verdict import refusal, verdict
from pla_lab.data.dataset import Dataset
from pla_lab.data.preparation import PreparationSettings, prepare
from pla_lab.exports.iterations import iteration_csv
from tests.oracles import LI_HANG, XOR, sample


def report_on(data, preparation=None, **settings):
    dataset = data if isinstance(data, Dataset) else Dataset.of_signs(*map(np.array, data))
    return RunReport(prepare(dataset, PreparationSettings(**preparation or {})), Settings(**settings), PAGE)


def said(report):
    return "; ".join(map(str, verdict(report).parts))


def table_of(report):
    return pd.read_csv(io.BytesIO(iteration_csv(report)))


@pytest.mark.parametrize(
    ("data", "settings", "words"),
    [
        (LI_HANG, {}, "Separable; converges in 7 updates; bound 117"),
        (LI_HANG, {"epochs": 1}, "Separable; Stopped after 1 epoch, at update 2; mistakes left: 1"),
        (LI_HANG, {"rule": "adaline", "rate": 0.01, "max_updates": 3}, "The budget ran out at update 3; mis"),
        (XOR, {"lift": 2}, "Separable with these polynomial features; converges in 29 updates; bound"),
        (
            XOR,
            {"algorithm": "averaged", "epochs": 2},
            "Not separable; Stopped after 2 epochs, at update 8; mis",
        ),
        (LI_HANG, {"multiclass": True}, "Every class is told apart; converges in"),
    ],
)
def test_verdicts(data, settings, words):
    assert said(report_on(data, **settings)).startswith(words)


@pytest.mark.parametrize("settings", [{"rule": "mira"}, {"threshold": 1}, {"multiclass": True}])
def test_no_bound_is_given_for_rules_that_the_proof_does_not_cover(settings):
    report = report_on(LI_HANG, **settings)
    assert (report.run.stop, report.bound, "bound" in said(report)) == ("converged", None, False)


def test_a_typed_start_changes_the_bound():
    report = report_on(LI_HANG, start=(50, -40, -40))
    assert report.run.updates <= report.bound
    assert report.bound > 117
    assert report.bound_text() == f"{int(report.bound):,}"


@pytest.mark.parametrize(
    ("data", "settings", "separable"),
    [
        (LI_HANG, {}, True),
        (([[0.0], [1.0]], [-1, 1]), {"zero": "negative"}, True),
        (([[0.0], [1.0]], [-1, 1]), {"zero": "negative", "x0": 0}, None),
    ],
)
def test_a_converged_run_settles_what_the_solver_left_open(data, settings, separable, monkeypatch):
    solve = separation.margin_of
    monkeypatch.setattr(separation, "margin_of", lambda *a, **k: replace(solve(*a, **k), separable=None))
    report = report_on(data, **settings)
    assert (report.run.stop, report.margin.separable) == ("converged", separable)
    assert "undecided" not in said(report)


def test_a_tie_that_floats_decide_otherwise_is_named_and_offered():
    report = report_on(sample("and"), rate=0.1)
    floats = train(*sample("and"), rate=0.1, arithmetic="float")
    same = report.parts_from_floats - 1
    assert report.run.visits[:same].tolist() == floats.visits[:same].tolist()
    assert report.run.visits[same : same + 1].tolist() != floats.visits[same : same + 1].tolist()
    assert f"at update {same + 1}" in said(report)
    assert verdict(report).offers[-1].changes == {"arithmetic": "float"}
    assert report_on(sample("and")).parts_from_floats is None


@pytest.mark.parametrize("preparation", [{}, {"standardize": True, "multiply": 3}])
def test_a_lifts_weights_are_given_for_the_datas_own_monomials(preparation):
    data = generate(shape="circles", points=30)
    X = data.X * [2, 5] + [1, -3]
    report = report_on((X, data.y), preparation, lift=3, x0=2, max_updates=50)
    np.testing.assert_allclose(PolynomialFeatures(3).fit_transform(X) @ report.line, report.scores(X))
    assert table_of(report)["w[x1²·x2]"].iloc[-1] == pytest.approx(report.line[7])


@pytest.mark.parametrize("standardize", [False, True])
def test_folds_agree_with_scikit_learn(standardize):
    data = generate(points=53, dimension=3, noise=0.1)
    X, order = data.X * [1, 30, 0.1] + 2, np.random.default_rng(0).permutation(53)
    report = report_on((X, data.y), {"folds": 5, "standardize": standardize}, epochs=3, row_order=order)
    model = make_pipeline(*[StandardScaler()] * standardize, Perceptron(max_iter=3, tol=None, shuffle=False))
    right = cross_val_score(model, X[order], data.y[order], cv=KFold(5))
    np.testing.assert_allclose(report.fold_errors, 1 - right)
    assert f"5-fold error {100 * (1 - right.mean()):.3g}%" in said(report)


def test_folds_shuffle_the_training_rows_by_the_split_seed():
    reports = [
        report_on(sample("data1"), {"folds": 4, "holdout": 0.2, "split_seed": seed}) for seed in (0, 1)
    ]
    first, other = (np.concatenate(blocks(each.prepared, each.settings, 4)).tolist() for each in reports)
    assert sorted(first) == list(range(80)) != first != other
    with pytest.raises(InputError, match="4 folds need"):
        report_on(LI_HANG, {"folds": 4})


def test_a_given_order_passes_over_the_rows_that_are_held_out():
    report = report_on(
        sample("data1"),
        {"holdout": 0.3},
        row_order=list(range(100, 0, -1)),
        rule="adaline",
        rate=0.01,
        epochs=1,
    )
    assert table_of(report)["row"][1:].tolist() == (report.prepared.rows[::-1] + 1).tolist()


def test_many_classes_are_named_in_the_table_and_tested():
    dataset = Dataset.generated(generate(shape="blobs", classes=3, points=40, separation=9))
    report = report_on(
        dataset, {"holdout": 0.25, "folds": 3}, multiclass=True, algorithm="averaged", epochs=5
    )
    table, test = table_of(report), report.prepared.test
    assert report.classes == ("A", "B", "C")
    assert (table["label"][1:] != table["guess"][1:]).all()
    assert table["average B: b"].iloc[-1] == pytest.approx(report.line[1, 0])
    guesses = (report.line[:, 0] + test.X @ report.line[:, 1:].T).argmax(axis=1)
    assert report.test_error == report.test_errors(of_answer=True)[-1] == np.mean(guesses != test.class_of)
    assert report.cv_error < 0.1


def test_a_run_is_refused_only_if_it_gets_to_the_limit():
    assert report_on(LI_HANG, max_updates=10_000_000).run.updates == 7
    assert report_on(LI_HANG, epochs=1_000_000).run.updates == 7
    small = replace(PAGE, updates=100)
    with pytest.raises(PastLimitError):
        RunReport(report_on(XOR, max_updates=1).prepared, Settings(epochs=1_000), small)


def test_a_blow_up_offers_a_rate_that_works():
    with pytest.raises(InputError) as caught:
        report_on(sample("data1"), rule="adaline")
    (offer,) = refusal(caught.value).offers
    assert report_on(sample("data1"), rule="adaline", epochs=20, **offer.changes).run.result_mistakes < 10
