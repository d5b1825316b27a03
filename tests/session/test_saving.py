import base64
import json
import zlib
from dataclasses import fields, replace
from urllib.parse import parse_qsl

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from pla_core import InputError
from pla_lab.data import files
from pla_lab.data.edits import Edits
from pla_lab.data.files import Upload
from pla_lab.data.tables import ColumnChoices, ReadOptions, read_table
from pla_lab.session.saving import link_query, open_file_or_link, open_link, open_saved, save
from pla_lab.session.saving.schema import WHEN_ABSENT
from pla_lab.session.saving.uploads import COLUMNS, OPTIONS
from pla_lab.session.session import Session
from pla_lab.session.settings import SETTINGS
from tests.server import ROOT
from tests.session.acts import do, pick, reloaded, rows_of, session_with, shown, uploaded

FIXTURES = ROOT / "tests" / "fixtures"
# What the release that wrote each file gave for it: rows, updates, and (b, w).
FOR_EVER = {
    "link-v1.txt": (30, None, [-2.48004869, -1.61288585, -1.31339632]),
    "drawn-pocket-v1.txt": (5, 26, [0, -1.8, 1.35]),
    "generated-v1.txt": (41, 8, [0.52473322, 0.90232601, 1.3468101]),
    "own-picks-v1.txt": (3, 11, [-5, 2, 1]),
    "upload-edits-v1.json": (19, 16, [0, -14.48, 8.21]),
    "upload-gbk-v1.json": (19, 16, [0, 7.83, -5.44]),
    "saved-v2.json": (19, 16, [0, -14.48, 8.21]),
    "link-v2.txt": (19, 16, [0, -14.48, 8.21]),
}


def packed(document, version="2"):
    return {
        "v": version,
        "s": base64.urlsafe_b64encode(zlib.compress(json.dumps(document).encode())).decode(),
    }


def unpacked(query):
    return json.loads(zlib.decompress(base64.urlsafe_b64decode(dict(parse_qsl(query))["s"] + "==")))


def opened(content, session=None):
    session = session or Session()
    session.open(open_file_or_link(content if isinstance(content, bytes) else content.encode()).setup)
    return session


@pytest.mark.parametrize("name", FOR_EVER)
def test_a_stored_set_up_gives_the_same_run_for_ever_also_when_saved_again(name):
    rows, updates, line = FOR_EVER[name]
    first = opened((FIXTURES / name).read_bytes())
    copies = opened(save(first.setup)), opened(link_query(first.setup, 0, with_table=True)), reloaded(first)
    for session in (first, *copies):
        report = session.report()
        if updates is None:
            assert (len(report.prepared.X), report.run.picks[:8].tolist()) == (
                rows,
                [15, 17, 24, 29, 28, 13, 3, 29],
            )
            assert [report.run.b / report.settings.x0, *report.run.w] == pytest.approx(line)
        else:
            assert (len(session.dataset().X), report.run.updates) == (rows, updates)
            assert report.lines(report.run.result) == pytest.approx(line)


def test_a_version_1_file_opens_whole():
    first = open_saved((FIXTURES / "saved-v1.json").read_bytes())
    for setup in (first.setup, open_saved(save(first.setup)).setup):
        session = Session(setup)
        assert (setup.page, first.step) == ("Proof", 2)
        assert [setup.value(name) for name in ("probe", "curve", "runs", "values")] == [
            (1, 1),
            "loss",
            200,
            (1, 2),
        ]
        assert (session.dataset().positive, session.dataset().X.tolist()) == (
            "否",
            [[3, 3], [4, 3.5], [1, 1], [0, 2]],
        )
        assert (session.report().run.picks[:2].tolist(), len(session.prepared().test.y)) == ([1, 2], 2)


def test_a_version_1_upload_keeps_a_first_row_that_the_reader_would_now_ask_about():
    rows = [(0, 1, 0), (0.5, 1.5, 1), (2.5, 0.5, 0), (1.5, 3.5, 1), (3.5, 2.5, 0)]
    content = "\n".join(",".join(map(str, row)) for row in rows).encode()
    with pytest.raises(InputError, match="may name the columns"):
        read_table(content)
    upload = {"name": "a.csv", "options": {}, "content": base64.b64encode(content).decode()}
    session = Session(open_link(packed({"source": {"kind": "upload"}, "upload": upload}, "1")).setup)
    assert session.dataset().X.tolist() == [list(row[:2]) for row in rows]


