"""One visitor's state, kept across reruns and pages."""

import threading
import uuid
from collections.abc import Hashable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

import streamlit as st

from pla_core import InputError
from pla_core.messages import Message
from pla_lab.data.files import File
from pla_lab.data.tables import ColumnChoices
from pla_lab.session.saving import Opened
from pla_lab.session.session import Session
from pla_lab.session.setup import Setup


def new_id() -> str:
    return uuid.uuid4().hex


@dataclass(frozen=True)
class Unsettled:
    """A file, or choices for one, that could not be used. The current data stays until it can."""

    file: File
    choices: ColumnChoices
    problem: Message


@dataclass(eq=False)
class Visit:
    session: Session = field(default_factory=Session)
    id: str = field(default_factory=new_id)
    page: str = "Playground"
    language: str = "en"
    notices: list[Message] = field(default_factory=list)  # shown once, at the top of the page
    wants_upload: bool = False  # Upload is chosen, but there is no file to switch to yet
    unsettled: Unsettled | None = None
    go_to: str | None = None
    cancelled: Hashable = None
    open_folds: set[str] = field(default_factory=set)
    # For the player: where to put the playhead, an answer to a gesture, and a lesson's tip with its fingerprint.
    cue: dict[str, Any] | None = None
    answer: tuple[str, Message] | None = None
    tip: tuple[Hashable, Message] | None = None
    # For the bridge. A rerun can start while the one before is still running, hence the lock.
    lock: threading.Lock = field(default_factory=threading.Lock)
    answered: int = 0
    restored: bool = False
    opened_link: bool = False
    frame_is_stale: bool = False  # a gesture has changed something that shows outside the player
    shares_step: int | None = None

    @property
    def setup(self) -> Setup:
        return self.session.setup

    def cancel(self) -> None:
        self.cancelled = self.page, self.setup.fingerprint

    @property
    def is_cancelled(self) -> bool:
        """Any change to the work starts it again."""
        return self.cancelled == (self.page, self.setup.fingerprint)

    def move_playhead(self, step: int, **also: Any) -> None:
        self.cue = {"id": new_id(), "step": step, **also}

    def open(self, opened: Opened) -> None:
        setup = opened.setup
        wants_upload = setup.source.kind == "upload" and setup.upload is None
        if wants_upload:
            setup.change("source", kind="sample")
        self.session.open(setup)
        self.wants_upload, self.unsettled = wants_upload, None
        self.move_playhead(opened.step)
        if wants_upload:
            self.notices.append(
                Message(
                    "These settings were made for an uploaded file. Upload it to go on. Until then a sample is shown."
                )
            )

    @contextmanager
    def reporting(self, frame: Message | None = None) -> Iterator[None]:
        """Bad input becomes a notice, as the {cause} in `frame` if there is one."""
        try:
            yield
        except InputError as error:
            self.notices.append(Message(frame.template, cause=error.message) if frame else error.message)


def current_visit() -> Visit:
    if "visit" not in st.session_state:
        chinese = (st.context.locale or "").lower().startswith("zh")
        st.session_state["visit"] = Visit(language="zh_CN" if chinese else "en")
    return st.session_state["visit"]
