"""What a program that uses the core can rely on."""

import inspect
import pickle

import numpy as np
import pytest

from pla_core import InputError, Settings, perceptron, repeat, train, training
from pla_core.lift import lift
from pla_core.repeats import repeat_fresh
from pla_core.trials import Trial
from pla_core.walk import WrongPickError
from tests.oracles import LI_HANG, XOR, sample

KINDS = [
    {},
    {"algorithm": "pocket"},
    {"algorithm": "averaged"},
    {"algorithm": "voted"},
    {"algorithm": "dual", "kernel": "rbf"},
    {"multiclass": True},
]


@pytest.mark.parametrize("options", KINDS)
def test_steps_count_from_either_end(options):
    run = train(*XOR, max_updates=9, **options)
    for predictor in (run.current, run.answer):
        every = predictor.scores(XOR[0], np.arange(run.updates + 1))
        for step in range(-run.updates - 1, run.updates + 1):
            assert (predictor.scores(XOR[0], step) == every[step]).all()
            assert predictor.wrong_at(step).sum() == predictor.mistakes[step]
        for step in (run.updates + 1, -run.updates - 2):
            with pytest.raises(IndexError, match=f"no step {step}"):
                predictor.wrong_at(step)


@pytest.mark.parametrize("options", KINDS)
def test_a_run_can_be_pickled(options):
    run = train(*XOR, max_updates=9, **options)
    assert pickle.loads(pickle.dumps(run)).answer.mistakes.tolist() == run.answer.mistakes.tolist()


def test_a_vote_has_current_weights_but_no_w():
    run = train(*LI_HANG, algorithm="voted")
    assert (run.weights[-1].tolist(), hasattr(run, "w")) == ([-3, 1, 1], False)


def test_an_error_with_braces_can_be_pickled():
    error = pickle.loads(pickle.dumps(WrongPickError("No column is named {name}.", name="{x}")))
    assert (type(error), str(error)) == (WrongPickError, "No column is named {x}.")
    assert error.message.fields == {"name": "{x}"}


def with_edited_loop(monkeypatch, old, new):
    source, edited = inspect.getsource(perceptron), {}
    assert old in source
    exec(source.replace(old, new), edited)
    monkeypatch.setattr(training, "perceptron", edited["perceptron"])


def test_a_loop_whose_weights_are_no_sum_of_updates_says_so(monkeypatch):
    with_edited_loop(monkeypatch, "w += yx if", "w[:] = 0.9 * w + yx if")
    with pytest.raises(RuntimeError, match="add a rule"):
        train(*sample("data1"))


@pytest.mark.parametrize("order", ["cyclic", "random"])
def test_a_loop_that_makes_a_new_array_of_its_weights_says_so(monkeypatch, order):
    with_edited_loop(monkeypatch, "w += yx if step == 1 else step * yx", "w = w + step * yx")
    with pytest.raises(RuntimeError, match="Update in place"):
        train(*LI_HANG, order=order)


@pytest.mark.parametrize("order", ["cyclic", "random"])
def test_a_loop_with_another_test_does_not_converge_with_mistakes_left(monkeypatch, order):
    with_edited_loop(monkeypatch, "margin < limits[row]", "margin < 0")
    run = train(*sample("data1"), order=order)
    assert (run.stop, run.result_mistakes) == ("patience", 100)


def test_repeats_follow_a_loop_with_another_step(monkeypatch):
    with_edited_loop(monkeypatch, "step_size(margin, row)", "1 / (1 + row % 3)")
    (X, y), chosen = sample("data1"), Settings(order="shuffled", max_updates=20)
    with pytest.warns(RuntimeWarning, match="one by one"):
        shared = repeat(X, y, chosen, runs=25)
    with pytest.warns(RuntimeWarning, match="one by one"):
        fresh = repeat_fresh(lambda _: Trial(X, y, chosen), shared.seeds)
    single = [train(X, y, chosen, seed=seed) for seed in shared.seeds]
    assert shared.weights.tolist() == [run.result.tolist() for run in single]
    assert fresh.norm2.tolist() == shared.norm2.tolist()