def test_version_1_edits_under_other_choices_are_set_aside():
    edits = {"cleared": False, "changed": [], "added": [[9, 9, 1]]}
    key = 'sample {"features": ["x1", "x2"], "file": "and", "label": "label", "negative": "1", "positive": "-1"}'
    session = Session(open_link(packed({"source": {"sample": "and"}, "edits": {key: edits}}, "1")).setup)
    assert len(rows_of(session)) == 4
    session.setup.history.bring_back()
    assert rows_of(session)[-1] == (9, 9, -1)


def test_a_version_1_link_to_the_dual_form_keeps_the_order_that_pocket_gave_it():
    query = packed({"source": {"sample": "li_hang"}, "settings": {"algorithm": "pocket"}}, "1")
    assert Session(open_link(query, "Dual_form").setup).report().run.alpha.tolist() == [0, 1, 3]


def test_the_schema_names_every_setting_and_choice():
    assert WHEN_ABSENT.keys() == SETTINGS.keys()
    assert [set(OPTIONS), set(COLUMNS)] == [
        {each.name for each in fields(kind)} for kind in (ReadOptions, ColumnChoices)
    ]


def test_a_later_default_or_reader_changes_nothing_that_was_saved(monkeypatch):
    session = uploaded()
    do(session, "replace", pairs=[[[3, 1, 8, -1], None]])
    saved, link = save(session.setup), link_query(session.setup, 0, with_table=True)
    monkeypatch.setitem(SETTINGS, "rate", replace(SETTINGS["rate"], default=0.5))
    monkeypatch.setattr(type(session.setup.settings), "rate", 0.5)
    monkeypatch.setattr(files, "read_table", lambda *_, **__: pytest.fail("the file was read again"))
    for each in (saved, link):
        assert opened(each).report().run.weights.tolist() == session.report().run.weights.tolist()


def test_a_thousand_clicked_points_fit_in_a_link():
    session, rng = session_with(source="draw"), np.random.default_rng(0)
    points = np.column_stack([rng.uniform(-5, 5, (1000, 2)).round(2), rng.choice([1, -1], 1000)])
    do(session, "add", points=points.tolist())
    assert rows_of(opened(link_query(session.setup, 0))) == rows_of(session)


def test_what_is_opened_loses_nothing_that_was_drawn_picked_or_pasted():
    theirs, mine = uploaded(b"p,q,label\n1,2,1\n2,1,-1\n"), uploaded()
    for session, x in ((theirs, 1), (mine, 2)):
        session.setup.change(source="draw")
        do(session, "add", points=[[x, x, 1]])
    mine.setup.change(source="sample")
    do(mine, "take-over")
    pick(mine, 1)
    opened(link_query(Session().setup, 0), mine)
    assert mine.report().run.updates == 70
    mine = reloaded(opened(save(theirs.setup), mine))
    assert rows_of(mine) == [(1, 1, 1)]
    mine.setup.history.bring_back()
    assert rows_of(mine) == [(2, 2, 1)]
    mine.setup.show_upload(mine.setup.earlier_uploads[0])
    assert len(rows_of(mine)) == 4
    mine.setup.change(source="sample")
    mine.setup.history.bring_back()
    assert mine.report().run.updates == 1


SECRETS = b"name,secret,b,kind\nann,7777,2,hush\nbob,3,4,y\ncy,5,5,y\n"


def test_nothing_of_an_upload_enters_a_link():
    session = uploaded(SECRETS, ColumnChoices(features=("secret", "b"), positive="hush"))
    do(session, "replace", pairs=[[[7777, 2, 1], [7777, 3, -1]]])
    do(session, "probe", at=[7777, 2])
    assert unpacked(link_query(session.setup, 0)) == {"settings": {"source": "upload"}}


def test_a_ticked_link_holds_only_the_rows_and_columns_in_use():
    session = uploaded(SECRETS, ColumnChoices(features=("b",), positive="hush"))
    do(session, "replace", pairs=[[[4, -1], None]])
    do(session, "take-over")
    pick(session, 2)
    link = link_query(session.setup, 0, with_table=True)
    assert not [word for word in ("ann", "secret", "7777", "mine") if word in json.dumps(unpacked(link))]
    again = opened(link)
    assert (rows_of(again), again.report().run.picks.tolist()) == ([(2, 1), (5, -1)], [1])
    again.setup.choose_columns(ColumnChoices("kind", positive="y"))
    assert (rows_of(again), again.report().run.picks.tolist()) == ([(2, -1), (5, 1)], [1])


