"""Python's end of the player's outbox. Gestures come by plain requests, which cost a fraction of a rerun."""

import json
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

from pla_lab.data.progress import Interrupted, watched
from pla_lab.hosts.streamlit.visit import VISITS, Visit
from pla_lab.scenes.contract import Gesture
from pla_lab.scenes.views import VIEWS
from pla_lab.session.notices import NOT_RESTORED
from pla_lab.session.pages import PLAYER_PAGES
from pla_lab.session.saving import browser_copy, open_saved
from pla_lab.text.i18n import LANGUAGES

# Of computing. Longer work is left to a rerun, which shows progress and can be cancelled.
QUICK_SECONDS = 0.3


class MalformedError(Exception):
    """The request is not one that an outbox makes."""


def answer(request: bytes) -> bytes | None:
    """Applies what the outbox holds. None if its visit is unknown, as after a restart."""
    with _unless_malformed():
        outbox = json.loads(request)
        if (visit := VISITS.get(outbox["session"])) is None:
            return None
    with visit.turn:
        visit.drawn_scene = None
        with _unless_malformed():
            if "preview" in outbox:
                return _preview(visit, outbox["preview"])
            _receive(visit, outbox)
        visit.use_words()  # a restored set-up brings its language
        news, has_player = known(visit), visit.setup.page in VIEWS
        scene = _quick_scene(visit) if has_player else b""
        page_is_stale = visit.frame != visit.drawn_frame or bool(visit.notices)
    return parcel(news | {"rerun": page_is_stale or (has_player and not scene)}, scene)


@contextmanager
def _unless_malformed() -> Iterator[None]:
    try:
        yield
    except (ValueError, TypeError, LookupError, AttributeError, OverflowError, RecursionError) as error:
        raise MalformedError from error


def known(visit: Visit) -> dict[str, Any]:
    """What the outbox has to hear: how far it is answered, and the set-up that should outlive a reload."""
    return visit.stamp() | {
        "answered": visit.session.answered,
        "restored": visit.restored,
        "opensLink": visit.link is not None,
        "kept": {"document": browser_copy(visit.setup), "language": visit.language, "visit": visit.id},
    }


def parcel(head: dict[str, Any], scene: bytes) -> bytes:
    """A line of JSON, and then a scene."""
    return b"\n".join([json.dumps(head).encode(), scene])


def _receive(visit: Visit, outbox: dict[str, Any]) -> None:
    visit.use_words()
    if outbox.get("restore") and not visit.restored:
        _restore(visit, outbox["restore"])
    gestures: list[Gesture] = outbox["gestures"]
    for gesture in gestures:
        if gesture["type"] == "share" and gesture["number"] > visit.session.answered:
            visit.shares_step = int(gesture["step"])
        with visit.notices.reporting():
            visit.session.apply(gesture)


def _restore(visit: Visit, kept: dict[str, Any]) -> None:
    visit.restored, visit.drawn_frame = True, None
    _let_go(VISITS.get(kept.get("visit", "")))
    visit.notices += visit.shown_notices  # a restore must not clear them before they are read
    visit.language = kept["language"] if kept.get("language") in LANGUAGES else visit.language
    with visit.notices.reporting(NOT_RESTORED):
        earlier = open_saved(kept.get("document", "")).setup
        earlier.page = visit.setup.page
        if visit.link == "opened":
            visit.session.resume(earlier, beneath=True)
            return
        visit.expect_upload(earlier)
        visit.session.resume(earlier)
        if kept.get("step") is not None:  # else the connection dropped, and the player is still where it was
            visit.session.move_playhead(int(kept["step"]))


def _let_go(earlier: Visit | None) -> None:
    """The visit before a reload lasts for two more minutes. Its points must not take this one's room."""
    if earlier and earlier.quota.generated and earlier.turn.acquire(timeout=1):
        try:
            earlier.session.let_go()
            earlier.quota.generate(0)
        finally:
            earlier.turn.release()


def _preview(visit: Visit, page: str) -> bytes:
    """The scene of a page that the visitor has clicked on, ahead of Streamlit's switch. It may be empty."""
    current = visit.setup.page
    if not {current, page} <= set(PLAYER_PAGES):
        return b""
    visit.use_words()
    visit.setup.page = page
    try:
        return _quick_scene(visit)
    finally:
        visit.setup.page = current


def _quick_scene(visit: Visit) -> bytes:
    """Empty if it would take long."""
    due = time.thread_time() + QUICK_SECONDS

    def watch(_share: float) -> None:
        if time.thread_time() > due:
            raise Interrupted

    if not visit.last_scene_was_slow:
        with suppress(Interrupted), watched(watch):
            return visit.session.scene()
    return b""
