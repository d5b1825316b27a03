"""The top of the sidebar: where the data comes from, and what has been done to it by hand."""

import streamlit as st

from pla_lab.data.samples import SAMPLES
from pla_lab.hosts.streamlit.file_controls import describe_file, upload_controls
from pla_lab.hosts.streamlit.visit import Visit
from pla_lab.hosts.streamlit.widgets import act, choice, note, setting
from pla_lab.session.panel import HOW_TO_DRAW, generator_controls, remarks, sample_titles
from pla_lab.session.settings import SETTINGS
from pla_lab.text.i18n import say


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
    options = {name: say(title) for name, title in sample_titles(setup).items()}
    edited = [name for name, title in options.items() if title != say(SAMPLES[name].label)]
    choice(
        f"sample-{'-'.join(edited)}",  # a list goes on showing its old words for as long as its key stays
        say(about.label),
        options,
        setup.value("sample"),
        lambda name: setup.change(sample=name),
        label_visibility="collapsed",
    )


def _generator(visit: Visit) -> None:
    shape, *others = generator_controls(visit.setup)
    setting(visit, shape, label_visibility="collapsed")
    with st.container(horizontal=True, gap="xsmall"):
        for name in others:
            setting(visit, name, width=260 if SETTINGS[name].kind is tuple else 126)


def _canvas(visit: Visit) -> None:
    st.caption(say(HOW_TO_DRAW))


CONTROLS = {"sample": _samples, "generate": _generator, "draw": _canvas, "upload": upload_controls}


def _handwork(visit: Visit) -> None:
    for name, remark in remarks(visit.session).items():
        text, action = say(remark.text), remark.action
        if action and name in ("edited", "aside"):
            with _line(text):
                about = say(action.help) if action.help else None
                st.button(say(action.label), on_click=act(action.do), help=about, type="tertiary")
        else:
            note(text)
            if action:
                st.button(say(action.label), on_click=act(action.do))


def _line(text: str) -> st.delta_generator.DeltaGenerator:
    """A short remark, with room for a button beside it."""
    line = st.container(horizontal=True, vertical_alignment="center", gap="xsmall")
    line.caption(text)
    return line
