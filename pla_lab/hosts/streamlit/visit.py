"""One visitor's session, and what only Streamlit's pages need to remember across reruns."""

import itertools
import threading
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from functools import partial
from typing import Any
from weakref import WeakValueDictionary

import streamlit as st

from pla_core.messages import Message
from pla_lab.data.files import Reading, Upload
from pla_lab.data.tables import ColumnChoices
from pla_lab.hosts.streamlit.internals.routes import Download
from pla_lab.hosts.streamlit.room import Quota
from pla_lab.scenes.display import DisplaySettings
from pla_lab.session.notices import Notices
from pla_lab.session.saving import Opened
from pla_lab.session.session import Session, new_id
from pla_lab.session.setup import Setup
from pla_lab.text.i18n import language
from pla_lab.text.notation import symbols


@dataclass(frozen=True)
class Unsettled:
    """A file, or choices for one, that could not be used. The current data stays until it can."""

    upload: Upload
    choices: ColumnChoices
    problem: Message
    candidates: tuple[str, ...] = ()  # for the label, in a toss-up


@dataclass(eq=False)
class Visit:
    session: Session = field(default_factory=Session)
    id: str = field(default_factory=new_id)
    language: str = "en"
    notices: Notices = field(default_factory=Notices)
    shown_notices: list[Message] = field(default_factory=list)
    noticed_at: object = None  # how things stood when those were first drawn
    wants_upload: bool = False  # Upload is chosen, but there is no file to switch to yet
    unsettled: Unsettled | None = None
    unsettled_test: Unsettled | None = None
    to_predict: Upload | None = None
    quota: Quota = field(default_factory=Quota)  # of the server's memory
    acts: list[Callable[[], object]] = field(default_factory=list)  # what widgets have asked for, in order
    download: Download | None = None  # the latest, which can be fetched for as long as it is held here
    on_cancel: Callable[[], None] | None = None
    go_to: str | None = None  # the page that the next rerun switches to
    open_folds: set[str] = field(default_factory=set)
    # What each widget shows. Streamlit forgets that in a page switch, while the browser keeps the widget.
    widget_values: dict[str, object] = field(default_factory=dict)
    widget_editions: Counter[str] = field(default_factory=Counter)  # how often each was replaced
    widget_in_use: str | None = None  # the one whose change started this rerun
    # Held by the rerun or the gesture that is at work. Without it, a thread may only add an act, or cancel.
    turn: threading.Condition = field(default_factory=threading.Condition)
    is_new: bool = True  # no page has been drawn yet
    restored: bool = False  # the tab has handed over its earlier set-up
    link: str | None = None  # "opened" or "refused", if the visit began with one
    drawn_frame: object = None  # `frame` as it was when the sidebar was last drawn
    drawn_scene: tuple[int, dict[str, Any]] | None = None  # hash and stamp, unless a gesture has come since
    shares_step: int | None = None  # the playhead, while Save and share is open
    last_scene_was_slow: bool = False
    _serials: Iterator[int] = field(default_factory=itertools.count)

    def __post_init__(self) -> None:
        self.session.make_room = self.quota.generate

    def stamp(self) -> dict[str, Any]:
        """Taken before the set-up is read, so that the browser can tell which of two messages is the newer."""
        return {"session": self.id, "serial": next(self._serials)}

    def do_acts(self) -> None:
        """An act that another rerun interrupts, such as reading a file, begins again unless it was cancelled."""
        for act in self.acts.copy():
            self.use_words()
            done = partial(self._forget, act)
            try:
                with self.cancelled_by(done), self.notices.reporting():
                    act()
            except Exception:  # or it would fail again in every rerun
                done()
                raise
            done()
        self.count_files()

    def _forget(self, act: Callable[[], object]) -> None:
        with suppress(ValueError):  # Cancel may come just as it ends
            self.acts.remove(act)

    def cancel(self) -> None:
        (self.on_cancel or self.session.cancel)()

    @contextmanager
    def cancelled_by(self, on_cancel: Callable[[], None]) -> Iterator[None]:
        """For work beside the run, such as reading or making a file: Cancel then leaves the run alone."""
        self.on_cancel = on_cancel
        yield  # with no `finally`: Cancel may stop this rerun before the next one calls `cancel`
        if self.on_cancel is on_cancel:
            self.on_cancel = None

    @property
    def uploads(self) -> list[Upload]:
        """Every file that is held, but for the small ones that others have displaced."""
        holders = [*self._readings, self.unsettled, self.unsettled_test]
        return [each.upload for each in holders if each] + ([self.to_predict] if self.to_predict else [])

    @property
    def _readings(self) -> list[Reading]:
        uploaded = self.setup.uploaded
        return [each for each in (uploaded.train, uploaded.test) if each] if uploaded else []

    def count_files(self) -> None:
        numbers = sum(each.dataset.X.nbytes for each in self._readings)
        download = len(self.download.content) if self.download else 0
        self.quota.files = numbers + download + sum(each.size for each in self.uploads)

    @property
    def setup(self) -> Setup:
        return self.session.setup

    @property
    def frame(self) -> object:
        """All that a gesture can change outside the player. While it stays the same, no rerun is needed."""
        setup, history = self.setup, self.setup.history
        # Predictions are offered only while there is a run, which any edit can change.
        edits = history.edits if self.to_predict else bool(history.edits)
        page = self.language, self.shares_step, self._notices_are_stale
        return setup.values, setup.uploaded, edits, len(history.aside), page

    @property
    def _situation(self) -> object:
        return self.setup.page, self.setup.values, self.setup.uploaded, self.session.answered

    @property
    def _notices_are_stale(self) -> bool:
        return bool(self.shown_notices) and self.noticed_at != self._situation

    def notices_to_show(self) -> list[Message]:
        """They last until the visitor's next act, and not merely until the next rerun."""
        if self.notices or self._notices_are_stale:
            self.shown_notices, self.noticed_at = self.notices.take(), self._situation
        return self.shown_notices

    def use_words(self) -> None:
        """At the start of each rerun and request, as each has a thread of its own."""
        language.set(self.language)
        symbols.set(self.setup.get(DisplaySettings).symbols)

    def open(self, opened: Opened) -> None:
        self.expect_upload(opened.setup)
        self.session.open(opened.setup, opened.step)
        self.count_files()

    def expect_upload(self, setup: Setup) -> None:
        """A set-up that lacks its upload shows a sample, and asks for the file."""
        self.wants_upload, self.unsettled = setup.source == "upload" and setup.uploaded is None, None
        if self.wants_upload:
            setup.change(source="sample")
            self.notices.append(
                Message(
                    "These settings were made for an uploaded file. Upload it to go on. Until then a sample is shown."
                )
            )


VISITS: WeakValueDictionary[str, Visit] = WeakValueDictionary()  # by id, which only its own tab knows


def current_visit() -> Visit:
    if "visit" not in st.session_state:
        chinese = (st.context.locale or "").lower().startswith("zh")
        visit = Visit(language="zh_CN" if chinese else "en")
        st.session_state["visit"] = VISITS[visit.id] = visit
    return st.session_state["visit"]
