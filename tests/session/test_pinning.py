from urllib.parse import parse_qsl

import pytest

from pla_core import train
from pla_lab.session.saving import link_query, open_link, open_saved, save
from pla_lab.session.session import Session
from tests.oracles import sample
from tests.scenes.playing import played
from tests.session.acts import do, reloaded, session_with, shown


def pinned_then(changes, page="Playground", **settings):
    session = session_with(page, **settings)
    do(session, "pin")
    do(session, "set", changes=changes)
    return session


def test_both_runs_play_with_their_own_numbers():
    session = pinned_then({"order": "first", "standardize": True}, rate=0.5)
    (scene,) = played(session.scene(), steps=[3, 70])
    pinned = train(*sample("data1"), rate=0.5)
    for step, now in zip((3, 70), scene["steps"], strict=True):
        assert now["values"]["pinned.line"] == pytest.approx(pinned.weights[step])
        assert str(pinned.mistakes[step]) in now["keys"]
    assert "18.47°" in scene["steps"][1]["keys"]
    assert scene["spec"]["runs"] == {"": session.report().run.updates, "pinned": 70}
    assert scene["steps"][0]["facts"][-1].endswith("Standardize: off")


def test_a_pinned_line_is_drawn_beside_a_curve():
    session = pinned_then({"lift": 2, "standardize": True}, sample="li_hang")
    (now,) = played(session.scene(), steps=[7])[0]["steps"]
    assert now["drawnScores"]["pinned.line"] == pytest.approx([3, 4, -1])  # x₁ + x₂ − 3
    assert "pinned: w = (1, 1)   b = −3" in now["facts"]


def test_a_pin_and_what_is_hidden_are_kept_everywhere():
    session = pinned_then({"algorithm": "pocket", "hidden": "ring reference", "hide_future": True})
    linked = open_link(dict(parse_qsl(link_query(session.setup, 0))))
    for again in (reloaded(session), Session(linked.setup), Session(open_saved(save(session.setup)).setup)):
        assert shown(again)["runs"] == {"": 73, "pinned": 70}
        assert shown(again)["veil"] == {"styles": ["ring", "reference"], "future": True}
    do(session, "unpin")
    assert shown(reloaded(session))["runs"] == {"": 73}


@pytest.mark.parametrize(
    ("page", "settings"),
    [("Playground", {"lift": 2}), ("Playground", {"algorithm": "voted"}), ("Dual_form", {"kernel": "rbf"})],
)
def test_a_run_with_no_line_is_pinned_as_a_curve(page, settings):
    session = pinned_then(
        {"lift": 1, "algorithm": "pla", "kernel": "linear"}, page, sample="li_hang", **settings
    )
    assert {name for name in shown(session)["series"] if "." in name} >= {"pinned.mistakes"}
    assert "pinned.line" not in shown(session)["series"]


def test_a_pin_that_does_not_fit_the_data_says_so_and_waits():
    session = pinned_then({"start": None, "source": "generate", "dimension": 4}, start=(1, 2, 3))
    assert "do not fit" in shown(session)["controls"]["tip"]
    do(session, "set", changes={"dimension": 2})
    assert "pinned" in shown(session)["runs"]
