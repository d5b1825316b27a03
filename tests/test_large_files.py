"""Large uploads on a server that others share. The limits are scaled down, so that a few rows count as large."""

import gc
import threading
from unittest.mock import Mock

import pytest

from pla_lab.data.files import Upload
from pla_lab.hosts.streamlit import large_files
from pla_lab.hosts.streamlit.uploads import try_upload
from pla_lab.hosts.streamlit.visit import VISITS, Visit

SMALL = b"3,3,1\n4,3,1\n1,1,-1\n"
LARGE = SMALL * 20


@pytest.fixture(autouse=True)
def small_server(monkeypatch):
    monkeypatch.setattr(large_files, "LARGE_BYTES", 100)
    monkeypatch.setattr(large_files, "ROOM_BYTES", 500)
    yield
    VISITS.clear()


def arrive():
    visit = Visit()
    VISITS[visit.id] = visit
    return visit


def upload(visit, content):
    try_upload(visit, Upload.of("mine.csv", content))
    if visit.arrival:
        visit.arrival.reading.result()
    return len(visit.session.dataset().X)


def test_a_full_server_refuses_large_files_alone_and_until_their_holder_has_gone():
    first, second = arrive(), arrive()
    assert [upload(first, LARGE), upload(first, LARGE * 2)] == [60, 120]
    assert [upload(second, SMALL), upload(second, LARGE)] == [3, 3]
    assert [str(each)[:18] for each in second.notices] == ["The server is full"]
    del first
    gc.collect()
    assert upload(second, LARGE) == 60


def test_a_file_that_waits_takes_its_room_and_can_be_cancelled(monkeypatch):
    first, second, busy = arrive(), arrive(), threading.Event()
    large_files._READER.submit(busy.wait, 5)
    try_upload(first, Upload.of("mine.csv", LARGE))
    assert upload(second, LARGE) == 100
    monkeypatch.setattr(large_files, "stop_if_outdated", Mock(side_effect=InterruptedError))
    with pytest.raises(InterruptedError):
        large_files.wait_for_arrival(first)
    first.cancel()
    busy.set()
    assert upload(second, LARGE) == 60
    assert first.session.outcome().run.updates == 70
