"""`pla_lab.show` without a browser."""

import subprocess
import sys
import threading

import numpy as np
import pandas as pd
import pytest
from IPython.lib.pretty import pretty
from ipywidgets import Widget
from scipy.sparse import csr_array
from sklearn.linear_model import Perceptron

import pla_lab
from pla_core import InputError, train
from pla_lab.hosts.compact.front import Front
from pla_lab.hosts.notebook.worker import Worker
from pla_lab.session.saving import open_saved, save
from pla_lab.session.session import Session
from tests.server import ROOT

X, y = [[3, 3], [4, 3], [1, 1]], [1, 1, -1]
FRAME = pd.DataFrame(
    {"height": [3.0, 4, 1], "{w}": pd.array([3, 3, 1], "Int64"), "kind": ["狗", "狗", "cat"]}
)


def click(widget, **request):
    widget._channel._handle_custom_msg(request, [])


def panel_of(widget):
    with widget._worker.settled() as front:
        return front.answer().state["panel"]


@pytest.mark.parametrize(
    ("points", "labels", "classes"),
    [
        (X, y, ("-1", "1")),
        (np.array(X, np.float32), np.array([[1.0], [1.0], [0.0]]), ("0", "1")),
        (np.array(X, object), [True, True, False], ("False", "True")),
        (pd.DataFrame(X), pd.Series(["正", "正", "负"], dtype="category"), ("负", "正")),
        (X, [10, 10, 9], ("9", "10")),
        (csr_array(X), y, ("-1", "1")),
        (FRAME, "kind", ("cat", "狗")),
        (FRAME.iloc[:, :2], FRAME.kind, ("cat", "狗")),
    ],
)
def test_any_form_of_the_textbook_example_gives_its_answer(points, labels, classes):
    widget = pla_lab.show(points, labels)
    assert (widget.X.tolist(), widget.y.tolist(), tuple(widget.classes.values())) == (X, y, classes)
    assert (widget.run.updates, widget.run.w.tolist(), widget.run.b) == (7, [1, 1], -3)


def test_the_line_is_scikit_learns_and_stays_in_the_units_of_x_under_scaling():
    random = np.random.default_rng(1)
    points, labels = random.normal(5, 3, (40, 3)), random.choice(["a", "b"], 40)
    scaled = (points - points.mean(axis=0)) / points.std(axis=0)
    peer = Perceptron(shuffle=False, max_iter=5, tol=None).fit(scaled, labels)
    widget = pla_lab.show(points, labels, course="scikit-learn", epochs=5, standardize=True)
    assert np.array_equal(widget.X, points)
    assert widget.run.w == pytest.approx(peer.coef_[0])
    assert widget.line[0] + points @ widget.line[1:] == pytest.approx(peer.decision_function(scaled))


@pytest.mark.filterwarnings("ignore:Only one row has the class")
def test_more_than_two_classes():
    points, labels = [[0, 5], [5, 0], [-5, -5], [0, 6]], [7, 8, 9, 7]
    assert pla_lab.show(points, labels).classes == {-1: "the rest", 1: "7"}
    assert pla_lab.show(points, labels, positive=9, negative=7).y.tolist() == [-1, 1, -1]
    widget = pla_lab.show(points, labels, multiclass=True)
    assert [widget.classes[each] for each in widget.run.predict(points)] == ["7", "8", "9", "7"]
    assert widget.y.tolist() == [0, 1, 2, 0]


@pytest.mark.parametrize(
    ("label", "warning"),
    [("dgo", "Only one row has the class.*dgo"), ("Dog", "dog and Dog count as one class")],
)
def test_a_label_that_looks_mistyped_is_pointed_out(label, warning):
    with pytest.warns(UserWarning, match=warning) as caught:
        pla_lab.show(np.arange(11), ["cat"] * 5 + ["dog"] * 5 + [label], epochs=1)
    assert caught[0].filename == __file__


