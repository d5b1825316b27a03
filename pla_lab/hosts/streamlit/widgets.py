"""Widgets that show the set-up and write back to it, and text that stays text."""

import html
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from typing import Any

import streamlit as st

from pla_core import InputError
from pla_core.messages import Message
from pla_lab.hosts.streamlit.visit import Visit, current_visit
from pla_lab.session.settings import SETTINGS
from pla_lab.text.i18n import _, say
from pla_lab.text.typed_numbers import numbers_text, parse_numbers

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


def act(do: Callable[..., object], *arguments: object) -> Callable[[], None]:
    """A widget's callback. Streamlit calls that before the rerun has its turn, so it only notes what is to be done."""
    return partial(current_visit().acts.append, partial(do, *arguments))


def act_on(key: str, do: Callable[[Any], object]) -> Callable[[], None]:
    """An `act` that is given the new value of the widget with that key."""
    return lambda: act(do, st.session_state[key])()


def bound(name: str, value: Any, apply: Callable[[Any], None], first: Any = ...) -> dict[str, Any]:
    """The key and callback of a widget that must show `value`, whoever changed it last.

    `first` is what the widget starts with, if that is not `value`.
    """
    visit = current_visit()
    place = f"{name}-{visit.language}"

    def current_key() -> str:
        return f"{place}-{visit.widget_editions[place]}"

    if visit.widget_values.get(place, value) != value and place != visit.widget_in_use:
        # Something else has changed the value, so a new widget takes over. A browser that is behind would
        # report the old one's old value, which Streamlit takes for the visitor's choice.
        visit.widget_editions[place] += 1
    key, visit.widget_values[place] = current_key(), value
    if st.session_state.get(key, value if first is ... else first) != value:
        st.session_state[key] = value
    if place == visit.widget_in_use:
        visit.widget_in_use = None

    def changed(new: Any) -> None:
        if key == current_key():
            visit.widget_in_use = place  # it stays, with the focus, also if its value is refused
            visit.widget_values[place] = new
            apply(new)

    return {"key": key, "on_change": act_on(key, changed)}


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
        st.selectbox(label, list(options), list(options).index(value), placeholder=_("Choose…"), **how)


def setting(
    visit: Visit,
    name: str,
    *,
    only: Iterable[str] | None = None,
    unset: str | None = None,
    buttons: bool = False,
    **how: Any,
) -> None:
    """The widget for one declared setting.

    `only` narrows its choices, `unset` says what no value stands for, and a second widget for it needs a `key`.
    """
    about, value = SETTINGS[name], visit.setup.value(name)
    label, unset = typeset(say(about.label)), unset or (say(about.unset) if about.unset else None)
    how["help"], key = say(about.help), how.pop("key", name)

    def apply(new: Any) -> None:
        visit.setup.change(**{name: None if new == NONE else new})

    if about.choices:
        options = {NONE: unset or ""} if about.default is None else {}
        options |= {each: say(about.choices[each].label) for each in only or visit.setup.choices(name)}
        choice(
            f"{key}-{unset}",  # a list goes on showing its old words for as long as its key stays
            label,
            options,
            value if value in options else next(iter(options)),
            apply,
            buttons=buttons,
            **how,
        )
    elif about.kind is bool:
        st.toggle(label, value, **bound(key, value, apply), **how)
    elif about.kind is tuple:
        text = numbers_text(value)
        how = {"placeholder": unset, **how, **bound(key, text, lambda new: apply(parse_numbers(new) or None))}
        st.text_input(label, text, **how)
    else:
        how = {"format": "%g" if about.kind is float else None, "placeholder": unset, **how}
        # A field that starts empty can be emptied again, which one that starts with a number cannot.
        first = None if about.default is None else value
        # It is given no range: Streamlit would refuse in English, and the set-up refuses in any language.
        st.number_input(
            label, value=first, step=about.kind(about.step), **bound(key, value, apply, first), **how
        )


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


def offer_restart(visit: Visit) -> bool:
    """Returns whether the work was cancelled, and so there is nothing else to show."""
    if visit.session.is_cancelled:
        note(_("Cancelled"), "warn")
        st.button(_("Start again"), on_click=act(visit.session.start_again))
    return visit.session.is_cancelled
