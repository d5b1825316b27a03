import base64
import json
import zlib
from urllib.parse import parse_qsl

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from pla_core import InputError
from pla_lab.data.files import File
from pla_lab.data.tables import ColumnChoices
from pla_lab.session.gestures import apply_gesture
from pla_lab.session.saving import link_query, open_link, open_saved, save
from pla_lab.session.session import Session
from pla_lab.session.setup import Setup, SourceSettings
from tests.oracles import ROOT

FIXTURES = ROOT / "tests" / "fixtures"


def packed(document):
    return {"v": "1", "s": base64.urlsafe_b64encode(zlib.compress(json.dumps(document).encode())).decode()}


def opened_session(opened):
    session = Session()
    session.open(opened.setup)
    return session


def test_a_version_1_link_gives_the_same_run_for_ever():
    opened = open_link(dict(parse_qsl((FIXTURES / "link-v1.txt").read_text().strip())))
    report = opened_session(opened).report()
    assert (opened.step, len(report.prepared.X), report.run.picks[:8].tolist()) == (
        12,
        30,
        [15, 17, 24, 29, 28, 13, 3, 29],
    )
    assert report.run.result.tolist() == pytest.approx([-2.48004869, -1.61288585, -1.31339632])


def test_a_version_1_file_gives_the_same_run_for_ever():
    opened = open_saved((FIXTURES / "saved-v1.json").read_bytes())
    session = opened_session(opened)
    report = session.report()
    assert (opened.page, opened.step, opened.setup.probe) == ("Proof", 2, (1, 1))
    assert (session.dataset().positive, session.dataset().X.tolist()) == (
        "否",
        [[3, 3], [4, 3.5], [1, 1], [0, 2]],
    )
    assert (report.run.picks[:2].tolist(), len(report.prepared.test.y)) == ([1, 2], 2)
    assert json.loads(save(opened.setup, 2, "Proof")) == json.loads((FIXTURES / "saved-v1.json").read_bytes())


def test_300_points_with_every_digit_fit_in_a_link():
    session = Session(Setup(SourceSettings(kind="draw")))
    points = np.column_stack(
        [np.random.default_rng(0).normal(size=(300, 2)).round(12), np.resize([1, -1], 300)]
    )
    apply_gesture(session, {"type": "add", "points": points.tolist(), "data": session.setup.data_key})
    again = opened_session(open_link(dict(parse_qsl(link_query(session.setup, 0)))))
    assert (points[:, :2] == again.dataset().X).all()


def test_opening_a_set_up_loses_nothing_that_was_drawn_or_uploaded():
    session = Session(Setup(upload=File("mine.csv", b"1,2,1\n2,1,-1\n")))
    for kind in ("draw", "sample"):
        session.setup.change("source", kind=kind)
        apply_gesture(session, {"type": "add", "points": [[1, 1, 1]], "data": session.setup.data_key})
    session.open(open_saved(save(Setup())).setup)
    assert len(session.dataset().y) == 100
    session.setup.history.undo()
    for kind, count in (("sample", 101), ("draw", 1), ("upload", 2)):
        session.setup.change("source", kind=kind)
        assert len(session.dataset().y) == count


def test_nothing_of_an_upload_enters_a_link():
    setup = Setup(
        SourceSettings(kind="upload"),
        upload=File("secret.csv", b"secret,b,c\n7777,2,secret\n3,4,y\n"),
        probe=(7777, 2),
    )
    setup.file_choices = ColumnChoices(features=("secret", "b"), positive="secret")
    apply_gesture(
        Session(setup),
        {"type": "replace", "pairs": [[[7777, 2, 1], [7777, 2, -1]]], "data": setup.data_key},
    )
    assert setup.history.present
    text = zlib.decompress(base64.urlsafe_b64decode(dict(parse_qsl(link_query(setup, 0)))["s"] + "=="))
    assert json.loads(text) == {"source": {"kind": "upload"}}


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ({"v": "2", "s": ""}, "version 2"),
        ({"s": "abc"}, "damaged"),
        (packed({}) | {"t": "soon"}, "damaged"),
        (packed({"x": " " * 2_000_000}), "damaged"),
        (packed({"settings": {"rate": -1}}), "rate must be"),
        (packed({"settings": {"algorithm": "dual"}}), "page of its own"),
        (packed({"source": {"sample": "../app"}}), "sample must be"),
        (
            packed({"edits": {"draw {}": {"cleared": False, "changed": [], "added": [[1, 2, 7]]}}}),
            "Labels must be",
        ),
        (
            packed(
                {"edits": {'sample {"file": "data1"}': {"cleared": 0, "changed": [[500, None]], "added": []}}}
            ),
            "do not fit",
        ),
    ],
)
def test_a_bad_link_is_refused_with_its_cause(query, cause):
    with pytest.raises(InputError, match=cause):
        opened_session(open_link(query))


junk = st.recursive(
    st.none() | st.booleans() | st.floats() | st.integers() | st.text(max_size=3),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=3), inner, max_size=2),
    max_leaves=5,
)


@given(st.data())
def test_a_damaged_file_opens_or_is_refused_and_nothing_else(data):
    document = place = json.loads((FIXTURES / "saved-v1.json").read_bytes())
    while True:
        key = data.draw(st.sampled_from(sorted(place) if isinstance(place, dict) else range(len(place))))
        if not (isinstance(place[key], dict | list) and place[key] and data.draw(st.integers(0, 4))):
            break
        place = place[key]
    place[key] = data.draw(junk)
    try:
        report = opened_session(open_saved(json.dumps(document))).report()
    except InputError:
        return
    assert np.isfinite(report.run.weights).all()
