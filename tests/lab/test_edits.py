import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from pla_core import InputError
from pla_core.perceptron import Perceptron
from pla_lab.analysis.report import as_dual
from pla_lab.data.files import File
from pla_lab.data.tables import ColumnChoices
from pla_lab.scenes.common import Showing
from pla_lab.scenes.dual import dual_scene
from pla_lab.scenes.playground import playground_scene
from pla_lab.session.gestures import apply_gesture
from pla_lab.session.lessons import LESSONS
from pla_lab.session.session import Session
from pla_lab.session.setup import Setup, SourceSettings

points = st.tuples(st.integers(0, 2), st.integers(0, 2), st.sampled_from([1, -1]))


def rows_of(session):
    return sorted(map(tuple, np.column_stack([session.dataset().X, session.dataset().y]).tolist()))


def do(session, kind, **details):
    return apply_gesture(session, {"type": kind, "data": session.setup.data_key, **details})


@given(
    st.lists(
        st.tuples(st.sampled_from(["add", "move", "erase", "clear", "undo", "redo"]), points), max_size=25
    )
)
def test_edits_behave_like_a_plain_list_with_undo(steps):
    session = Session(Setup(SourceSettings(sample="xor")))
    states, now = [rows_of(session)], 0
    for kind, point in steps:
        rows = list(states[now])
        if kind in ("undo", "redo"):
            do(session, kind)
            now = max(now - 1, 0) if kind == "undo" else min(now + 1, len(states) - 1)
        elif kind in ("add", "clear") or rows:
            if kind in ("add", "clear"):
                do(session, kind, points=[point])
            else:
                do(
                    session,
                    "replace",
                    pairs=[[rows.pop(sum(point) % len(rows)), point if kind == "move" else None]],
                )
            rows = [] if kind == "clear" else rows if kind == "erase" else [*rows, point]
            states, now = [*states[: now + 1], sorted(rows)], now + 1
        assert rows_of(session) == states[now]


def test_an_edit_on_its_way_lands_on_the_data_that_it_was_made_on():
    session = Session()
    made_on = session.setup.data_key
    session.dataset()
    session.setup.change("source", kind="draw")
    assert rows_of(session) == []
    apply_gesture(session, {"type": "add", "points": [[1, 1, 1]], "data": made_on})
    assert rows_of(session) == []
    session.setup.change("source", kind="sample")
    assert len(rows_of(session)) == 101


def test_edits_follow_a_swap_of_classes_and_a_file_that_comes_again():
    content = b"a,b,kind\n1,2,x\n3,1,y\n4,4,z\n"
    session = Session()
    setup = session.setup
    setup.use_file(File("a.csv", content), ColumnChoices(positive="x", negative="y"))
    do(session, "add", points=[[9, 9, 1]])
    setup.use_file(setup.file, ColumnChoices("kind", ("a", "b"), "y", "x"))
    assert rows_of(session) == [(1, 2, -1), (3, 1, 1), (9, 9, -1)]
    setup.use_file(setup.file, ColumnChoices())
    assert (len(rows_of(session)), bool(setup.history.present), bool(setup.edits_elsewhere)) == (
        3,
        False,
        True,
    )
    setup.use_file(*setup.as_last_edited(File("again.csv", content)))
    assert rows_of(session) == [(1, 2, -1), (3, 1, 1), (9, 9, -1)]


def test_choosing_what_was_proposed_keeps_the_edits():
    session = Session()
    do(session, "add", points=[[9, 9, 1]])
    session.setup.use_file(session.setup.file, session.original().selection.choices)
    assert len(rows_of(session)) == 101


def test_too_many_drawn_points_are_refused_and_nothing_is_lost():
    session = Session()
    with pytest.raises(InputError, match="limit"):
        do(session, "add", points=[[1, 1, 1]] * 10_001)
    assert len(rows_of(session)) == 100


def test_display_options_never_retrain():
    session = Session()
    report = session.report()
    do(session, "set", group="view", changes={"curve": "loss", "reference": "target"})
    do(session, "probe", at=[1, 2])
    assert session.report() is report
    do(session, "set", group="settings", changes={"rate": 2})
    assert session.report() is not report


@pytest.mark.parametrize("build", [playground_scene, dual_scene])
def test_drawing_a_run_again_trains_nothing(build, monkeypatch):
    session = Session()
    session.setup.change("settings", max_updates=20)
    report = session.report(as_dual(session.setup.settings, "linear") if build is dual_scene else None)
    offers = build(report).spec["verdict"]["offers"]
    assert offers[0]["label"].startswith("Standardize")
    monkeypatch.setattr(Perceptron, "update", lambda *_: pytest.fail("trained again"))
    assert build(report, Showing(curve="loss")).spec["verdict"]["offers"] == offers


def test_own_picks_are_dropped_once_they_are_no_mistakes():
    session = Session(Setup(SourceSettings(sample="li_hang")))
    do(session, "take-over")
    for row in (1, 3):
        assert do(session, "pick", row=row, step=None) is None
    assert session.report().run.picks.tolist() == [0, 2]
    do(session, "replace", pairs=[[[1, 1, -1], [1, 1, 1]]])
    assert session.report().run.updates == 0


def test_the_dual_form_leaves_picks_from_a_random_start_alone():
    session = Session()
    session.setup.change("settings", init="random")
    session.setup.own_picks = picks = tuple(session.report().run.picks[:5].tolist())
    assert session.report(as_dual(session.setup.settings, "linear")).run.updates == 70
    assert session.setup.own_picks == picks


def test_the_lessons_show_what_they_promise():
    runs = []
    for lesson in LESSONS:
        setup = lesson.applied_to(Setup())
        dual = as_dual(setup.settings, setup.view.kernel) if lesson.page == "Dual_form" else None
        runs.append(Session(setup).report(dual).run)
    assert [run.stop == "converged" for run in runs] == [True, True, True, False, False, True]
    assert runs[0].updates == 7
    assert 200 <= runs[1].updates < 1000 < runs[2].updates


def test_the_page_tries_a_large_set_before_refusing_it():
    setup = Setup(SourceSettings(kind="generate"))
    setup.change("recipe", shape="blobs", points=300, dimension=500)
    assert playground_scene(Session(setup).report()).spec["verdict"]["tone"] == "good"
    setup.change("settings", max_updates=20_000)
    with pytest.raises(InputError, match="is 5,000 updates"):
        Session(setup).report()
