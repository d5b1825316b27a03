"""The sidebar that every page shares. Its settings, and when each is shown, come from their declarations."""

import streamlit as st

from pla_lab.hosts.streamlit.file_controls import test_file_controls
from pla_lab.hosts.streamlit.predict import predict_controls
from pla_lab.hosts.streamlit.source_controls import source_controls
from pla_lab.hosts.streamlit.visit import Visit
from pla_lab.hosts.streamlit.widgets import act, bound, errors_shown, fold, note, setting
from pla_lab.session.lessons import LESSONS, Lesson
from pla_lab.session.pages import PLAYER_PAGES
from pla_lab.session.panel import (
    LESSONS_HINT,
    SWITCHES,
    about_course,
    badges,
    controls,
    has_choice_of_reference,
    replay_remark,
    usual_order,
)
from pla_lab.session.settings import FOLDS
from pla_lab.text.i18n import say


def sidebar(visit: Visit) -> None:
    with st.container():
        _replay(visit)
        with errors_shown():
            source_controls(visit)
    with st.container():
        _algorithm(visit)
        _course(visit)
    with st.container(key="folds", gap=None):
        for section, title in FOLDS.items():
            if visit.setup.offered(section) and (
                opened := fold(section, title, badges(visit.setup, section))
            ):
                with opened, errors_shown():
                    _settings(visit, section)
                    if section == "test":
                        _test_and_predict(visit)
    st.caption(say(LESSONS_HINT))
    with st.container(key="lessons", horizontal=True, gap="xxsmall"):
        for lesson in LESSONS:
            st.button(say(lesson.title), on_click=act(_open_lesson, visit, lesson))


def _settings(visit: Visit, section: str) -> None:
    for name in controls(visit.setup, section):
        if name in SWITCHES:
            _switch(visit, name)
        else:
            setting(visit, name, unset=say(usual_order(visit.session)) if name == "order" else None)


def _switch(visit: Visit, name: str) -> None:
    switch = SWITCHES[name]
    on = switch.is_on(visit.setup.value(switch.setting))
    how = bound(name, on, lambda on: switch.turn(visit.setup, on))
    st.toggle(say(switch.label), on, help=say(switch.help) if switch.help else None, **how)


def _replay(visit: Visit) -> None:
    if (remark := replay_remark(visit.setup)) and remark.action:
        note(say(remark.text))
        st.button(say(remark.action.label), on_click=act(remark.action.do))


def _algorithm(visit: Visit) -> None:
    for name in visit.setup.offered("algorithm"):
        setting(visit, name, buttons=True, width="stretch")
    if visit.setup.page in PLAYER_PAGES and has_choice_of_reference(visit.session):
        setting(visit, "reference")


def _course(visit: Visit) -> None:
    setting(visit, "course")
    if visit.setup.value("course"):
        st.caption(" · ".join(map(say, about_course(visit.setup))))


def _test_and_predict(visit: Visit) -> None:
    if visit.setup.source == "upload":
        test_file_controls(visit)
    predict_controls(visit)


def _open_lesson(visit: Visit, lesson: Lesson) -> None:
    visit.session.open_lesson(lesson)
    visit.wants_upload, visit.unsettled, visit.go_to = False, None, lesson.page
