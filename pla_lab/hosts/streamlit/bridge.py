"""Python's end of `outbox.js`: applies each gesture once, and hands over what should outlive a reload."""

from dataclasses import replace
from typing import Any

from pla_core.messages import Message
from pla_lab.hosts.streamlit.components import bridge_outbox, mount_bridge
from pla_lab.hosts.streamlit.visit import Visit, new_id
from pla_lab.session.gestures import apply_gesture
from pla_lab.session.saving import open_saved, save, without_uploads
from pla_lab.text.i18n import LANGUAGES

LARGEST_KEPT_UPLOAD = 200_000  # bytes; the browser stores the set-up anew after every edit


def receive(visit: Visit) -> None:
    outbox = bridge_outbox()
    if outbox.get("session") != visit.id:
        return
    with visit.lock:
        if outbox.get("restore") and not visit.restored:
            _restore(visit, outbox["restore"])
        for gesture in outbox["gestures"]:
            if gesture["number"] > visit.answered:
                visit.answered = gesture["number"]
                with visit.reporting():
                    _apply(visit, gesture)


def _restore(visit: Visit, kept: dict[str, Any]) -> None:
    visit.restored = visit.frame_is_stale = True
    visit.language = kept["language"] if kept.get("language") in LANGUAGES else visit.language
    with visit.reporting(Message("The earlier set-up could not be restored. {cause}")):
        visit.open(replace(open_saved(kept.get("document", "")), step=int(kept.get("step") or 0)))
        if kept.get("step") is None:
            visit.cue = None  # the connection dropped, but the player is still where it was


def _apply(visit: Visit, gesture: dict[str, Any]) -> None:
    visit.frame_is_stale |= gesture["type"] in ("set", "probe", "share")
    if gesture["type"] == "share":
        visit.shares_step = int(gesture["step"])
    else:
        visit.cancelled = None
        answer = apply_gesture(visit.session, gesture)
        visit.answer = (new_id(), answer) if answer else None


def show_bridge(visit: Visit) -> None:
    setup = visit.setup
    if sum(len(file.content) for file in (setup.upload, setup.test_upload) if file) > LARGEST_KEPT_UPLOAD:
        setup = replace(without_uploads(setup), histories=setup.histories, choices=setup.choices)
    mount_bridge(
        {
            "session": visit.id,
            "answered": visit.answered,
            "restored": visit.restored,
            "opensLink": visit.opened_link,
            "kept": {"document": save(setup), "language": visit.language},
        }
    )
