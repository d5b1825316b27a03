"""Every kind of scene, on small sets full of ties, against exact fractions at every step."""

import re

import numpy as np
import pytest

from pla_lab.scenes.display import DisplaySettings
from pla_lab.scenes.views import scene_of
from tests.scenes.by_hand import ByHand
from tests.scenes.playing import played, report_of

KINDS = {
    "pla": ("Playground", {}),
    "pocket": ("Playground", {"algorithm": "pocket"}),
    "averaged": ("Playground", {"algorithm": "averaged", "epochs": 3}),
    "voted": ("Playground", {"algorithm": "voted", "order": "reshuffled"}),
    "threshold": ("Playground", {"threshold": 2}),
    "mira": ("Playground", {"rule": "mira", "rate": 1}),
    "adaline": ("Playground", {"rule": "adaline", "rate": 0.015625}),
    "lift": ("Playground", {"lift": 2, "algorithm": "pocket"}),
    "classes": ("Playground", {"multiclass": True, "zero": "mistake"}),
    "lifted classes": (
        "Playground",
        {"multiclass": True, "zero": "mistake", "lift": 2, "algorithm": "averaged"},
    ),
    "proof": ("Proof", {}),
    "lifted proof": ("Proof", {"lift": 2}),
    "proof of classes": ("Proof", {"multiclass": True, "zero": "mistake"}),
    "dual": ("Dual_form", {"algorithm": "dual"}),
    "poly": ("Dual_form", {"algorithm": "dual", "kernel": "poly"}),
}
SETS_OF_A_KIND = 12


def close(actual, expected):
    np.testing.assert_allclose(np.array(actual, float), np.array(expected, float), rtol=1e-9, atol=1e-9)


def random_case(seed, view, settings):
    random = np.random.default_rng(seed)
    features, rows = (1, 2, 3, 5)[seed % 4], random.integers(4, 9)
    X, many = random.integers(-2, 4, (rows, features)), settings.get("multiclass")
    y = random.choice([0, 2, 3] if many else [-1, 1], rows)
    usual = {
        "zero": str(random.choice(["mistake", "mistake", "negative", "positive"])),
        "rate": float(random.choice([1, 1, 0.1])),
        "x0": float(random.choice([1, 1, -1, 2, 0])),
        "max_updates": int(random.integers(0, 14)),
    }
    preparation = {"holdout": float(random.choice([0, 0.3])), "multiply": float(random.choice([1, 1, 0.5]))}
    report = report_of(X, y, preparation, ("a", "unused", "{w}", "d") if many else None, **usual | settings)
    probe = tuple(random.integers(-2, 4, features).tolist())
    return report, probe, scene_of(report, view, DisplaySettings(probe=probe)).encode()


@pytest.mark.slow
@pytest.mark.parametrize("kind", KINDS)
def test_the_screen_shows_the_numbers_of_a_plain_loop(kind):
    first = 100 * list(KINDS).index(kind)
    cases = [random_case(seed, *KINDS[kind]) for seed in range(first, first + SETS_OF_A_KIND)]
    for (report, probe, _), scene in zip(cases, played(*(case[2] for case in cases)), strict=True):
        hand, prepared = ByHand(report), report.prepared
        drawn = [hand.lifted(prepared.dataset.X[row - 1]) for row in scene["rows"]]
        assert len(scene["steps"]) == report.run.updates + 1
        for step, now in enumerate(scene["steps"]):
            check_counts(hand, step, now)
            check_update(hand, step, now)
            check_weights(hand, step, now)
            check_plane(hand, step, now, scene["spec"]["plane"], drawn)
            if KINDS[kind][0] != "Proof":
                check_answers(hand, step, now, hand.lifted(np.array(probe, float)))
            words = [now["sentence"], *now["facts"], *now["keys"], *now["texts"], *now["table"]]
            assert not re.search(r"\{(?!w\})|NaN|undefined", " ".join(words))


def check_counts(hand, step, now):
    assert now["rings"] == hand.rings(hand.states[step])
    assert (now["readouts"]["update"], now["readouts"]["mistakes"]) == (str(step), str(hand.mistakes[step]))
    assert now["table"][-1] == str(hand.mistakes[step])
    if "epoch" in now["values"] and step:
        epochs = hand.report.run.visits // len(hand.rows) + 1
        assert now["values"]["epoch"] == [epochs[step - 1]]
        assert now["values"]["epochUpdates"] == [sum(epochs == epochs[step - 1])]


