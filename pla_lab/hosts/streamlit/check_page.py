"""The Check page: what the student pastes, one plain sentence, and then the detail."""

import re
from html import escape

import streamlit as st

from pla_core.messages import Message
from pla_lab.analysis.checking import words
from pla_lab.analysis.checking.endings import Explanation
from pla_lab.analysis.checking.finding import Finding
from pla_lab.hosts.streamlit.visit import Visit
from pla_lab.hosts.streamlit.widgets import act, bound, errors_shown, offer_restart, setting
from pla_lab.session.checking import finding_of
from pla_lab.session.settings import SETTINGS
from pla_lab.text.i18n import _, say
from pla_lab.text.notation import in_notation

EXAMPLE = "w = [-32.27 26.53]  b = 14"


def show_check(visit: Visit) -> bool:
    """Returns whether there is a run to play beneath it."""
    typing, answer = st.columns([2, 5], gap="medium")
    with typing:
        _form(visit)
    with answer, st.container(key="check"), errors_shown():
        if offer_restart(visit):
            return False
        if (finding := finding_of(visit.session)) is None:
            _introduction()
        else:
            _finding(visit, finding)
        return True
    return False


def _form(visit: Visit) -> None:
    about, text = SETTINGS["printed"], visit.setup.value("printed")
    st.text_area(
        say(about.label),
        text,
        height=132,
        placeholder=in_notation(EXAMPLE),
        help=say(about.help),
        **bound("printed", text, lambda new: visit.setup.change(printed=new, thorough=False)),
    )
    with st.container(horizontal=True, vertical_alignment="bottom"):
        setting(visit, "updates", width=170)
        # A field is sent when it loses the focus, so a click here checks it. The callback only restarts cancelled work.
        st.button(_("Check"), type="primary", on_click=act(visit.session.start_again))
    if visit.setup.earlier_printed:
        st.button(
            _("Back to the answer that was here before"), on_click=act(_swap_answers, visit), type="tertiary"
        )


def _swap_answers(visit: Visit) -> None:
    setup = visit.setup
    earlier, setup.earlier_printed = setup.earlier_printed, setup.value("printed")
    setup.change(printed=earlier, updates=None, thorough=False)


def _introduction() -> None:
    st.html(f'<p class="pla-finding">{_("Your program gives something else? Find out why.")}</p>')
    st.markdown(
        _(
            "Choose your data in the sidebar, and paste what your program printed, or what you worked out by hand.\n\n"
            "- **Final weights**, such as `[14. -32.27 26.53]`. The bias may stand first or last.\n"
            "- **A trace**, with one line for each update. This finds the first step that goes wrong.\n"
            "- **A number of updates**, alone or with either.\n\n"
            "Only the numbers are read. Your code is never run."
        )
    )


def _finding(visit: Visit, finding: Finding) -> None:
    sentence, tone = escape(say(words.sentence(finding))), words.tone(finding)
    st.html(f'<p class="pla-finding pla-finding-{tone}" role="status">{sentence}</p>')
    rows = [
        (say(label), f"<code>{escape(line)}</code>")
        for change in (finding.best.program.changes if finding.best else ())
        for label, line in words.code_lines(change)
    ]
    parts = [_pairs(rows)] if rows else []
    for section in finding.comparison.sections() if finding.comparison else ():
        steps = [(say(whose), _html(text)) for whose, text in section.rows]
        parts += [f"<h4>{_html(section.title)}</h4>", _pairs(steps)]
    parts.append(f"<p>{' '.join(map(_html, words.details(finding)))}</p>")
    st.html(f'<div class="pla-detail">{"".join(parts)}</div>')

    if finding.best and finding.best.program.changes and _can_open(finding.best):
        st.button(_("Open this run"), icon=":material/play_arrow:", on_click=act(_open, visit, finding.best))
    if not (finding.explained or finding.is_complete or visit.setup.value("thorough")):
        further = SETTINGS["thorough"]
        st.button(
            say(further.label),
            help=say(further.help),
            on_click=act(lambda: visit.setup.change(thorough=True)),
        )
    if finding.possibilities:
        with st.expander(say(words.possibilities_title(finding)), expanded=not finding.explained):
            for place, each in enumerate(finding.possibilities):
                text, button = st.columns([5, 1], gap="xsmall")
                text.html(f'<div class="pla-detail">{_html(words.possibility(each))}</div>')
                if _can_open(each):
                    button.button(
                        _("Open this run"),
                        key=f"open-{place}",
                        type="tertiary",
                        on_click=act(_open, visit, each),
                    )


def _html(message: Message) -> str:
    """A line breaks neither beside an equals sign nor inside a short vector."""
    return re.sub(r" = |\([^()]{,40}\)", lambda found: found[0].replace(" ", "&nbsp;"), escape(say(message)))


def _pairs(rows: list[tuple[str, str]]) -> str:
    """The second of each pair is HTML already."""
    return (
        "<dl>" + "".join(f"<dt>{escape(label)}</dt><dd>{content}</dd>" for label, content in rows) + "</dl>"
    )


def _can_open(explanation: Explanation) -> bool:
    """Any other run is played on this page alone."""
    return explanation.program.is_in_settings and not explanation.program.has_own_order


def _open(visit: Visit, explanation: Explanation) -> None:
    visit.session.open_explained(explanation.program.options)
    visit.go_to = "Playground"