def test_each_epoch_has_a_shuffle_of_its_own():
    picks = train(np.zeros((9, 1)), np.ones(9), x0=0, order="reshuffled", epochs=4).picks.reshape(4, 9)
    assert (np.sort(picks) == np.arange(9)).all()
    assert len({tuple(each) for each in picks}) == 4


def test_epochs_take_the_place_of_the_usual_budget():
    runs = [
        train(*sample("overlap"), rule="adaline", rate=0.001, epochs=90, max_updates=n) for n in (None, 50)
    ]
    assert [(run.stop, run.updates) for run in runs] == [("epochs", 10_800), ("budget", 50)]


def test_own_picks_count_the_visits_between_them():
    own, automatic = (train(*LI_HANG, algorithm="averaged", first_picks=picks) for picks in ([0, 2, 2], []))
    assert (own.visits.tolist(), own.w.tolist()) == (automatic.visits.tolist(), automatic.w.tolist())


def test_classes_may_be_words():
    run = train([[0], [5], [9]], ["low", "mid", "high"], multiclass=True)
    assert (run.classes.tolist(), run.predict([[9], [0]]).tolist()) == (
        ["high", "low", "mid"],
        ["high", "low"],
    )
    assert run.errors([[9], [0]], ["high", "unheard of"])[-1] == 0.5


def test_a_lift_keeps_one_rows_decimals_whatever_the_others_hold():
    assert lift(np.array([[0.1, 0.7], [1 / 3, 0]]), 2)[0].tolist() == [0.1, 0.7, 0.01, 0.07, 0.49]


def test_least_squares_finds_nothing_in_xor():
    run = train(*XOR, init="least-squares", max_updates=0)
    assert (run.result.tolist(), run.result_mistakes) == ([0, 0, 0], 4)


def test_settings_that_go_unused_do_no_harm():
    assert train(*LI_HANG, gamma=3, degree=5, patience=2).updates == 7


def test_what_does_not_apply_is_dropped():
    chosen = {"algorithm": "dual", "rule": "mira", "lift": 2, "start": (1, 1, 1), "epochs": 2, "rate": 0.5}
    assert Settings.applicable(chosen).changes() == {"algorithm": "dual", "epochs": 2, "rate": 0.5}


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"epochs": 2, "order": "random"}, "epochs needs order cyclic"),
        ({"cap": 1}, "cap needs rule mira"),
        ({"rule": "mira", "rate": 0.5}, "rate needs"),
        ({"algorithm": "voted", "multiclass": True}, "multiclass needs"),
        ({"multiclass": True, "threshold": 1}, "two classes"),
        (
            {"algorithm": "dual", "init": "random"},
            "init needs two classes and algorithm pla, pocket, averaged or voted",
        ),
        ({"start": (1, 1, 1), "init": "random"}, "start needs no init"),
        ({"start": (1, 1)}, "needs 3 numbers"),
        ({"start": (1, 1, 1), "x0": 0}, "b must be 0"),
        ({"row_order": (1, 2)}, "lists 2 rows"),
        ({"row_order": (1, 1, 3)}, "2 is missing"),
        ({"row_order": (1, 2.5, 3)}, "whole number"),
        ({"rule": "adaline"}, "Lower the learning rate η"),
    ],
)
def test_senseless_settings_are_refused_with_their_cause(options, cause):
    with pytest.raises(InputError, match=cause):
        train(*LI_HANG, **options)


@pytest.mark.parametrize(
    ("X", "y", "options", "cause"),
    [
        (np.ones((2, 100)), [1, -1], {"lift": 2}, "5,150 monomials"),
        ([[1e60]], [1], {"lift": 2}, "overflow"),
        ([[1e-60]], [1], {"lift": 2}, "underflow"),
        (np.ones((101, 1)), range(101), {"multiclass": True}, "101 classes"),
        ([[1], [2]], [1, np.nan], {"multiclass": True}, "needs a class"),
        ([[1], [2]], ["a", None], {"multiclass": True}, "needs a class"),
    ],
)
def test_data_past_a_limit_is_refused(X, y, options, cause):
    with pytest.raises(InputError, match=cause):
        train(X, y, **options)
