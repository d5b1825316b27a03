"""The top of the sidebar: where the data comes from, and what has been done to it by hand."""

import streamlit as st

from pla_lab.data.edits import Edits
from pla_lab.data.samples import SAMPLES
from pla_lab.hosts.streamlit.uploads import describe_file, upload_controls
from pla_lab.hosts.streamlit.visit import Visit
from pla_lab.hosts.streamlit.widgets import choice, note, setting
from pla_lab.session.settings import SETTINGS
from pla_lab.session.setup import source_key
from pla_lab.text.i18n import _, say


def source_controls(visit: Visit) -> None:
    setup, about = visit.setup, SETTINGS["source"]

    def switch(source: str) -> None:
        visit.wants_upload, visit.unsettled = source == "upload" and setup.uploaded is None, None
        if not visit.wants_upload:
            setup.change(source=source)

    source = "upload" if visit.wants_upload else setup.source
    options = {name: say(each.label) for name, each in about.choices.items()}
    choice(
        "source",
        say(about.label),
        options,
        source,
        switch,
        buttons=True,
        width="stretch",
        help=say(about.help),
    )
    CONTROLS[source](visit)
    describe_file(visit)
    _handwork(visit)


def _samples(visit: Visit) -> None:
    setup, about = visit.setup, SETTINGS["sample"]
    options = {name: say(each.label) for name, each in SAMPLES.items()}
    # A sample's title describes its points, which is no longer true once they are edited.
    edited = [name for name in SAMPLES if setup.history_of(source_key("sample", sample=name)).edits]
    options |= {name: _("{sample}, edited", sample=name) for name in edited}
    choice(
        f"sample-{'-'.join(edited)}",
        say(about.label),
        options,
        setup.value("sample"),
        lambda name: setup.change(sample=name),
        label_visibility="collapsed",
    )


def _generator(visit: Visit) -> None:
    shape, *others = visit.setup.offered("generator")
    setting(visit, shape, label_visibility="collapsed")
    with st.container(horizontal=True, gap="xsmall"):
        for name in sorted(others, key=lambda name: SETTINGS[name].kind is tuple):
            setting(visit, name, width=260 if SETTINGS[name].kind is tuple else 126)


def _canvas(visit: Visit) -> None:
    st.caption(_("Click the plane to add a point. Drag a point to move it, or the background to pan."))


CONTROLS = {"sample": _samples, "generate": _generator, "draw": _canvas, "upload": upload_controls}


def _handwork(visit: Visit) -> None:
    setup, history, original = visit.setup, visit.setup.history, visit.session.original()
    if history.edits and setup.source != "draw":
        with _line(_("Edited by hand")):
            about = _("Show the data as it came. Your edits are set aside.")
            st.button(_("Restore"), on_click=history.restore, help=about, type="tertiary")
    if history.aside:
        with _line(_("Your earlier work is set aside")):
            st.button(_("Bring it back"), on_click=history.bring_back, type="tertiary")
    if waiting := history.edits.waiting(original):
        note(_("Drawn points that return with other features or classes: {count:,}", count=waiting))

    elsewhere = next(setup.edits_on_other_generated_data(), None) if setup.source == "generate" else None
    if elsewhere and not history.edits:
        note(_("What you drew belongs to earlier settings of this data, and returns with them."))
        added = Edits(added=elsewhere.added)
        if added and not added.waiting(original):
            st.button(_("Add those points here"), on_click=history.record, args=(added,))


def _line(text: str) -> st.delta_generator.DeltaGenerator:
    """A short remark, with room for a button beside it."""
    line = st.container(
        horizontal=True, vertical_alignment="center", gap="xsmall", key=f"remark-{hash(text)}"
    )
    line.caption(text)
    return line
