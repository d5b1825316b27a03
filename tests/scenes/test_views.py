"""What each view says, read through the player's own modules."""

import json
import re

import numpy as np
import pytest

from pla_core import generate, train
from pla_lab.scenes.subject import OtherRun
from pla_lab.scenes.views import scene_of
from pla_lab.scenes.weight_tabs import are_pixels
from pla_lab.text.notation import notation
from tests.oracles import LI_HANG, sample
from tests.scenes.playing import played, report_of, shown
from tests.session.acts import uploaded


def panel(scene, kind):
    return next(each for tab in scene["spec"]["tabs"] for each in tab["panels"] if each["type"] == kind)


def test_li_hangs_tables_row_for_row():
    assert [now["table"][1:4] for now in shown(sample="li_hang")["steps"]] == [
        ["", "(0, 0)", "0"],
        ["1", "(3, 3)", "1"],
        ["3", "(2, 2)", "0"],
        ["3", "(1, 1)", "−1"],
        ["3", "(0, 0)", "−2"],
        ["1", "(3, 3)", "−1"],
        ["3", "(2, 2)", "−2"],
        ["3", "(1, 1)", "−3"],
    ]
    dual = shown("Dual_form", sample="li_hang")["steps"]
    assert dual[-1]["facts"] == ["w = Σ αᵢyᵢxᵢ = (1, 1)   b = −3", "Primal form: w = (1, 1)"]
    alphas = [f"({first}, 0, {third})" for first, third in ("00", "10", "11", "12", "13", "23", "24", "25")]
    assert [now["table"][2] for now in dual] == alphas


def test_the_loss_and_an_update_as_vectors():
    assert shown(sample="li_hang", curve="loss")["steps"][1]["keys"][1] == "7"
    first = shown("Proof", sample="li_hang")["steps"][1]
    assert first["texts"][1].startswith("This update gains 0.4714 along w_f (at least 0.4714)")


@pytest.mark.parametrize(
    ("settings", "sentence"),
    [
        ({"rate": 0.5}, "Row 3 (1, 1) is −1 but scored +3.5, so w ← w − 0.5·x = (1, 1), b ← 0."),
        ({"threshold": 20}, "Row 3 (1, 1) is −1 with y·score = −7 ≤ 20, so w ← w − x = (2, 2), b ← 0."),
        (
            {"rule": "mira", "cap": 0.05},
            "Row 3 (1, 1) has y·score = −0.35, so the step is min(0.05, (1 − (−0.35)) / 3) = 0.05: "
            "w ← w − 0.05·x = (0.1, 0.1), b ← 0.",
        ),
        (
            {"rule": "adaline", "rate": 0.1, "epochs": 1},
            "Epoch 1. Row 2 (4, 3) is +1 and scored +2.2, so w ← w + 0.1·(+1 − (+2.2))·x = (−0.18, −0.06), b ← −0.02.",
        ),
        ({"multiply": 2}, "Row 3 scaled to (2, 2) is −1 but scored +25, so w ← w − x = (4, 4), b ← 0."),
    ],
)
def test_each_rule_gives_its_own_arithmetic(settings, sentence):
    assert shown(steps=[2], sample="li_hang", **settings)["steps"][0]["sentence"] == sentence


@pytest.mark.parametrize("settings", [{"rule": "mira"}, {"threshold": 1}, {"multiclass": True}])
def test_the_proof_page_says_when_its_bound_does_not_apply(settings):
    scene = shown("Proof", [0], sample="li_hang", **settings)
    assert "The proof's bound does not cover this run." in scene["steps"][0]["facts"]
    assert not any("reason" in each for tab in scene["spec"]["tabs"] for each in tab["panels"])


def test_passes_are_marked_and_counted():
    scene = shown(steps=[3], sample="li_hang", epochs=10)
    assert scene["spec"]["passes"]["steps"] == [2, 3, 4, 6, 7]
    assert scene["spec"]["tabs"][0]["panels"][-1]["traces"][0]["y"] == [2, 1, 1, 2, 1, 0]
    assert "1 in epoch 2" in scene["steps"][0]["keys"]
    assert "passes" not in shown(steps=[], order="random")["spec"]


def test_a_large_set_is_sampled_but_counted_whole():
    data = generate(points=12_000, noise=0.05)
    report = report_of(data.X, data.y, max_updates=20)
    (scene,) = played(scene_of(report).encode(), steps=[20])
    assert (scene["spec"]["plane"]["count"], len(scene["rows"])) == (12_000, 5_000)
    assert scene["steps"][0]["readouts"]["mistakes"] == str(report.run.mistakes[20])
    assert scene["steps"][0]["rings"] == report.run.wrong_at(20)[np.array(scene["rows"]) - 1].tolist()


