"""Every rule, answer and order, against a loop that makes each visit in exact fractions."""

import numpy as np
import pytest
from hypothesis import given, settings

from pla_core import Settings, train
from pla_core.orders import ORDERS
from tests import oracles
from tests.core.cases import cases, plainly
from tests.oracles import best_class, dot, is_mistake, on_paper, sign


def floats(values):
    return np.array(values, np.float64)


def two_class_loop(X, y, chosen, number):
    o, row_at = plainly(chosen, len(y))
    points = oracles.with_monomials(X, o.lift, o.x0, number)
    start = [number(each) for each in o.start or [0] * len(points[0])]
    start[0] /= number(o.x0 or 1)
    return points, oracles.visit_every_row(
        start, oracles.two_class_change(points, y, o, number), len(y), row_at, o
    )


def many_class_loop(X, y, chosen, number):
    o, row_at = plainly(chosen, len(y))
    points, classes = (
        oracles.with_monomials(X, o.lift, o.x0, number),
        np.unique(y, return_inverse=True)[1].tolist(),
    )
    start = [[number(0)] * len(points[0])] * (max(classes) + 1)
    change = oracles.many_class_change(points, classes, o, number)
    return points, classes, oracles.visit_every_row(start, change, len(y), row_at, o)


def assert_same_updates(run, plain):
    assert (run.picks.tolist(), run.visits.tolist(), run.stop) == (plain.picks, plain.visits, plain.stop)
    assert run.visit_count == len(plain.held)
    np.testing.assert_allclose(run.weights, floats(plain.steps), rtol=1e-9, atol=1e-11)
    if run.settings.visiting.passes:
        passes = [visit // run.rows for visit in plain.visits]
        assert run.updates_per_epoch.tolist() == [
            passes.count(k) for k in range(-(-len(plain.held) // run.rows))
        ]


def answers_by_step(plain, algorithm, mistakes):
    """The weights that answer at each step."""
    if algorithm == "pocket":
        return [plain.steps[np.argmin(mistakes[: step + 1])] for step in range(len(mistakes))]
    means = [plain.mean(visits) for visits in [*plain.visits, None]]
    return [
        w if mean is None or algorithm == "pla" else mean for w, mean in zip(plain.steps, means, strict=True)
    ]


@pytest.mark.slow
@settings(max_examples=200)
@given(cases())
def test_two_classes_go_as_on_paper(case):
    X, y, chosen = case
    run, (points, plain) = train(X, y, chosen), two_class_loop(X, y, chosen, on_paper)
    assert_same_updates(run, plain)

    def count(scores):
        return sum(
            is_mistake(score, label, chosen.zero) for score, label in zip(scores, y.tolist(), strict=True)
        )

    mistakes = [count([dot(w, x) for x in points]) for w in plain.steps]
    assert run.mistakes.tolist() == mistakes
    if chosen.algorithm == "voted":
        votes = np.array([[sign(dot(w, x), chosen.zero) for x in points] for w in plain.held + plain.steps])
        ends = [*plain.visits, len(plain.held)]
        scores = [
            votes[:end].mean(axis=0) if end else votes[len(plain.held) + t] for t, end in enumerate(ends)
        ]
    else:
        answers = answers_by_step(plain, chosen.algorithm, mistakes)
        np.testing.assert_allclose(run.answer.weights, floats(answers), rtol=1e-9, atol=1e-11)
        np.testing.assert_allclose(run.result, floats(answers[-1]), rtol=1e-9, atol=1e-11)
        scores = [[dot(w, x) for x in points] for w in answers]
    predicted = np.array([[sign(score, chosen.zero) for score in step] for step in scores])
    assert run.answer.mistakes.tolist() == [count(step) for step in scores]
    assert run.result_mistakes == count(scores[-1])
    assert run.predict(X).tolist() == predicted[-1].tolist()
    assert run.answer.errors(X, y).tolist() == (predicted != y).mean(axis=1).tolist()
    np.testing.assert_allclose(run.answer.follow(X[0])[0], floats(scores)[:, 0], rtol=1e-9, atol=1e-11)

    tally = run.tally(np.arange(len(y)))
    np.testing.assert_allclose(tally.weights * tally.unit, run.weights, rtol=1e-9, atol=1e-9)
    totals = [[dot(w, row) for row in tally.rows] for w in tally.weights]
    assert (totals < tally.limits).sum(axis=1).tolist() == mistakes


@pytest.mark.slow
@settings(max_examples=80)
@given(cases(multiclass=[True], algorithm=["pla", "pocket", "averaged"]))
def test_many_classes_go_as_on_paper(case):
    X, y, chosen = case
    run, (points, classes, plain) = train(X, y, chosen), many_class_loop(X, y, chosen, on_paper)
    assert_same_updates(run, plain)

    def count(W):
        return sum(best_class(W, x) != own for x, own in zip(points, classes, strict=True))

    mistakes = [count(W) for W in plain.steps]
    answers = answers_by_step(plain, chosen.algorithm, mistakes)
    assert (run.mistakes.tolist(), run.answer.mistakes.tolist()) == (mistakes, [count(W) for W in answers])
    assert run.lost.tolist() == [
        best_class(W, points[row]) for W, row in zip(plain.steps, plain.picks, strict=False)
    ]
    np.testing.assert_allclose(run.result, floats(answers[-1]), atol=1e-12)
    assert run.predict(X).tolist() == [np.unique(y)[best_class(answers[-1], x)] for x in points]
    scores = floats([[[dot(w, x) for w in W] for x in points] for W in plain.steps])
    np.testing.assert_allclose(run.pick_scores(), scores[np.arange(run.updates), run.picks], atol=1e-12)
    losses = (scores.max(axis=2) - scores[:, np.arange(len(y)), classes]).sum(axis=1)
    np.testing.assert_allclose(run.losses(), losses, atol=1e-12)


@settings(max_examples=80)
@given(
    cases((1, 3, 10), arithmetic=["float"], rule=["perceptron", "adaline"], multiclass=[False, False, True])
)
def test_floats_give_a_programs_answer_to_the_bit(case):
    X, y, chosen = case
    y = y if chosen.multiclass else np.where(y > 1, 1, -1)
    run = train(X, y, chosen)
    plain = (many_class_loop if chosen.multiclass else two_class_loop)(X, y, chosen, float)[-1]
    assert_same_updates(run, plain)
    assert (run.weights == floats(plain.steps)).all()


@settings(max_examples=120)
@given(cases(multiclass=[False, False, False, True], algorithm=["pla"], rate=[0.1, 0.3]))
def test_a_run_that_floats_would_change_has_met_a_tie(case):
    exact, floating = train(*case), train(*case, arithmetic="float")
    assert exact.met_tie or exact.parts_from(floating) is None


@pytest.mark.parametrize(
    ("arithmetic", "updates", "w"), [("exact", 18, [0.3, 0.2]), ("float", 8, [0.2, 0.1])]
)
def test_the_and_gate_at_one_tenth(arithmetic, updates, w):
    run = train(*oracles.sample("and"), rate=0.1, arithmetic=arithmetic)
    assert (run.updates, run.w.tolist()) == (updates, pytest.approx(w))


@pytest.mark.parametrize("multiclass", [False, True])
@pytest.mark.parametrize("order", ORDERS)
def test_long_runs_on_noise_where_the_scan_stops_leaping(order, multiclass):
    rng = np.random.default_rng(4)
    X, y = rng.integers(-9, 10, (60, 2)).astype(float), rng.choice([-1, 1, 2][: 2 + multiclass], 60)
    options = {"order": order, "row_order": rng.permutation(60), "multiclass": multiclass, "patience": 12}
    chosen = Settings.applicable(options | {"max_updates": 400})
    plain = (many_class_loop if multiclass else two_class_loop)(X, y, chosen, int)[-1]
    assert_same_updates(train(X, y, chosen), plain)


def test_miras_weights_are_reported_without_their_rounding():
    X, y = np.array([[1.0, 2], [2, -1], [-1, 3], [0, 1]]), np.array([1, -1, -1, 1])
    chosen = Settings(rule="mira", order="cyclic", max_updates=40)
    for data in ((X, y), oracles.XOR):
        exact = floats(two_class_loop(*data, chosen, on_paper)[1].steps)
        short = exact.round(6) == exact
        assert (train(*data, chosen).weights[short] == exact[short]).all()


def test_ordinary_data_meets_no_tie():
    assert not train(*oracles.sample("data1"), rate=0.1, zero="positive").met_tie