def test_drawn_points_come_back_and_widgets_keep_apart():
    first, second = pla_lab.show(), pla_lab.show()
    for number, (point, label) in enumerate(zip(X, y, strict=True), 1):
        click(first, type="add", points=[[*point, label]], number=number)
    click(first, type="field", name="rate", value="2", number=4)
    assert (first.X.tolist(), first.y.tolist(), first.run.b, first.settings) == (X, y, -6, {"rate": 2})
    assert (second.X.shape, second.y.shape, second.run, second.settings) == ((0, 2), (0,), None, {})


def test_the_widget_and_the_notebook_never_share_an_array():
    points = np.array(X, float)
    widget = pla_lab.show(points, y)
    points[:] = widget.X[:] = 0
    widget.change(rate=2)
    assert (widget.X.tolist(), widget.run.b) == (X, -6)


def test_the_playhead_stays_within_the_run():
    widget = pla_lab.show(X, y, step=-1)
    assert widget.step == 7
    for wanted, step in [(np.int64(3), 3), (-2, 6), (99, 7)]:
        widget.step = wanted
        assert widget.step == step
    widget.change(max_updates=2)
    assert widget.step == 2
    with pytest.raises(InputError, match="step must be a whole number"):
        widget.step = 1.5


@pytest.mark.parametrize(
    "settings",
    [{"algorithm": "dual", "kernel": "rbf"}, {"course": "raschka", "rate": 3}, {"rule": "mira", "x0": 0}],
)
def test_keywords_mean_what_they_mean_to_train(settings):
    widget = pla_lab.show(X, y, max_updates=50, **settings)
    assert widget.run.settings == train(X, y, max_updates=50, **settings).settings


@pytest.mark.parametrize(
    ("data", "settings", "cause"),
    [
        ((X,), {}, "Give both X and y"),
        ((X, [1, -1]), {}, "one label for each of the 3 rows"),
        (([[1, 2], [3], [4, 5]], y), {}, "X must be a rectangular array"),
        (([[1, 2], [3, np.nan], [4, 5]], y), {}, "Row 2 holds nan"),
        ((np.ma.masked_equal(X, 4), y), {}, "masked"),
        ((X, ["a", None, "b"]), {}, "Row 2 has no class"),
        ((X, [1, -1, np.nan]), {}, "Row 3 has no class"),
        ((np.zeros((30, 2)), np.arange(30) / 7), {}, "too many different values"),
        ((FRAME, y), {}, "Column 'kind' holds text"),
        ((FRAME, "sort"), {}, "no column 'sort'"),
        ((X, y), {"epoch": 3}, "Did you mean epochs"),
        ((X, y), {"learning_rate": 3}, "Did you mean rate"),
        ((X, y), {"rate": -1}, "rate must be a number"),
        ((X, y), {"kernel": "rbf"}, "kernel needs algorithm dual"),
        ((X, y), {"start": [1, 2]}, "start"),
        ((X, y), {"positive": 5}, "There is no class 5"),
        ((X, y), {"view": "Data"}, "view must be one of"),
        ((X, y), {"language": "fr"}, "language must be one of"),
        ((X, y), {"sample": "xor"}, "one source of data"),
    ],
)
def test_bad_input_is_refused_with_its_cause(data, settings, cause):
    with pytest.raises(InputError, match=cause):
        pla_lab.show(*data, **settings)


def test_a_refused_change_changes_nothing():
    widget = pla_lab.show(X, y)
    with pytest.raises(InputError):
        widget.change(rate=2, positive=-1, view="proof", start=[1, 2])
    assert (widget.settings, widget.y.tolist(), widget._session.setup.page) == ({}, y, "Playground")


def test_a_set_up_saved_in_a_notebook_opens_in_the_app_with_its_edits():
    widget = pla_lab.show(FRAME, "kind")
    click(widget, type="add", points=[[0.1, 2, -1]], number=1)
    points = widget.X
    opened = Session(open_saved(save(widget._session.setup)).setup)
    assert opened.dataset().X.tolist() == points.tolist() == [*X, [0.1, 2]]
    assert opened.reading.selection_if_unchanged.dataset.features == ("height", "{w}")


def test_no_file_is_written_until_a_set_up_is_saved(monkeypatch):
    monkeypatch.setattr("pla_lab.hosts.notebook.arrays.columns_csv", lambda _: pytest.fail("written"))
    widget = pla_lab.show(X, y)
    widget.change(positive=-1)
    assert widget.run.b == 3


