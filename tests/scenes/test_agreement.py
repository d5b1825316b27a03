"""Two figures on one screen agree, or say why not."""

import re
from fractions import Fraction

import numpy as np
import pytest

from pla_lab.analysis.digits import faithful_digits
from pla_lab.scenes import confusion
from pla_lab.scenes.views import scene_of
from tests.oracles import on_paper, sample
from tests.scenes.playing import played, report_of, shown

TIMESTAMPS = [[1_700_000_000 + 60 * minute, minute % 3] for minute in range(12)], [-1] * 6 + [1] * 6


def printed_line(text):
    *w, b = map(Fraction, re.findall(r"-?\d[\d.]*(?:e[-+]\d+)?", text.replace("−", "-")))
    return lambda x: b + sum(weight * on_paper(each) for weight, each in zip(w, x, strict=True))


def test_a_weight_that_ends_in_zero_is_shown_as_zero():
    report = report_of([[0, 3], [1, -1], [1, 0], [0, 2]], [1, -1, -1, 1])
    last = played(scene_of(report).encode())[0]["steps"][-1]
    assert (last["facts"], last["rings"]) == (["w = (−1, 3)   b = 0"], [0, 0, 0, 0])


def test_the_matrix_follows_the_playhead_and_explains_points_on_the_line():
    at_zero, after_one = shown(sample="xor", steps=[0, 1])["steps"]
    assert (at_zero["readouts"]["mistakes"], at_zero["matrices"]) == ("4", [[["2", "0"], ["2", "0"]]])
    assert any(text.endswith("is a mistake in training. Such points: 2.") for text in at_zero["texts"])
    assert (after_one["readouts"]["mistakes"], after_one["matrices"]) == ("2", [[["0", "2"], ["0", "2"]]])
    assert not [text for text in after_one["texts"] if "Such points" in text]


def test_a_matrix_that_skips_updates_names_the_one_that_it_shows(monkeypatch):
    monkeypatch.setattr(confusion, "MOST_PRODUCTS_COUNTED", 0)
    monkeypatch.setattr(confusion, "MOST_SCORES_KEPT", 1000)
    report = report_of(*sample("data1"))
    for now, step in zip(
        played(scene_of(report).encode(), steps=[29, 70])[0]["steps"], (15, 70), strict=True
    ):
        (_, missed), (false_alarms, _) = now["matrices"][0]
        assert now["matrixTitle"] == f"Current weights, at update {step}"
        assert int(missed) + int(false_alarms) == report.run.mistakes[step]


def test_a_typed_point_has_its_class_now_and_its_final_one():
    (start,) = shown(sample="li_hang", probe=(1.0, 1.0), steps=[0])["steps"]
    assert "now scores 0: class +1" in start["facts"][-2]
    assert start["facts"][-1].endswith("The final answer, as in a file of predictions: −1.")


@pytest.mark.parametrize("page", ["Playground", "Proof", "Dual_form"])
def test_every_page_says_why_the_true_target_is_not_w_f(page):
    def facts(**settings):
        scene = shown(page, [0], source="generate", reference="target", max_updates=5, **settings)
        return [fact for fact in scene["steps"][0]["facts"] if "w_f" in fact]

    assert facts() == []
    assert facts(noise=0.2) == ["There is no w_f: the true target gets a point wrong."]
    assert facts(x0=0, target=(0.01, 1.0, 1.0)) == [
        "w_f is the widest separator: the true target needs a bias."
    ]


def test_the_proof_page_has_one_bound_or_says_why_two():
    scene = shown("Proof", [0])
    assert scene["spec"]["verdict"]["parts"][-1] == "bound 2,060"
    assert scene["steps"][0]["facts"][-1] == "The bound on cos θ reaches 1 at T = 2,060. This run: 70."
    scene = shown("Proof", [0], source="generate", reference="target")
    assert scene["steps"][0]["facts"][-1].endswith("The verdict's bound is for the widest separator.")


def test_a_printed_line_classifies_timestamps_as_the_true_one_does():
    report = report_of(*TIMESTAMPS, {"standardize": True}, start=(0.1, 0.2, 0.3))
    for step, now in enumerate(played(scene_of(report).encode())[0]["steps"]):
        score = printed_line(now["facts"][-1])
        assert [score(x) > 0 for x in TIMESTAMPS[0]] == (
            report.run.current.scores(report.prepared.X, step) > 0
        ).tolist()


def test_the_sentence_and_the_table_print_the_same_faithful_line():
    X, y = [[1000.0001], [1000.0002], [1000.0004]], [-1, -1, 1]
    report = report_of(X, y, rule="mira", start=(-1000.00015, 1.0), max_updates=6)
    for step, now in enumerate(played(scene_of(report).encode())[0]["steps"]):
        w, b = now["table"][2:4]
        assert now["facts"][0] == f"w = {w}   b = {b}"
        assert w in now["sentence"] and b in now["sentence"]
        assert [printed_line(f"{w} {b}")(x) > 0 for x in X] == (
            report.run.current.scores(X, step) > 0
        ).tolist()


def test_digits_are_added_only_where_a_point_needs_them():
    line = np.array([[-1.23456789, 1.0]])
    assert faithful_digits(line, np.array([[1.0], [2.0]])) == 6
    assert faithful_digits(line, np.array([[1.0], [1.234568]])) == 8
    assert faithful_digits(np.array([[-1234.567, 1.0]]), np.array([[1234.567]])) == 7
