"""The reader as the command and a session use it."""

import base64
import json

import numpy as np
import pytest

from pla_core import train
from pla_lab.analysis.experiments.repetition import run_each
from pla_lab.analysis.limits import PAGE
from pla_lab.commands.main import main
from pla_lab.data.files import File, Upload
from pla_lab.data.tables import ColumnChoices
from pla_lab.session.saving import link_query, open_file_or_link, save
from pla_lab.session.session import Session
from tests.session.acts import reloaded, rows_of, uploaded
from tests.tables.test_workbooks import ROWS, workbook

TOSS_UP = "".join(f"{n % 2},{n}.5,{n // 2 % 2}\n" for n in range(12))


@pytest.fixture
def fit(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(words, **files):
        for name, content in files.items():
            (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        code, (out, err) = main(["fit", *words.split(), "--json"]), capsys.readouterr()
        return json.loads(out) if code == 0 else (code, err)

    return run


def opened(content):
    session = Session()
    session.open(open_file_or_link(content if isinstance(content, bytes) else content.encode()).setup)
    return session


def test_several_files(fit):
    by_class = fit("no yes", no="1,1\n", yes="3,3\n4,3\n")
    assert (by_class["rows"], by_class["positive"]) == (3, "yes")
    by_labels = fit("x --labels y --test x --test-labels y", x="3,3\n4,3\n1,1\n", y="1\n1\n-1\n")
    assert (by_labels["w"], by_labels["b"], by_labels["test_error"]) == ([1, 1], -3, 0)


def test_a_toss_up_names_the_candidates(fit):
    code, message = fit("t", t=TOSS_UP)
    assert (code, "x3, x1" in message, "--label" in message) == (2, True, True)
    assert fit("t --label 1")["label"] == "x1"


def test_notes_hold_all_that_the_reader_said(fit):
    result = fit("t --predict new", t="Title\nid,a,label\n1,1.5,1\n2,?,1\n3,-2,-1\n", new="who,a\ny,2\nx,?\n")
    assert [note.split(":")[0] for note in result["notes"]] == [
        "Skipped line 1, which is not a row of data",
        "Left out",
        "Dropped",
        "Not predicted",
    ]


@pytest.mark.parametrize("settings", [{}, {"init": "random"}])
def test_a_wide_file_reports_every_weight(fit, settings):
    X, y = np.zeros((3, 2000)), [1, -1, 1]
    X[0, 4], X[1, 1999], X[2, 700] = 1, 2, 3
    options = "".join(f" --{name} {value}" for name, value in settings.items())
    result, run = (
        fit("t --first-rows 3" + options, t="1 5:1\n-1 2000:2\n1 701:3\n-1 9:1\n"),
        train(X, y, **settings),
    )
    assert (result["features"], result["w"]) == ([f"x{n}" for n in range(1, 2001)], run.w.tolist())


@pytest.mark.slow
def test_the_training_workbook_is_tested_on_its_other_sheet(fit):
    flipped = [ROWS[0], *([a, b, not label] for a, b, label in ROWS[1:])]
    result = fit("book --test book", book=workbook(Train=ROWS, Test=flipped))
    assert result["test_error"] == 1 - result["mistakes"] / 4


def test_many_classes_are_predicted_by_name(fit):
    result = fit("t --multiclass --predict t", t="a,b,kind\n1,0,u\n0,1,v\n-1,-1,w\n")
    assert result["predictions"]["prediction"] == ["u", "v", "w"]


@pytest.mark.parametrize(
    ("upload", "choices"),
    [
        (Upload((File("u.csv", b"1,1\n2,1\n"), File("v.csv", b"3,3\n"))), ColumnChoices()),
        (Upload((File("x", b"1\n2\n3\n"), File("y", b"1\n0\n1\n")), has_labels=True), ColumnChoices()),
        (
            Upload.of("t", b"a,b,label\n1,u,1\n2,v,0\n3,w,1\n1,u,0\n"),
            ColumnChoices(None, ("a", "b"), one_hot=("a",), first_rows=3),
        ),
        (Upload((File("t", ("1.5,男\n2.5,女\n" * 30).encode("gbk")),), language="zh_CN"), ColumnChoices()),
    ],
    ids=["classes", "labels", "categories", "language"],
)
def test_a_reading_survives(upload, choices):
    session = Session()
    session.setup.use_upload(upload, choices)
    for again in (
        reloaded(session),
        opened(save(session.setup)),
        opened(link_query(session.setup, 0, with_table=True)),
    ):
        assert rows_of(again) == rows_of(session)
        assert again.setup.reading.selection_if_unchanged.dataset.features == session.dataset().features
    assert reloaded(session).setup.reading.choices == session.setup.reading.choices


@pytest.mark.parametrize(
    ("text", "label", "features"),
    [
        (TOSS_UP, "x3", ("x1", "x2")),
        ("1.5,1,0\n2.5,0,1\n" * 4, "x3", ("x1", "x2")),
        ("amount_paid,sales_to_date,a,label\n405711,30000,1.5,1\n252315,40000,2,0\n", "label", ("a",)),
        ("1 1:1\n-1 1500:1\n", "label", tuple(f"x{n}" for n in range(1, 1501))),
        ("5 2 1\n1 2 1\n2 3 1\n0 1 -1\n1 0 -1\n2 0 -1\n", "x3", ("x1", "x2")),
        ("0,5;1\n1,5;-1\n", "x2", ("x1",)),
    ],
    ids=["toss-up", "one-hot", "amounts", "wide", "counts", "decimal comma"],
)
def test_version_1_opens_with_the_columns_that_it_had(text, label, features):
    upload = {"name": "t", "options": {}, "content": base64.b64encode(text.encode()).decode()}
    document = {
        "format": "perceptron-lab",
        "version": 1,
        "page": "Playground",
        "step": 0,
        "source": {"kind": "upload"},
        "upload": upload,
    }
    dataset = opened(json.dumps(document)).dataset()
    assert (dataset.label, dataset.features) == (label, features)


@pytest.mark.slow
def test_word_counts_play_and_repeat_within_the_pages_limits():
    draw = np.random.default_rng(0)
    rows = [np.unique(draw.integers(1, 47_206, 25)) for _ in range(600)]
    text = "".join(f"{draw.choice([-1, 1])} " + " ".join(f"{n}:0.2" for n in row) + "\n" for row in rows)
    session = uploaded(text.encode(), ColumnChoices(first_rows=200))
    session.setup.change(order="sampled")
    assert session.report().run.result_mistakes <= 1
    assert session.scene()
    assert run_each([session.repetition()], 1000, PAGE)[0].unconverged < 100
