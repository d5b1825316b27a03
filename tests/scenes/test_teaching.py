"""The weight space, the first step's words and the proof's argument."""

import numpy as np
import pytest

from pla_core import generate
from pla_lab.scenes.subject import OtherRun
from pla_lab.scenes.views import scene_of
from tests.oracles import LI_HANG
from tests.scenes.playing import played, report_of
from tests.session import acts


def panels(scene, kind):
    return [each for tab in scene.spec["tabs"] for each in tab["panels"] if each["type"] == kind]


@pytest.mark.parametrize(("features", "x0"), [(2, 0), (1, 1), (1, 3)])
def test_the_cone_holds_the_weights_that_get_every_point_right(features, x0):
    X = np.random.default_rng(features).normal(size=(9, features))
    y = np.where(X.sum(axis=1) > 0.2 * x0, 1, -1)
    (panel,) = panels(scene_of(report_of(X, y, x0=x0)), "vectors")
    low, high = panel["halfPlanes"]["cone"]
    signed = np.column_stack([X, np.full(9, x0)])[:, :2] * y[:, None]
    bearings = low + np.linspace(0.001, 6.28, 2000)
    solves = (signed @ [np.cos(bearings), np.sin(bearings)] > 0).all(axis=0)
    assert solves.any()
    assert solves.tolist() == (bearings < high).tolist()
    assert sorted(panel["halfPlanes"]["bearings"]) == pytest.approx(sorted(np.arctan2(*signed.T[::-1])))


def test_an_arrow_in_many_dimensions_has_the_true_angle():
    data = generate(dimension=7)
    report = report_of(data.X, data.y)
    (scene,) = played(scene_of(report).encode(), steps=[1, 9])
    for w, now in zip(report.run.weights[[1, 9]], scene["steps"], strict=True):
        along, across = now["values"]["tip"]
        assert along / np.hypot(along, across) == pytest.approx(w @ report.margin.w_f / np.linalg.norm(w))


@pytest.mark.parametrize(
    ("view", "settings", "rule"),
    [
        ("Playground", {"rate": 0.5}, "set w ← w + 0.5·y·x, b ← b + 0.5·y, and"),
        ("Playground", {"x0": 0}, "set w ← w + y·x, and"),
        ("Playground", {"threshold": 2}, "y·score ≤ 2"),
        ("Playground", {"rule": "mira"}, "the smallest step"),
        ("Dual_form", {"algorithm": "dual"}, "set α ← α + 1, b ← b + y, and"),
    ],
)
def test_the_first_step_states_the_rule_in_use(view, settings, rule):
    assert rule in scene_of(report_of(*LI_HANG, max_updates=5, **settings), view).spec["intro"][1]


def test_each_inequality_stands_with_its_curve():
    # Li Hang's widest separator is (−4, 1, 1)/√18, so ρ = 2/√18, and R² = 26.
    charts = panels(scene_of(report_of(*LI_HANG), "Proof"), "chart")
    assert [chart["reason"]["formula"] for chart in charts] == [
        "w·w_f ≥ t·η·ρ = 0.4714·t",
        "‖w‖² ≤ t·η²·R² = 26·t",
        "t ≤ ⌊R²/ρ²⌋ = 117",
    ]


def test_another_run_may_have_the_same_monomials():
    report = report_of(*LI_HANG, lift=2)
    theirs = OtherRun("theirs", "Theirs", np.array([[-3, 1, 1, 0, 0, 0.5]]), np.zeros(1, int))
    (scene,) = played(scene_of(report, others=[theirs]).encode(), steps=[0])
    assert scene["steps"][0]["facts"][-1] == "Theirs: w = (1, 1, 0, 0, 0.5)   b = −3"


def test_ones_own_picks_name_no_epoch():
    session = acts.session_with(sample="li_hang", epochs=3)
    acts.do(session, "take-over")
    acts.pick(session, 1)
    assert played(session.scene())[0]["steps"][1]["sentence"].startswith("Row 1 ")
