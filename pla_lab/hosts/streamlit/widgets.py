"""Widgets that show the set-up and write back to it, and text that stays text."""

import html
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import copy_context
from typing import Any

import streamlit as st

from pla_core import InputError
from pla_core.declare import declared
from pla_core.messages import Message
from pla_lab.hosts.streamlit.visit import Visit, current_visit
from pla_lab.text.formatting import parse_numbers
from pla_lab.text.i18n import _, say

NONE = ""  # a list's entry for "nothing chosen"


def typeset(markdown: str) -> str:
    return markdown.replace("w_f", "$w_f$")


def note(text: str, tone: str = "plain") -> None:
    """Unlike Streamlit's own messages, this reads no Markdown, so it can hold names from a file."""
    role = ' role="alert"' if tone == "bad" else ""
    st.html(f'<p class="pla-notice pla-notice-{tone}"{role}>{html.escape(text)}</p>')


@contextmanager
def errors_shown() -> Iterator[None]:
    """Bad input ends this part of the page with its message, and the rest goes on."""
    try:
        yield
    except InputError as error:
        note(say(error.message), "bad")


def table(head: Iterable[str], rows: Iterable[Iterable[object]]) -> None:
    def cells(tag: str, row: Iterable[object]) -> str:
        return "<tr>" + "".join(f"<{tag}>{html.escape(str(cell))}</{tag}>" for cell in row) + "</tr>"

    body = "".join(cells("td", row) for row in rows)
    st.html(f'<div class="pla-sheet" tabindex="0"><table>{cells("th", head)}{body}</table></div>')


def bound(name: str, value: Any, apply: Callable[[Any], None]) -> dict[str, Any]:
    """The key and callback of a widget that must show `value`, whoever changed it last."""
    visit = current_visit()
    key = f"{name}-{visit.page}-{visit.language}"
    if st.session_state.get(key, value) != value:
        st.session_state[key] = value

    def changed() -> None:
        with visit.reporting():
            apply(st.session_state[key])

    return {"key": key, "on_change": changed}


def choice(
    name: str,
    label: str,
    options: Mapping[Any, str],
    value: Any,
    apply: Callable[[Any], None],
    *,
    buttons: bool = False,
    **how: Any,
) -> None:
    how |= bound(name, value, apply) | {"format_func": lambda option: options.get(option, "")}
    if buttons:
        st.segmented_control(label, list(options), default=value, required=True, **how)
    else:
        st.selectbox(label, list(options), list(options).index(value), **how)


def setting(visit: Visit, group: str, name: str, *, only: Iterable[str] | None = None, **how: Any) -> None:
    """The widget for one declared setting. `only` narrows its choices."""
    values = getattr(visit.setup, group)
    about, value = declared(type(values))[name], getattr(values, name)
    label, key = typeset(say(about.label)), f"{group}-{name}"
    how["help"] = say(about.help)

    def apply(new: Any) -> None:
        visit.setup.change(group, **{name: None if new == NONE else new})

    if about.choices:
        options = {NONE: _("Default")} if about.default is None else {}
        options |= {each: say(about.choices[each].label) for each in only or about.choices}
        choice(key, label, options, value if value in options else next(iter(options)), apply, **how)
    elif about.kind is bool:
        st.toggle(label, value, **bound(key, value, apply), **how)
    elif about.kind is tuple:
        text = numbers_text(value)
        st.text_input(label, text, **bound(key, text, lambda new: apply(parse_numbers(new) or None)), **how)
    else:
        how |= {"format": "%g", "step": how.get("step", 0.1)} if about.kind is float else {}
        low, high = about.kind(about.low), about.kind(about.high)
        st.number_input(label, low, high, value, **bound(key, value, apply), **how)


def numbers_text(values: Iterable[float] | None) -> str:
    return ", ".join(repr(value).removesuffix(".0") for value in values or ())


def fold(name: str, title: Message, changed: list[Message]) -> Any:
    """A folded section, or None while it is shut, since every widget that is drawn slows every rerun."""
    # What has been changed inside is named outside, as it changes the numbers on the screen.
    badges = "".join(f" :violet-badge[{say(each)}]" for each in changed)
    # A new title makes a new widget, which must open as the old one was.
    key, opened = f"fold-{name}", current_visit().open_folds

    def toggled() -> None:
        (opened.add if st.session_state[key] else opened.discard)(name)

    section = st.expander(say(title) + badges, name in opened, key=key, on_change=toggled)
    return section if section.open else None


def download(label: str, make: Callable[[], bytes | str], file_name: str, **how: Any) -> None:
    """The file is made when it is asked for: on another thread, which needs the visitor's language."""
    context = copy_context()
    how = {"icon": ":material/download:", "on_click": "ignore", **how}
    st.download_button(label, lambda: context.copy().run(make), file_name, **how)


def figure(spec: dict[str, Any], **how: Any) -> None:
    buttons = [["toImage", "resetScale2d"]]  # Plotly's own set has one that uploads the chart to its cloud
    st.plotly_chart(
        spec, config={"displaylogo": False, "showSendToCloud": False, "modeBarButtons": buttons}, **how
    )