def test_a_saved_file_holds_nothing_of_an_earlier_upload():
    session = uploaded(SECRETS, ColumnChoices(features=("secret", "b")))
    do(session, "add", points=[[7777, 1, 1]])
    session.setup.use_upload(Upload.of("toy.csv", b"p,q,label\n1,2,1\n2,1,-1\n"))
    assert not [word for word in ("secret", "7777", "mine") if word.encode() in save(session.setup)]


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ({"v": "3", "s": ""}, "version 3"),
        ({"s": "abc"}, "damaged"),
        (packed({}) | {"t": "soon"}, "damaged"),
        (packed({"x": " " * 2_000_000}), "damaged"),
        (packed({"settings": {"rate": -1}}), "must be a number"),
        (packed({"settings": {"speed": 1}}), "no such setting"),
        (packed({"settings": {"algorithm": "dual"}}), "page of its own"),
        (packed({"settings": {"sample": "../app"}}), "must be one of"),
        (packed({"handwork": [{"on": {}, "columns": ["x1"], "added": [[1e300]]}]}), "overflow"),
        (
            packed({"edits": {"draw {}": {"cleared": 0, "changed": [], "added": [[1, 2, 7]]}}}, "1"),
            "Labels must be",
        ),
        (
            packed(
                {
                    "edits": {
                        'sample {"file": "data1"}': {"cleared": 0, "changed": [[500, None]], "added": []}
                    }
                },
                "1",
            ),
            "do not fit",
        ),
    ],
)
def test_a_bad_link_is_refused_with_its_cause(query, cause):
    with pytest.raises(InputError, match=cause):
        open_link(query)


junk = st.recursive(
    st.none() | st.booleans() | st.floats() | st.integers() | st.text(max_size=3),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=3), inner, max_size=2),
    max_leaves=5,
)


@pytest.mark.slow
@pytest.mark.parametrize("name", ["saved-v1.json", "saved-v2.json"])
@given(data=st.data())
def test_a_damaged_file_opens_or_is_refused_and_nothing_else(name, data):
    document = place = json.loads((FIXTURES / name).read_bytes())
    while True:
        key = data.draw(st.sampled_from(sorted(place) if isinstance(place, dict) else range(len(place))))
        if not (isinstance(place[key], dict | list) and place[key] and data.draw(st.integers(0, 4))):
            break
        place = place[key]
    place[key] = data.draw(junk)
    try:
        session = opened(json.dumps(document))
    except InputError:
        return
    assert session.scene()
    assert rows_of(reloaded(session)) == rows_of(session)


def linked(session):
    return Session(open_link(dict(parse_qsl(link_query(session.setup, 0, with_table=True)))).setup)


def test_a_linked_table_has_every_class_that_is_trained_on():
    session = uploaded(choices=ColumnChoices("kind", positive="x", negative="y"))
    session.setup.change(multiclass=True)
    assert linked(session).dataset().class_counts() == {"x": 2, "y": 1, "z": 1}


def test_linked_picks_end_where_the_runs_own_do():
    session = uploaded(choices=ColumnChoices("kind", ("a", "b")))
    do(session, "take-over")
    pick(session, 1, 2)
    do(session, "replace", pairs=[[[1, 2, 1], None]])
    assert linked(session).report().run.updates == session.report().run.updates == 0


def test_a_link_without_its_table_asks_for_it_and_spoils_no_reload():
    session = session_with(source="draw")
    do(session, "add", points=[[1, 2, 1]])
    session.open(open_link(dict(parse_qsl(link_query(uploaded().setup, 0)))).setup)
    assert not shown(session)["controls"]["editable"]
    session.setup.history.record(Edits(cleared=True))
    again = reloaded(session)
    again.setup.change(source="draw")
    assert rows_of(again) == [(1, 2, 1)]


def test_all_classes_at_once_use_the_features_of_every_class():
    content = b"1 1:1\n2 2:1\n3 1500:1\n"
    session = uploaded(content, ColumnChoices(positive="1", negative="2"))
    session.setup.change(multiclass=True)
    assert session.dataset().X.tolist() == np.eye(3).tolist()


def test_an_answer_in_a_link_sets_the_visitors_own_aside():
    mine = opened(link_query(session_with("Check", printed="1 2 3").setup, 0), session_with(printed="4 5 6"))
    setup = reloaded(mine).setup
    assert (setup.value("printed"), setup.earlier_printed) == ("1 2 3", "4 5 6")
    assert b"4 5 6" not in save(setup)


def test_a_file_saved_with_all_classes_at_once_is_not_read_again(monkeypatch):
    session = uploaded(choices=ColumnChoices("kind", positive="x", negative="y"))
    session.setup.use_test(Upload.of("test.csv", b"a,b,c,kind\n1,1,1,z\n2,2,2,x\n"))
    session.setup.change(multiclass=True)
    saved = save(session.setup)
    monkeypatch.delattr(files, "read_table")
    again = opened(saved)
    assert (rows_of(again), len(again.test_set().X)) == (rows_of(session), 2)
    assert again.report().classes == ("x", "y", "z")
    assert save(again.setup) == saved
