"""Python's end of the player's outbox: takes its gestures, and hands over what should outlive a reload."""

from typing import Any

from pla_core.messages import Message
from pla_lab.hosts.streamlit.internals.components import bridge_outbox, mount_bridge
from pla_lab.hosts.streamlit.visit import Visit
from pla_lab.session.saving import browser_copy, open_saved
from pla_lab.text.i18n import LANGUAGES


def receive(visit: Visit) -> None:
    outbox = bridge_outbox()
    if outbox.get("session") != visit.id:
        return
    with visit.lock:
        if outbox.get("restore") and not visit.restored:
            _restore(visit, outbox["restore"])
        for gesture in outbox["gestures"]:
            if gesture["type"] == "share" and gesture["number"] > visit.session.answered:
                visit.shares_step = int(gesture["step"])
            with visit.reporting():
                visit.session.apply(gesture)


def _restore(visit: Visit, kept: dict[str, Any]) -> None:
    visit.restored, visit.drawn_frame = True, None
    visit.notices += visit.shown_notices  # this is no act of the visitor's, who may not have read them yet
    visit.language = kept["language"] if kept.get("language") in LANGUAGES else visit.language
    with visit.reporting(Message("The earlier set-up could not be restored. {cause}")):
        earlier = open_saved(kept.get("document", "")).setup
        earlier.page = visit.setup.page
        if visit.link == "opened":
            visit.session.resume(earlier, beneath=True)
            return
        visit.expect_upload(earlier)
        visit.session.resume(earlier)
        if kept.get("step") is not None:  # else the connection dropped, and the player is still where it was
            visit.session.move_playhead(int(kept["step"]))


def show_bridge(visit: Visit) -> None:
    mount_bridge(
        {
            "session": visit.id,
            "answered": visit.session.answered,
            "restored": visit.restored,
            "opensLink": visit.link is not None,
            "kept": {"document": browser_copy(visit.setup), "language": visit.language},
        }
    )
