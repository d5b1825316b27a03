import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from pla_core import InputError
from pla_core.perceptron import Perceptron
from pla_lab.figures.common import Showing
from pla_lab.figures.dual import dual_scene
from pla_lab.figures.playground import playground_scene
from pla_lab.gestures import apply_gesture
from pla_lab.lessons import LESSONS
from pla_lab.setups import Setup, Source
from pla_lab.sources import File
from pla_lab.study import as_dual
from pla_lab.tables import Choices
from pla_lab.workbench import Workbench

points = st.tuples(st.integers(0, 2), st.integers(0, 2), st.sampled_from([1, -1]))


def rows_of(bench):
    return sorted(map(tuple, np.column_stack([bench.dataset().X, bench.dataset().y]).tolist()))


def do(bench, kind, **details):
    return apply_gesture(bench, {"type": kind, "data": bench.setup.data_key, **details})


@given(
    st.lists(
        st.tuples(st.sampled_from(["add", "move", "erase", "clear", "undo", "redo"]), points), max_size=25
    )
)
def test_edits_behave_like_a_plain_list_with_undo(steps):
    bench = Workbench(Setup(Source(sample="xor")))
    states, now = [rows_of(bench)], 0
    for kind, point in steps:
        rows = list(states[now])
        if kind in ("undo", "redo"):
            do(bench, kind)
            now = max(now - 1, 0) if kind == "undo" else min(now + 1, len(states) - 1)
        elif kind in ("add", "clear") or rows:
            if kind in ("add", "clear"):
                do(bench, kind, points=[point])
            else:
                do(
                    bench,
                    "replace",
                    pairs=[[rows.pop(sum(point) % len(rows)), point if kind == "move" else None]],
                )
            rows = [] if kind == "clear" else rows if kind == "erase" else [*rows, point]
            states, now = [*states[: now + 1], sorted(rows)], now + 1
        assert rows_of(bench) == states[now]


def test_an_edit_on_its_way_lands_on_the_data_that_it_was_made_on():
    bench = Workbench()
    made_on = bench.setup.data_key
    bench.dataset()
    bench.setup.change("source", kind="draw")
    assert rows_of(bench) == []
    apply_gesture(bench, {"type": "add", "points": [[1, 1, 1]], "data": made_on})
    assert rows_of(bench) == []
    bench.setup.change("source", kind="sample")
    assert len(rows_of(bench)) == 101


def test_edits_follow_a_swap_of_classes_and_a_file_that_comes_again():
    content = b"a,b,kind\n1,2,x\n3,1,y\n4,4,z\n"
    bench = Workbench()
    setup = bench.setup
    setup.use_file(File("a.csv", content), Choices(positive="x", negative="y"))
    do(bench, "add", points=[[9, 9, 1]])
    setup.use_file(setup.file, Choices("kind", ("a", "b"), "y", "x"))
    assert rows_of(bench) == [(1, 2, -1), (3, 1, 1), (9, 9, -1)]
    setup.use_file(setup.file, Choices())
    assert (len(rows_of(bench)), bool(setup.history.present), bool(setup.edits_elsewhere)) == (3, False, True)
    setup.use_file(*setup.as_last_edited(File("again.csv", content)))
    assert rows_of(bench) == [(1, 2, -1), (3, 1, 1), (9, 9, -1)]


def test_choosing_what_was_proposed_keeps_the_edits():
    bench = Workbench()
    do(bench, "add", points=[[9, 9, 1]])
    bench.setup.use_file(bench.setup.file, bench.original().selection.choices)
    assert len(rows_of(bench)) == 101


def test_too_many_drawn_points_are_refused_and_nothing_is_lost():
    bench = Workbench()
    with pytest.raises(InputError, match="limit"):
        do(bench, "add", points=[[1, 1, 1]] * 10_001)
    assert len(rows_of(bench)) == 100


def test_display_options_never_retrain():
    bench = Workbench()
    study = bench.study()
    do(bench, "set", group="view", changes={"curve": "loss", "reference": "target"})
    do(bench, "probe", at=[1, 2])
    assert bench.study() is study
    do(bench, "set", group="settings", changes={"rate": 2})
    assert bench.study() is not study


@pytest.mark.parametrize("build", [playground_scene, dual_scene])
def test_drawing_a_run_again_trains_nothing(build, monkeypatch):
    bench = Workbench()
    bench.setup.change("settings", max_updates=20)
    study = bench.study(as_dual(bench.setup.settings, "linear") if build is dual_scene else None)
    offers = build(study).spec["verdict"]["offers"]
    assert offers[0]["label"].startswith("Standardize")
    monkeypatch.setattr(Perceptron, "update", lambda *_: pytest.fail("trained again"))
    assert build(study, Showing(curve="loss")).spec["verdict"]["offers"] == offers


def test_own_picks_are_dropped_once_they_are_no_mistakes():
    bench = Workbench(Setup(Source(sample="li_hang")))
    do(bench, "take-over")
    for row in (1, 3):
        assert do(bench, "pick", row=row, step=None) is None
    assert bench.study().run.picks.tolist() == [0, 2]
    do(bench, "replace", pairs=[[[1, 1, -1], [1, 1, 1]]])
    assert bench.study().run.updates == 0


def test_the_dual_form_leaves_picks_from_a_random_start_alone():
    bench = Workbench()
    bench.setup.change("settings", init="random")
    bench.setup.own_picks = picks = tuple(bench.study().run.picks[:5].tolist())
    assert bench.study(as_dual(bench.setup.settings, "linear")).run.updates == 70
    assert bench.setup.own_picks == picks


def test_the_lessons_show_what_they_promise():
    runs = []
    for lesson in LESSONS:
        setup = lesson.applied_to(Setup())
        dual = as_dual(setup.settings, setup.view.kernel) if lesson.page == "Dual_form" else None
        runs.append(Workbench(setup).study(dual).run)
    assert [run.stop == "converged" for run in runs] == [True, True, True, False, False, True]
    assert runs[0].updates == 7
    assert 200 <= runs[1].updates < 1000 < runs[2].updates


def test_the_page_tries_a_large_set_before_refusing_it():
    setup = Setup(Source(kind="generate"))
    setup.change("recipe", shape="blobs", points=300, dimension=500)
    assert playground_scene(Workbench(setup).study()).spec["verdict"]["tone"] == "good"
    setup.change("settings", max_updates=20_000)
    with pytest.raises(InputError, match="is 5,000 updates"):
        Workbench(setup).study()
