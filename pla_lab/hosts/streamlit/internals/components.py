"""Mounts the JavaScript in `pla_lab/player` as Streamlit components."""

from collections.abc import Callable
from functools import cache
from math import isfinite
from typing import Any

import numpy as np
import streamlit as st

from pla_lab.hosts.streamlit.internals.assets import PLAYER_SCRIPT
from pla_lab.hosts.streamlit.internals.reruns import on_every_page
from pla_lab.hosts.streamlit.internals.words import STREAMLIT, plotly_locale, translations
from pla_lab.scenes.scene import Spec
from pla_lab.text.i18n import _, language

# Streamlit's own script shows where the app is mounted, also behind a proxy under a sub-path.
# There is no top-level await: WebKit hands a module that is still waiting to whoever imports it next.
_LOADER = f"""
const parts = import(new URL("../../{PLAYER_SCRIPT.path}", document.querySelector("script[src*='static/js/']").src));
export default async (component) => (await parts)[component.name](component);
"""


@cache
def _component(function: str) -> Any:
    """It calls that function of `hosts/streamlit.js`."""
    return st.components.v2.component(function, js=_LOADER, isolate_styles=False)


def mount_player(parcel: bytes) -> None:
    with on_every_page():
        _component("showPlayer")(key="player", data=parcel)


def mount_chart(key: str, figure: Spec, on_click: Callable[[], None] = lambda: None) -> None:
    """In `on_click`, the state under `key` has the number of the trace that was `clicked`."""
    buttons = [["toImage", "resetScale2d"]]  # Plotly's own set has one that uploads the chart to its cloud
    config = {"displaylogo": False, "showSendToCloud": False, "showTips": False, "modeBarButtons": buttons}
    config |= plotly_locale(language.get())
    _component("showChart")(key=key, data=[_plain(figure) | {"config": config}], on_clicked_change=on_click)


def _plain(value: Any) -> Any:
    """As JSON can hold it: with no arrays, and with null for a missing number."""
    if isinstance(value, np.ndarray | np.generic):
        value = value.tolist()
    if isinstance(value, dict):
        return {key: _plain(each) for key, each in value.items()}
    if isinstance(value, list | tuple):
        return [_plain(each) for each in value]
    return None if isinstance(value, float) and not isfinite(value) else value


def mount_frame(known: dict[str, Any], on_cancel: Callable[[], None]) -> None:
    """What every page needs in the browser: news for the outbox, the box with Cancel, translations of Streamlit's
    own words, and the Save and share button, since only the browser knows where the playhead is."""
    words = {
        "share": _("Save and share"),
        "working": _("Working…"),
        "cancel": _("Cancel"),
        "wayIn": _("Data and lessons"),
        "language": language.get().replace("_", "-"),
        "streamlit": translations(STREAMLIT),
    }
    # In a list, since for anything else Streamlit imports pandas, which delays the first plot by half a second.
    _component("showFrame")(
        key="share",
        data=[known, words],
        width="content",
        on_rerun_change=lambda: None,
        on_cancel_change=on_cancel,
    )
