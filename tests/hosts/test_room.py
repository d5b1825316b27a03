"""Visitors who share one server. The limits are scaled down, so that a few rows count as large."""

import gc
import json
from functools import partial
from unittest.mock import Mock
from weakref import WeakSet

import pytest

from pla_lab.data.files import Upload
from pla_lab.data.progress import Interrupted, watched
from pla_lab.hosts.streamlit import bridge, room, uploads
from pla_lab.hosts.streamlit.visit import VISITS, Visit
from tests.session.acts import shown

SMALL = b"3,3,1\n4,3,1\n1,1,-1\n"
LARGE = SMALL * 20


@pytest.fixture(autouse=True)
def small_server(monkeypatch):
    monkeypatch.setattr(room, "LARGE_BYTES", 100)
    monkeypatch.setattr(room, "ROOM_BYTES", 500)
    monkeypatch.setattr(room.Quota, "_all", WeakSet())
    monkeypatch.setattr(uploads, "stop_if_outdated", Mock())


def upload(visit, content):
    visit.acts.append(partial(uploads.try_upload, visit, Upload.of("mine.csv", content)))
    visit.do_acts()
    return len(visit.session.dataset().X)


def generate(visit, **settings):
    visit.setup.change(source="generate", **settings)
    return shown(visit.session)["plane"]["count"]


def test_a_full_server_refuses_large_data_alone_and_until_its_holder_has_gone():
    first, second = Visit(), Visit()
    assert [upload(first, LARGE), upload(first, LARGE * 2)] == [60, 120]
    assert [upload(second, SMALL), upload(second, LARGE)] == [3, 3]
    assert [str(each)[:18] for each in second.notices] == ["The server is full"]
    assert [generate(second, points=5), generate(second, points=50)] == [5, 0]
    assert shown(second.session)["verdict"]["parts"][0].startswith("The server is full")
    del first
    gc.collect()
    assert [generate(second), upload(second, LARGE)] == [50, 60]


def test_generated_points_take_room_until_they_are_left():
    first, second, third = Visit(), Visit(), Visit()
    assert [generate(first, points=10), generate(second, points=50), upload(third, LARGE)] == [10, 50, 100]
    assert generate(first, data_seed=2) == 10
    second.setup.change(source="sample")
    shown(second.session)
    assert upload(third, LARGE) == 60


@pytest.mark.parametrize(("cancels", "rows"), [(True, 100), (False, 60)])
def test_a_file_that_waits_takes_its_room_and_outlasts_a_rerun_but_not_cancel(cancels, rows):
    first, second = Visit(), Visit()

    def rerun(_share):
        assert generate(second, points=50) == 0
        raise Interrupted

    with room._READING, pytest.raises(Interrupted), watched(rerun):
        upload(first, LARGE)
    if cancels:
        first.cancel()
    first.do_acts()
    assert first.session.outcome().prepared.X.shape == (rows, 2)


def test_a_reload_is_not_crowded_out_by_the_visit_before_it():
    before, after = Visit(), Visit()
    VISITS.update({each.id: each for each in (before, after)})
    generate(before, points=50)
    outbox = {"session": after.id, "restore": bridge.known(before)["kept"], "gestures": []}
    bridge.answer(json.dumps(outbox).encode())
    assert shown(after.session)["plane"]["count"] == 50
