"""The Check page and the exercise, as a session has them."""

import json
from urllib.parse import parse_qsl

import numpy as np
import pytest

from pla_lab.session.checking import finding_of
from pla_lab.session.lessons import LESSONS
from pla_lab.session.saving import link_query, open_link, open_saved, save
from pla_lab.session.session import Session
from tests.checking.students import program
from tests.oracles import sample
from tests.server import ROOT
from tests.session.acts import do, reloaded, session_with, shown, uploaded


def linked(session, **how):
    other = Session()
    other.open(open_link(dict(parse_qsl(link_query(session.setup, 0, **how))), session.setup.page).setup)
    return other


def test_what_was_typed_survives_a_reload_a_saved_file_a_link_and_a_lesson():
    session = session_with("Check", printed="1 2 3\n4 5 6", updates=7)
    kept = [reloaded(session).setup, open_saved(save(session.setup)).setup, linked(session).setup]
    session.open_lesson(LESSONS[0])
    for setup in (*kept, session.setup):
        assert (setup.value("printed"), setup.value("updates")) == ("1 2 3\n4 5 6", 7)


def test_a_link_holds_no_trace_of_an_upload_unless_asked():
    session = uploaded(b"a,b,kind\n1,2,x\n3,1,y\n4,4,y\n0,5,x\n")
    session.setup.page = "Check"
    session.setup.change(printed="-1 -1 -2")
    assert linked(session).setup.value("printed") == ""
    assert linked(session, with_table=True).setup.value("printed") == "-1 -1 -2"


@pytest.mark.parametrize("quirks", [["first", "ones"], ["swapped"], ["header"]])
def test_one_click_opens_the_run_and_leaves_the_settings(quirks):
    weights, trace = program(*sample("data1"), quirks, epochs=500)
    session = session_with("Check", printed=str(weights), updates=len(trace))
    chosen = dict(session.setup.chosen)
    session.open_explained(finding_of(session).options)
    assert session.report().run.updates == 70
    session.setup.page = "Playground"
    for each in (session, linked(session), reloaded(session)):
        assert np.allclose(each.report().line, weights)
    session.setup.end_replay()
    assert (session.setup.chosen, bool(session.setup.history), session.report().run.updates) == (
        chosen,
        False,
        70,
    )


def test_their_line_plays_beside_ours_from_where_it_differs():
    session = session_with("Check", sample="li_hang", printed="1 3 3\n0 2 2\n1 5 5")
    scene = shown(session)
    assert (scene["runs"], scene["cue"]["step"]) == ({"": 7, "yours": 3}, 3)
    assert not scene["controls"]["editable"]


@pytest.mark.parametrize("version", [1, 2])
def test_the_old_table_of_conventions_opens_the_check_page(version):
    document = json.loads((ROOT / f"tests/fixtures/saved-v{version}.json").read_text("utf-8"))
    document["page"] = "Experiments"
    document |= (
        {"plan": {"kind": "conventions"}} if version == 1 else {"settings": {"experiment": "conventions"}}
    )
    assert open_saved(json.dumps(document)).setup.page == "Check"


def exercise(**settings):
    session = session_with(by_hand=True, **settings)
    do(session, "take-over")
    session = linked(session)
    do(session, "pick", row=1, step=None)
    return session


def test_a_link_sets_an_exercise_whose_pick_waits_for_its_numbers():
    session = exercise(sample="li_hang", rate=0.5)
    picking = shown(session)["controls"]["picking"]
    assert picking["count"] == 0
    assert picking["asks"]["text"] == "Row 1 (3, 3) is +1, and η = 0.5. What does w = (0, 0), b = 0 become?"
    do(session, "pick", row=1, step=0, typed=["(1.5, 3/2)", ".5"])
    controls = shown(session)["controls"]
    assert (controls["picking"]["count"], controls["picking"]["asks"]) == (1, None)
    assert controls["answer"]["text"].startswith("Right")


@pytest.mark.parametrize(
    ("typed", "hint"),
    [
        (["1.3, 2.3", "1"], "leaves out η"),
        (["-1.32 -2.26", "-0.5"], "subtracted"),
        (["1.32 2.26", "0.7"], "w is right"),
        (["1.32 2.62", "0.5"], "b is right"),
        (["1 2", "1/2"], "another digit"),
        (["1.32", "0.5"], "and 2 for w"),
        (["", ""], "and 2 for w"),
    ],
)
def test_a_wrong_answer_gets_a_hint_and_no_update(typed, hint):
    session = exercise(rate=0.5)  # row 1 of data1 is (2.6487, 4.5192), and +1
    do(session, "pick", row=1, step=0, typed=typed)
    controls = shown(session)["controls"]
    assert hint in controls["answer"]["text"]
    assert (controls["picking"]["count"], controls["picking"]["asks"]["row"]) == (0, 1)
    do(session, "pick", row=1, step=0, typed=None)
    assert session.report().run.updates == 1
