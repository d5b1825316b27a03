"""What every page has: the visitor's state brought up to date, the row of links, and the sidebar."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import streamlit as st

from pla_core.messages import Message
from pla_lab.data.progress import watched
from pla_lab.hosts.streamlit.bridge import known
from pla_lab.hosts.streamlit.internals.components import mount_frame
from pla_lab.hosts.streamlit.internals.reruns import on_every_page
from pla_lab.hosts.streamlit.share import share_dialog
from pla_lab.hosts.streamlit.sidebar import sidebar
from pla_lab.hosts.streamlit.turns import turn_at
from pla_lab.hosts.streamlit.visit import Visit, current_visit
from pla_lab.hosts.streamlit.widgets import act, note
from pla_lab.scenes.views import VIEWS
from pla_lab.session.notices import LINK_NOT_OPENED
from pla_lab.session.pages import PAGES
from pla_lab.session.saving import open_link
from pla_lab.text.i18n import LANGUAGES, _, say

ICON = (
    '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 32 32"><circle cx="9" cy="9" r="7" fill="#0072b2"/>'
    '<path d="M24 16l8 15H16z" fill="#e06c00"/><path d="M2 30L30 2" stroke="#6d66f0" stroke-width="3"/></svg>'
)


def script_of(page: str) -> str:
    return "app.py" if page == "Playground" else f"pages/{page}.py"


@contextmanager
def open_page(page: str) -> Iterator[Visit]:
    visit = current_visit()
    with turn_at(visit):
        visit.setup.page, visit.on_cancel = page, None
        visit.do_acts()
        _follow_link(visit)
        visit.use_words()
        go_to, visit.go_to = visit.go_to, None
        if go_to not in (None, page):
            st.switch_page(script_of(str(go_to)))
        _draw_frame(visit, page)
        yield visit


def _draw_frame(visit: Visit, page: str) -> None:
    st.set_page_config(
        f"{say(PAGES[page].title)} · {_('Perceptron Lab')}", ICON, "wide", initial_sidebar_state=304
    )
    # Building the sidebar takes a browser as long as the plot, so on arrival it waits for a second rerun.
    plot_first, visit.is_new = visit.is_new and page in VIEWS, False
    notices, link_lingers = visit.notices_to_show(), visit.link and st.query_params
    visit.drawn_frame = None if plot_first or link_lingers else visit.frame
    with on_every_page():
        _links(visit, known(visit) | {"rerun": plot_first})
        with st.sidebar:
            st.html(f'<h1 class="pla-brand">{_("Perceptron Lab")}</h1>')
            if not plot_first:
                sidebar(visit)
        _notices(notices)
    if visit.shares_step is not None:
        share_dialog(visit, visit.shares_step)


def _notices(notices: list[Message]) -> None:
    with st.container(key="notices", gap="xsmall"):
        for notice in notices:
            note(say(notice), "bad")
        if notices:
            st.button(_("Dismiss"), key="dismiss", type="tertiary", on_click=act(notices.clear))


def _follow_link(visit: Visit) -> None:
    query = st.query_params.to_dict()
    if visit.link and query:
        # Streamlit would send the link again after a dropped connection, and it would open over later work.
        # Any sooner, before the outbox has cleared the address bar, this would add an entry to the history.
        st.query_params.clear()
    elif query.keys() & {"v", "s"}:
        visit.link = "refused"
        # Unwatched, since a link that was interrupted would not be opened again.
        with watched(None), visit.notices.reporting(LINK_NOT_OPENED):
            visit.open(open_link(query, visit.setup.page))
            visit.link, visit.go_to = "opened", visit.setup.page


def _links(visit: Visit, news: dict[str, Any]) -> None:
    other = next(code for code in LANGUAGES if code != visit.language)
    with st.container(key="links", horizontal=True, vertical_alignment="center", gap="xxsmall"):
        for page, about in PAGES.items():
            title = say(about.title)
            st.page_link(script_of(page), label=f"**{title}**" if page == visit.setup.page else title)
        st.space("stretch")
        mount_frame(news, visit.cancel)
        st.button(
            LANGUAGES[other], key="language", type="tertiary", on_click=act(setattr, visit, "language", other)
        )
