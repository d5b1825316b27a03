import subprocess
import sys

import numpy as np
import pytest

from pla_core import GeneratorSettings, InputError, Settings, train
from pla_core.courses import COURSES
from pla_core.declare import declared
from pla_lab.analysis.experiments.sweep import sweep
from pla_lab.analysis.limits import PAGE
from pla_lab.data.files import Upload
from pla_lab.data.tables import ColumnChoices
from pla_lab.session.lessons import LESSONS
from pla_lab.session.session import Session
from pla_lab.session.settings import GROUPS, SETTINGS
from tests.oracles import LI_HANG, plain_loop
from tests.server import ROOT
from tests.session.acts import LEAVES, do, pick, reloaded, rows_of, session_with, shown, uploaded

WITHOUT_A_HOST = """
import sys
sys.modules.update(dict.fromkeys(["streamlit", "pandas", "pyarrow", "plotly", "scipy", "chardet"]))
from pla_lab.session.saving import browser_copy, open_saved
from tests.session.acts import Session, do, shown

session = Session()
steps = [shown(session)["steps"]]
do(session, "set", changes={"sample": "li_hang"})
do(session, "add", points=[[5, 5, 1]])
session.resume(open_saved(browser_copy(session.setup)).setup)
for session.setup.page in ("Playground", "Proof", "Dual_form"):
    steps.append(shown(session)["steps"])
print(steps, shown(session)["plane"]["count"])
"""


def test_a_run_plays_with_streamlit_pandas_and_pyarrow_blocked():
    done = subprocess.run([sys.executable, "-c", WITHOUT_A_HOST], cwd=ROOT, capture_output=True, text=True)
    updates = len(plain_loop([[3, 3], [4, 3], [1, 1], [5, 5]], [1, 1, -1, 1])[0])
    assert done.stdout == f"{[70, *[updates] * 3]} 4\n", done.stderr


def test_no_two_settings_share_a_name():
    assert len(SETTINGS) == sum(len(declared(group)) for group in GROUPS)


@pytest.mark.parametrize(
    "hidden", [{"algorithm": "pocket"}, {"init": "random"}, {"patience": 1}, {"degree": 7}]
)
def test_a_setting_that_the_dual_page_hides_does_not_change_its_run(hidden):
    session = session_with("Dual_form", sample="li_hang", **hidden)
    assert not hidden.keys() & {
        name for each in SETTINGS.values() for name in session.setup.offered(each.section)
    }
    assert session.report().run.alpha.tolist() == [2, 0, 5]


def test_a_value_that_cannot_be_used_changes_nothing():
    session = Session()
    with pytest.raises(InputError, match="x₀"):
        do(session, "set", changes={"rate": 2, "x0": 1e-30})
    assert session.setup.chosen == {}


def test_display_options_and_a_visit_to_the_dual_form_never_retrain():
    session = Session()
    report = session.report()
    do(session, "set", changes={"curve": "loss", "reference": "target"})
    do(session, "probe", at=[1, 2])
    for session.setup.page in ("Dual_form", "Proof"):
        session.scene()
    assert session.report() is report
    do(session, "set", changes={"rate": 2})
    assert session.report() is not report


def picking():
    session = session_with(sample="li_hang")
    do(session, "take-over")
    pick(session, 1, 3, 3, 3, 2)
    return session


def test_picks_and_their_mode_stay_with_their_data():
    session = picking()
    session.setup.change(source="draw")
    for x in (1, 2):
        do(session, "add", points=[[x, 1, 1]])
    assert (shown(session)["controls"]["picking"], len(rows_of(session))) == (None, 2)
    session.setup.change(source="sample", sample="and")
    assert session.report().run.stop == "converged"
    session.setup.change(sample="li_hang")
    assert reloaded(session).report().run.picks.tolist() == [0, 2, 2, 2, 1]


def test_picks_that_are_no_mistakes_under_other_settings_return_with_their_own():
    session = picking()
    session.setup.change(zero="positive")
    assert "the first 0 of 5" in shown(session)["controls"]["tip"]
    session.setup.change(zero="mistake")
    assert session.report().run.updates == 5


def test_picks_follow_their_rows_when_another_is_erased():
    session = session_with(sample="li_hang")
    do(session, "take-over")
    pick(session, 2, 3)
    do(session, "hand-back")
    do(session, "replace", pairs=[[[3, 3, 1], None]])
    assert session.report().first_picks == [0, 1]


def test_done_keeps_a_finished_run_until_its_picks_are_forgotten():
    session = picking()
    pick(session, 3, 3, 3, 1, 3, 3)
    do(session, "hand-back")
    controls, run = shown(session)["controls"], session.report().run
    assert (run.w.tolist(), run.b, controls["picking"], controls["ownPicks"]) == ([2, 1], -5, None, 11)
    do(session, "forget-picks")
    assert session.report().run.updates == 7


def test_the_dual_form_leaves_picks_from_a_random_start_alone():
    session = session_with(init="random")
    first = session.report().run.picks[0]
    do(session, "take-over")
    pick(session, first + 1)
    session.setup.page = "Dual_form"
    assert session.report().run.updates == 70
    session.setup.page = "Playground"
    assert session.report().run.picks.tolist() == [first]


