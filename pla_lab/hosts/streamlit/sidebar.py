"""The sidebar that every page shares. Its settings, and when each is shown, come from their declarations."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import streamlit as st

from pla_core.courses import COURSES
from pla_core.messages import Message
from pla_lab.data.preparation import USUAL_HOLDOUT
from pla_lab.hosts.streamlit.predict import predict_controls
from pla_lab.hosts.streamlit.source_controls import source_controls
from pla_lab.hosts.streamlit.uploads import test_file_controls
from pla_lab.hosts.streamlit.visit import Visit
from pla_lab.hosts.streamlit.widgets import bound, errors_shown, fold, note, setting
from pla_lab.session.lessons import LESSONS, Lesson
from pla_lab.session.settings import FOLDS, SETTINGS, describe
from pla_lab.text.i18n import _, say


def sidebar(visit: Visit) -> None:
    st.html(f'<h1 class="pla-brand">{_("Perceptron Lab")}</h1>')
    with st.container():
        _replay(visit)
        with errors_shown():
            source_controls(visit)
    with st.container():
        _algorithm(visit)
        _course(visit)
    with st.container(key="folds", gap=None):
        for section, title in FOLDS.items():
            if (section in OWN_CONTROLS or visit.setup.offered(section)) and (
                opened := fold(section, title, _changed(visit, section))
            ):
                with opened, errors_shown():
                    OWN_CONTROLS.get(section, partial(_settings, section=section))(visit)
    st.caption(_("New here? Open a lesson and press Play."))
    with st.container(key="lessons", horizontal=True, gap="xxsmall"):
        for lesson in LESSONS:
            st.button(say(lesson.title), on_click=partial(_open_lesson, visit, lesson))


def _settings(visit: Visit, section: str) -> None:
    for name in visit.setup.offered(section):
        OWN_WIDGETS.get(name, partial(setting, name=name))(visit)


def _order(visit: Visit) -> None:
    setup = visit.setup
    usual = replace(setup.settings, order=None)
    if setup.page == "Experiments" and setup.value("experiment") != "folds":
        usual = visit.session.repetition(usual).settings
    setting(visit, "order", unset=_("{order} (default)", order=usual.visiting.label))


def _bias(visit: Visit) -> None:
    none = visit.setup.value("x0") == 0
    about = _("Train with no bias: b stays 0, so the line passes through the origin.")
    how = bound("origin", none, lambda on: visit.setup.change(x0=float(not on)))
    st.toggle(say(THROUGH_ORIGIN), none, help=about, **how)
    if not none:
        setting(visit, "x0")


def _starting_weights(visit: Visit) -> None:
    if visit.setup.value("start") is None:  # else it would say "Zero weights" above the ones that were typed
        setting(visit, "init")


THROUGH_ORIGIN = Message("Through the origin")
OWN_WIDGETS = {"order": _order, "x0": _bias, "init": _starting_weights}


def _changed(visit: Visit, section: str) -> list[Message]:
    setup = visit.setup
    names = [name for name in setup.offered(section) if setup.value(name) != SETTINGS[name].default]
    if section == "test" and setup.test:
        others = [_badge(name, setup.value(name)) for name in names if name not in HOLDING_OUT]
        return [Message("a test file"), *others]
    return [_badge(name, setup.value(name)) for name in names]


def _badge(name: str, value: object) -> Message:
    if (name, value) == ("x0", 0):
        return THROUGH_ORIGIN
    return SETTINGS[name].label if isinstance(value, bool | tuple) else describe(name, value)


def _replay(visit: Visit) -> None:
    if replay := visit.setup.shown_replay:
        note(
            _(
                "This is run {run:,} of the experiment. Your own settings are as you left them.",
                run=replay.run,
            )
            if replay.run
            else _("This is the run that gives your answer. Your own settings are as you left them.")
        )
        st.button(_("Back to my settings"), on_click=visit.setup.end_replay)


def _algorithm(visit: Visit) -> None:
    for name in visit.setup.offered("algorithm"):
        setting(visit, name, buttons=True, width="stretch")
    original = visit.session.original_or_none()
    if original and original.target is not None and visit.setup.page in ("Playground", "Proof", "Dual_form"):
        setting(visit, "reference")


def _course(visit: Visit) -> None:
    setting(visit, "course")
    if chosen := visit.setup.value("course"):
        about = COURSES[chosen].help
        st.caption(" · ".join(map(say, [*visit.setup.course_conventions, *([about] if about else [])])))


HOLDING_OUT = ("holdout", "split_seed")


def _test_and_predict(visit: Visit) -> None:
    setup, held = visit.setup, visit.setup.value("holdout") > 0 and not visit.setup.test
    if not setup.test:
        st.toggle(
            _("Hold out rows"),
            held,
            **bound("holding", held, lambda on: setup.change(holdout=USUAL_HOLDOUT * on)),
        )
    for name in setup.offered("test"):
        if held or name not in HOLDING_OUT or (name == "split_seed" and setup.value("folds")):
            setting(visit, name)
    if setup.source == "upload":
        test_file_controls(visit)
    predict_controls(visit)


OWN_CONTROLS: dict[str, Callable[[Visit], None]] = {"test": _test_and_predict}


def _open_lesson(visit: Visit, lesson: Lesson) -> None:
    visit.session.open_lesson(lesson)
    visit.wants_upload, visit.unsettled, visit.go_to = False, None, lesson.page