@pytest.mark.parametrize("their_updates", [3, 11])
def test_another_run_plays_on_the_same_playhead(their_updates):
    theirs = train(
        *LI_HANG, first_picks=[0, 2, 2, 2, 1, 2, 2, 2, 0, 2, 2][:their_updates], max_updates=their_updates
    )
    report = report_of(*LI_HANG)
    scene = scene_of(report, others=[OtherRun("theirs", "Ann's {w}", theirs.weights, theirs.mistakes)])
    steps = played(scene.encode())[0]["steps"]
    assert len(steps) == max(7, their_updates) + 1
    for step, now in enumerate(steps):
        our_step, their_step = min(step, 7), min(step, their_updates)
        assert now["values"]["line"] == report.run.weights[our_step].tolist()
        assert now["values"]["theirs.line"] == theirs.weights[their_step].tolist()
        assert now["keys"][1:3] == [str(report.run.mistakes[our_step]), str(theirs.mistakes[their_step])]
        assert now["sentence"].endswith("No mistake is left.") == (step >= 7)
    assert steps[3]["facts"][-1] == "Ann's {w}: w = (1, 1)   b = −1"


def test_a_dragged_line_becomes_the_start_that_draws_it():
    line, X = np.array([-7.0, 1, 2]), sample("data1")
    start = scene_of(report_of(*X, {"standardize": True, "multiply": 3})).spec["plane"]["start"]
    report = report_of(*X, {"standardize": True, "multiply": 3}, x0=2, start=tuple(start["toTrained"] @ line))
    np.testing.assert_allclose(report.lines(report.run.weights[0]), line)
    unbiased = scene_of(report_of(*X, {"standardize": True}, x0=0, max_updates=1)).spec["plane"]["start"]
    np.testing.assert_allclose(unbiased["pivot"], X[0].mean(axis=0))


@pytest.mark.slow
def test_weights_are_named_and_digits_are_images():
    lifted = panel(shown(steps=[], sample="xor", lift=2), "ranking")
    assert lifted["features"] == ["b", "x1", "x2", "x1²", "x1·x2", "x2²"]
    scene = shown(steps=[4, 5], sample="digits", multiclass=True, max_updates=5)
    images, (before, after) = panel(scene, "images"), (now["values"] for now in scene["steps"])
    assert sorted(after[each["gains"]][0] for each in images["weights"]) == [-1, *[0] * 8, 1]
    for each in images["weights"]:
        change = np.subtract(after[each["pixels"]], before[each["pixels"]])
        assert change.tolist() == (np.array(after["example"]) * after[each["gains"]]).tolist()
    assert not are_pixels(generate(dimension=64).X)


def texts_in(value, key=""):
    if isinstance(value, dict):
        return [text for name, each in value.items() if name != "series" for text in texts_in(each, name)]
    if isinstance(value, list):
        return [text for each in value for text in texts_in(each, key)]
    return [value] if isinstance(value, str) else []


@pytest.mark.parametrize(
    ("view", "settings"),
    [
        ("Playground", {"algorithm": "averaged", "lift": 2, "threshold": 1}),
        ("Playground", {"multiclass": True}),
        ("Proof", {}),
        ("Proof", {"rule": "mira"}),
        ("Dual_form", {"algorithm": "dual"}),
        ("Dual_form", {"algorithm": "dual", "kernel": "rbf"}),
    ],
)
def test_a_courses_symbols_replace_every_w_and_b(view, settings):
    with notation({"w": "θ", "b": "θ₀", "w_f": "θ*", "w_best": "θ′", "θ": "φ"}):
        scene = scene_of(report_of(*LI_HANG, {"standardize": True}, **settings), view)
    texts = [re.sub(r"\{\w+\}", "", text) for text in texts_in(json.loads(json.dumps(scene.spec)))]
    assert [text for text in texts if re.search(r"(?<![A-Za-z0-9])[wb](?![A-Za-z0-9])", text)] == []


def test_numbers_that_overflow_in_a_lift_get_a_message():
    (start,) = shown(steps=[0], sample="xor", lift=3, probe=(1e60, 0.0))["steps"]
    assert start["facts"][-1].startswith(
        "This point cannot be scored. The polynomial features would overflow."
    )
    session = uploaded(b"x,label\n1e40,1\n3e40,-1\n")
    session.setup.change(lift=3, standardize=True)
    assert "would overflow" in played(session.scene())[0]["spec"]["verdict"]["parts"][0]
