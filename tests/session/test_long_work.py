"""Long work can be stopped wherever it is, ends in time, and leaves no large data behind."""

import gc
import weakref
from itertools import count
from unittest.mock import Mock

import pytest

from pla_core import InputError
from pla_lab.analysis import clock, limits
from pla_lab.data.files import Upload
from pla_lab.data.progress import Interrupted, watched
from pla_lab.exports.files import downloads
from pla_lab.exports.python_code import as_python
from tests.session.acts import session_with, shown, uploaded


def test_files_stop_being_read_and_written_when_the_watcher_says_so():
    session = uploaded()
    offered = downloads(session, session.report(), 0)
    sparse = Upload.of("a.svm", b"1 1:2\n-1 2:3\n")
    for work in (offered["set-up"].make, offered["iterations"].make, lambda: sparse.table):
        with pytest.raises(Interrupted), watched(Mock(side_effect=Interrupted)):
            work()
        assert work()


def test_a_scene_is_refused_when_its_time_is_up(monkeypatch):
    session = session_with(sample="overlap", max_updates=50)
    session.report()
    monkeypatch.setattr(clock, "now", count(step=61).__next__)
    assert "the limit of 60 seconds" in shown(session)["verdict"]["parts"][0]


def test_large_data_is_let_go_when_other_data_is_chosen(monkeypatch):
    monkeypatch.setattr("pla_lab.session.results.MOST_BYTES_LEFT_BEHIND", 0)
    monkeypatch.setattr("pla_lab.session.session.MOST_EDITABLE_CELLS", 0)
    session = session_with("Dual_form", source="generate")
    session.scene()
    points = weakref.ref(session.original())
    session.setup.page = "Playground"
    session.setup.change(data_seed=2)
    session.scene()
    gc.collect()
    assert points() is None


def test_too_many_points_are_not_written(monkeypatch):
    monkeypatch.setattr(limits, "MOST_NUMBERS_WRITTEN", 1000)
    session = session_with(source="generate", points=1000, holdout=0.1, max_updates=1)
    _code, points = as_python(session.report(), session.setup)
    with pytest.raises(InputError, match="1,000 numbers"):
        points()
