from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pla_core import InputError
from pla_lab.data.files import Upload
from pla_lab.data.tables import ColumnChoices, ReadOptions
from pla_lab.session.lessons import LESSONS
from pla_lab.session.session import Session
from tests.session.acts import LEAVES, do, reloaded, rows_of, session_with, shown, uploaded

points = st.tuples(st.integers(0, 2), st.integers(0, 2), st.sampled_from([1, -1]))
kinds = st.sampled_from(["add", "move", "erase", "clear", "undo", "redo"])
XY = ColumnChoices("kind", ("a", "b"), "x", "y")


@given(st.lists(st.tuples(kinds, points), max_size=15))
def test_edits_behave_like_a_plain_list_with_undo(steps):
    session = session_with(sample="xor")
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
                old = rows.pop(sum(point) % len(rows))
                do(session, "replace", pairs=[[old, point if kind == "move" else None]])
            rows = [] if kind == "clear" else rows if kind == "erase" else [*rows, point]
            states, now = [*states[: now + 1], sorted(rows)], now + 1
        assert rows_of(session) == states[now]
    assert rows_of(reloaded(session)) == states[now]


def test_an_edit_on_its_way_lands_once_on_the_data_that_it_was_made_on():
    session = Session()
    gesture = {"type": "add", "points": [[1, 1, 1]], "data": shown(session)["controls"]["data"], "number": 1}
    session.setup.change(source="draw")
    assert shown(session)["plane"]["count"] == 0
    session.apply(gesture)
    session.apply(gesture)
    assert rows_of(session) == []
    session.setup.change(source="sample")
    assert len(rows_of(session)) == 101


def test_edits_outlive_every_choice_of_classes_and_features():
    session = uploaded(choices=XY)
    do(session, "add", points=[[9, 9, -1]])
    do(session, "replace", pairs=[[[1, 2, 1], [1.5, 2, 1]]])
    session.setup.choose_columns(replace(XY, positive="y", negative="x"))
    assert rows_of(session) == [(0, 5, -1), (1.5, 2, -1), (3, 1, 1), (9, 9, 1)]
    session.setup.choose_columns(replace(XY, negative="z"))
    assert rows_of(session) == [(0, 5, 1), (1.5, 2, 1), (4, 4, -1)]
    session.setup.choose_columns(replace(XY, features=("c", "a")))
    assert rows_of(session) == [(6, 0, 1), (7, 1.5, 1), (8, 3, -1)]
    assert session.setup.history.edits.waiting(session.original()) == 1
    session.setup.choose_columns(XY)
    assert (9, 9, -1) in rows_of(session)


def test_choices_and_edits_follow_a_change_of_encoding():
    content = "宽,高,重,类\n1,2,7,甲\n3,1,8,乙\n4,4,9,丙\n".encode("gbk")
    session, garbled = (
        Session(),
        replace(Upload.of("a.csv", content), options=ReadOptions(encoding="latin-1")),
    )
    width, height, _, kind = garbled.table.names
    first, second = ("甲".encode("gbk").decode("latin-1"), "丙".encode("gbk").decode("latin-1"))
    session.setup.use_upload(garbled, ColumnChoices(kind, (height, width), first, second))
    do(session, "add", points=[[9, 8, -1]])
    before = rows_of(session)
    session.setup.use_upload(replace(garbled, options=ReadOptions(encoding="gbk")))
    data = session.dataset()
    assert (data.features, data.positive, data.negative, rows_of(session)) == (
        ("高", "宽"),
        "甲",
        "丙",
        before,
    )


def test_a_large_file_that_comes_again_after_a_reload_has_its_choices_and_edits():
    content = LEAVES + b"1,1,1,z\n" * 30_000
    session = uploaded(content, XY)
    do(session, "add", points=[[9, 9, -1]])
    again = reloaded(session)
    assert again.setup.uploaded is None
    again.setup.use_upload(*again.setup.as_last_read(Upload.of("again.csv", content)))
    assert rows_of(again) == rows_of(session) == [(0, 5, 1), (1, 2, 1), (3, 1, -1), (9, 9, -1)]


@pytest.mark.parametrize("value", ["1e200", "1e-200"])
def test_a_file_refused_for_its_values_replaces_nothing(value):
    session = uploaded(choices=XY)
    with pytest.raises(InputError, match="flow"):
        session.setup.use_upload(Upload.of("bad.csv", f"a,label\n{value},1\n0,-1\n".encode()))
    assert len(rows_of(session)) == 3


def test_the_original_and_the_edits_can_both_be_had_after_a_reload():
    session = Session()
    do(session, "clear")
    do(session, "add", points=[[1, 1, 1]])
    session = reloaded(session)
    session.setup.history.restore()
    assert session.report().run.updates == 70
    session = reloaded(session)
    session.setup.history.bring_back()
    assert (rows_of(session), session.setup.history.aside) == ([(1, 1, 1)], [])


def test_what_a_lesson_sets_aside_outlives_a_reload():
    session = session_with(sample="li_hang")
    for x in (7, 8):
        do(session, "add", points=[[x, 7, 1]])
        session.open_lesson(LESSONS[0])
    session = reloaded(session)
    assert len(rows_of(session)) == 3
    for x in (8, 7, 8):
        session.setup.history.bring_back()
        assert rows_of(session)[-1] == (x, 7, 1)


def test_too_many_drawn_points_are_refused_and_nothing_is_lost():
    session = Session()
    with pytest.raises(InputError, match="limit"):
        do(session, "add", points=[[1, 1, 1]] * 10_001)
    assert len(rows_of(session)) == 100