def test_a_table_that_a_set_up_displaces_comes_back_with_its_edits():
    widget = pla_lab.show(X, y)
    saved = save(widget._session.setup)
    click(widget, type="add", points=[[0.1, 2, -1]], number=1)
    assert "Edited by hand" in panel_of(widget)["summary"]
    click(widget, type="open", text=saved.decode(), number=2)
    assert widget.X.tolist() == X
    [earlier] = [each for each in panel_of(widget)["items"] if each["name"] == "earlier"]
    click(widget, type="field", name="earlier", value=earlier["options"][1]["name"], number=3)
    assert widget.X.tolist() == [*X, [0.1, 2]]


def test_a_check_at_the_end_of_a_cell_shows_its_sentence():
    assert pretty(pla_lab.check(X, y, weights=[-0.3, 0.1, 0.1])).startswith("Right under another convention")


def test_work_that_reports_no_progress_is_not_taken_for_a_dead_kernel():
    front, told, goes_on = Front(), [], threading.Event()
    worker = Worker(front, lambda _: goes_on.wait(20), told.append, print)
    worker.post({"type": "refresh"})
    goes_on.set()
    assert 0 in told


def test_cancel_overtakes_a_long_run(monkeypatch):
    monkeypatch.setattr("pla_lab.hosts.notebook.worker.FIRST_SHOWN_SECONDS", 0)
    monkeypatch.setattr("pla_lab.hosts.notebook.worker.REDRAWN_SECONDS", 0)
    answers, done = [], threading.Event()

    def publish(answer):
        answers.append(answer.spec["verdict"]["parts"])
        done.set()

    worker = Worker(Front(), publish, lambda share: share and worker.post({"type": "cancel"}), print)
    worker.post({"type": "field", "name": "sample", "value": "overlap"})
    assert done.wait(20)
    assert answers == [["Cancelled"]]


def test_widgets_share_one_library_even_after_all_were_closed():
    closed = pla_lab.show()._library
    Widget.close_all()
    first, second = pla_lab.show(), pla_lab.show()
    assert closed is not first._library is second._library


@pytest.mark.parametrize(
    ("settings", "text"),
    [
        (
            {"max_updates": 1},
            "LinearRun: reached its budget after 1 update; w = (3, 3), b = 1; wrong on 1 of 3 rows",
        ),
        (
            {"algorithm": "pocket", "epochs": 1},
            "ran out of epochs after 2 updates; pocket w = (3, 3), b = 1;",
        ),
        ({"algorithm": "voted"}, "converged after 7 updates; its weights vote>"),
        ({"multiclass": True}, "weights for 2 classes; wrong on 0 of 3 rows"),
        ({"lift": 3, "max_updates": 1}, "w = (3, 3, 9, 9, 9, 27, …)"),
    ],
)
def test_a_run_prints_its_answer(settings, text):
    assert text in repr(train(X, y, **settings))


def test_the_package_imports_nothing_and_a_missing_extra_is_named():
    code = "import sys, pla_lab; assert 'numpy' not in sys.modules; sys.modules['anywidget'] = None; pla_lab.show()"
    ended = subprocess.run([sys.executable, "-c", code], cwd=ROOT, capture_output=True, text=True)
    assert 'pip install ".[notebook]"' in ended.stderr.splitlines()[-1]


@pytest.mark.slow
def test_the_example_notebook_reproduces_the_book_and_finds_the_slip(tmp_path, monkeypatch):
    monkeypatch.setenv("IPYTHONDIR", str(tmp_path))
    import nbformat  # here, since it takes every worker over a second to import
    from nbclient import NotebookClient

    notebook = nbformat.read(ROOT / "examples" / "homework.ipynb", 4)
    NotebookClient(notebook, resources={"metadata": {"path": ROOT}}).execute()
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", ())]
    printed = "\n".join(each.get("text") or each.data["text/plain"] for each in outputs)
    assert "converged after 7 updates; w = (1, 1), b = -3" in printed
    assert "b += eta * y" in printed, printed
    assert "w = (0.5, 0.5), b = -1.5" in printed
    assert not [each for each in outputs if each.get("name") == "stderr"]