@pytest.mark.parametrize(("quantity", "value"), [("x0", 30), ("points", 100), ("points", 30)])
def test_a_run_opened_from_a_sweep_leaves_the_experiment_as_it_was(quantity, value):
    session = session_with("Experiments", source="generate", order="shuffled", seed=9)
    do(session, "add", points=[[5, 5, 1]])
    before = session.repetition().values, rows_of(session)
    (outcome,) = sweep(session.repetition(), quantity, (value,), 3, PAGE).outcomes
    session.replay(1, outcome.repetition.of_seed(int(outcome.repeats.seeds[0])))
    session.setup.page = "Playground"
    session = reloaded(session)
    assert session.report().run.updates == outcome.repeats.updates[0]
    assert len(rows_of(session)) == (value if quantity in declared(GeneratorSettings) else 101)
    session.setup.page = "Experiments"
    assert (session.repetition().values, rows_of(session)) == before


def test_points_drawn_on_an_opened_run_are_kept_when_it_is_left():
    session = Session()
    session.replay(1, session.repetition().changed(order="shuffled"))
    do(session, "add", points=[[5, 5, 1]])
    session.setup.end_replay()
    assert session.report().run.updates == 70
    session.setup.history.bring_back()
    assert len(rows_of(session)) == 101


def test_the_lessons_show_what_they_promise():
    session, runs = picking(), []
    for lesson in LESSONS:
        session.open_lesson(lesson)
        assert shown(session)["controls"]["tip"] == str(lesson.watch)
        runs.append(session.report().run)
    assert [run.stop == "converged" for run in runs] == [True, True, True, False, False, True]
    assert runs[0].updates == 7
    assert 200 <= runs[1].updates < 1000 < runs[2].updates


def test_the_page_tries_a_large_set_before_refusing_it():
    session = session_with(source="generate", shape="blobs", points=300, dimension=500)
    assert shown(session)["verdict"]["tone"] == "good"
    session.setup.change(max_updates=20_000)
    assert shown(session)["verdict"]["tone"] == "good"
    session.setup.change(points=3000, noise=0.3)
    assert "is 5,000 updates" in shown(session)["verdict"]["parts"][0]


def test_a_course_sets_its_conventions_in_plain_sight_and_takes_them_back():
    session = session_with(sample="iris", x0=2)
    session.setup.change(course="raschka")
    session.setup.change(epochs=6)
    assert list(map(str, session.setup.course_conventions)) == [
        "A score of zero: counts as +1",
        "Learning rate η: 0.2",
    ]
    assert reloaded(session).setup.settings == Settings(zero="positive", rate=0.2, epochs=6, x0=2)
    session.setup.change(course="lin")
    assert session.setup.settings == Settings(zero="negative", epochs=6, x0=2)


@pytest.mark.parametrize("course", COURSES)
@pytest.mark.parametrize("given", [{}, {"algorithm": "pocket"}, {"order": "first"}, {"rule": "mira"}])
def test_a_course_means_the_same_in_python_and_on_the_page(course, given):
    session = session_with(sample="li_hang")
    session.setup.change(course=course, **given)
    assert train(*LI_HANG, course=course, **given).settings == session.report().settings


def test_mit_writes_theta_but_leaves_the_visitors_own_names_alone():
    session = uploaded(b"w,b,kind\n1,2,w\n3,1,b\n")
    session.setup.change(course="mit")
    scene = shown(session)
    assert "θ ← θ + x" in scene["sentences"][1]
    assert scene["plane"]["titles"] == ["w", "b"]
    session.setup.change(course="li-hang")
    assert "w ← w + x" in shown(session)["sentences"][1]


def test_ten_classes_can_be_drawn_and_those_past_two_wait_while_there_are_two_sides():
    session = session_with(source="draw")
    do(session, "add", points=[[0, 0, -1]])
    session.setup.change(multiclass=True)
    do(session, "add", points=[[np.cos(place), np.sin(place), place] for place in range(9, 0, -1)])
    do(session, "replace", pairs=[[[0, 0, 0], [-9, -9, 0]]])
    session = reloaded(session)
    assert (len(session.report().classes), session.report().run.stop) == (10, "converged")
    session.setup.change(multiclass=False)
    assert rows_of(session) == [(-9, -9, -1), (np.cos(1), np.sin(1), 1)]


def test_all_classes_at_once_takes_no_notice_of_a_chosen_pair():
    session = uploaded(choices=ColumnChoices(positive="x", negative="y"))
    session.setup.use_test(Upload.of("test.csv", LEAVES))
    session.setup.change(multiclass=True)
    assert (session.report().classes, len(session.prepared().test.X)) == (("x", "y", "z"), 4)


def test_a_cancelled_run_of_many_features_still_counts_its_rows():
    session = session_with(sample="iris")
    session.cancel()
    scene = shown(session)
    mistakes = scene["readouts"][1]
    assert (mistakes["value"], mistakes["suffix"], scene["plane"]["count"]) == ("–", "/ 150", 150)


def test_settings_that_were_once_cancelled_run_when_they_are_chosen_again():
    session = session_with()
    session.cancel()
    for rate in (2, 1):
        session.setup.change(rate=rate)
        assert "converges in 70 updates" in shown(session)["verdict"]["parts"]


def test_sharing_leaves_cancelled_work_cancelled():
    session = session_with()
    session.cancel()
    session.apply({"type": "share", "step": 0, "number": 1})
    assert (session.is_cancelled, session.answered) == (True, 1)


@pytest.mark.parametrize("ending", [{"max_updates": 1}, {"epochs": 1}])
def test_a_run_may_end_among_the_picks(ending):
    session = session_with(sample="li_hang", table="visits")
    do(session, "take-over")
    pick(session, 3, 1)
    do(session, "hand-back")
    session.setup.change(**ending)
    assert "the first 1 of 2" in shown(session)["controls"]["tip"]