def check_update(hand, step, now):
    if step == 0:
        return
    row, values = hand.report.run.picks[step - 1], now["values"]
    x, y, scores = hand.rows[row], hand.labels[row], hand.scores(hand.states[step - 1], hand.rows[row])
    assert f"Row {hand.report.prepared.rows[row] + 1} " in now["sentence"]
    if hand.many:
        name = hand.report.prepared.train.classes
        assert f"“{name[y]}” gains" in now["sentence"]
        assert f"“{name[hand.guess(hand.states[step - 1], x)]}” loses" in now["sentence"]
        close(values["gainedScore"] + values["lostScore"], [scores[hand.classes.index(y)], max(scores)])
    else:
        close(values["score"], scores)
    if hand.settings.algorithm == "dual":
        picks = hand.report.run.picks[:step]
        close(now["alphas"], np.bincount(picks, minlength=len(hand.rows)) * hand.settings.rate)
        close(values["alpha"], [now["alphas"][row]])
    else:
        close(values["x"], x[1:7])
    if "size" in values:
        close(values["size"] + values["margin"], [hand.sizes[step - 1], y * scores[0]])


def check_weights(hand, step, now):
    values, x0 = now["values"], hand.settings.x0
    if hand.kernel:
        return close(values["b"], [sum(hand.states[step][0]) * x0**2])
    for place, w in enumerate(hand.states[step]):
        name = place if hand.many else ""
        if f"b{name}" in values or not hand.many:
            close(values[f"b{name}"] + values[f"w{name}"], [w[0] * x0, *w[1:7]])
        close(values[f"summed{name}"], w)
    for place, w in enumerate(hand.answer(step)):
        if f"answers{place}" in values:
            close(values[f"answers{place}"], w)
        if "wAnswer" in values:
            close(values["bAnswer"] + values["wAnswer"], [w[0] * x0, *w[1:7]])
    if "norm2" in values:
        close(values["norm2"], [sum(each**2 for w in hand.states[step] for each in w)])
    if hand.report.linear and (reference := hand.report.reference()) and any(hand.states[step][0]):
        w = np.array(hand.states[step][0], float)
        close(np.cos(np.radians(values["angle"])), [w @ reference.unit / np.linalg.norm(w)])


def check_plane(hand, step, now, plane, drawn):
    """Each drawn line gives each drawn point its true score, and a point that moves stands on its own side."""
    state, across = hand.states[step], [point[0] for point in now["points"]]
    for name, owner in (("line", state), ("answerLine", hand.answer(step))):
        for place in range(len(state)):
            if shown := now["drawnScores"].get(f"{name}{place if hand.many else ''}"):
                close(shown, [hand.scores(owner, x)[place] for x in drawn])
    if "thresholdEdge0" in now["drawnScores"]:
        close(now["drawnScores"]["thresholdEdge0"], [hand.scores(state, x)[0] + 2 for x in drawn])
    if plane["projection"] == "space":
        lines = np.array(now["values"]["line"])
        close(
            np.array(now["points"])[:, :3] @ lines[1:] + lines[0], [hand.scores(state, x)[0] for x in drawn]
        )
    elif step == 0 and "opening" in plane:
        assert len(set(across)) > 1
        assert not any(score for x in drawn for score in hand.scores(state, x))  # so no side can be misstated
    elif plane["projection"] == "moving":
        assert np.sign(np.round(across, 9)).tolist() == [
            np.sign(round(hand.scores(state, x)[0], 9)) for x in drawn
        ]
    elif plane["projection"] == "lanes":
        assert [hand.classes[round(each)] for each in across] == [hand.guess(state, x) for x in drawn]
    elif hand.kernel:
        xs, ys = plane["layers"][0]["xs"], plane["layers"][0]["ys"]
        for node, shown in now["fieldScores"]:
            (score,) = hand.scores(state, hand.lifted(np.array([xs[node % len(xs)], ys[node // len(xs)]])))
            assert abs(score) < 1e-6 or np.sign(shown) == np.sign(score)
    if step:
        close(now["values"]["pickAt"], now["points"][hand.report.run.picks[step - 1]][:-1])


def check_answers(hand, step, now, probe):
    report = hand.report
    sets = [each for each in (report.prepared.train, report.prepared.test) if each]
    classes = sorted({int(y) for each in sets for y in report.labels(each)}) if hand.many else [1, -1]
    for data, matrix in zip(sets, now["matrices"], strict=True):
        pairs = [
            (y, hand.answered(step, hand.lifted(x))) for x, y in zip(data.X, report.labels(data), strict=True)
        ]
        assert matrix == [[str(pairs.count((y, said))) for said in classes] for y in classes]
    if report.prepared.test:
        tested = zip(report.prepared.test.X, report.labels(report.prepared.test), strict=True)
        wrong = [hand.guess(hand.states[step], hand.lifted(x)) != y for x, y in tested]
        close(
            now["values"]["test"] + now["values"]["train"],
            [np.mean(wrong), hand.mistakes[step] / len(hand.rows)],
        )
    names = report.prepared.train.classes if hand.many else {1: "+1", -1: "−1"}
    assert f": class {names[hand.answered(step, probe)]}" in now["facts"][-2]
    assert now["facts"][-1].endswith(f"predictions: {names[hand.answered(report.run.updates, probe)]}.")
