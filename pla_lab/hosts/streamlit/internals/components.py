"""Mounts the JavaScript in `pla_lab/player` as Streamlit components."""

from functools import cache
from typing import Any

import streamlit as st

from pla_lab.hosts.streamlit.internals.files import PLAYER_SCRIPT, PLOTLY
from pla_lab.hosts.streamlit.internals.words import STREAMLIT, translations
from pla_lab.text.i18n import language

# Streamlit's own script shows where the app is mounted, also behind a proxy under a sub-path.
# There is no top-level await: WebKit hands a module that is still waiting to whoever imports it next.
_LOADER = """
const at = (path) => new URL(`../../${{path}}`, document.querySelector("script[src*='static/js/']").src).href;
const parts = import(at("{player}"));
export default async (component) => (await parts).{show}(component, at("{plotly}"));
"""


@cache
def _component(show: str) -> Any:
    script = _LOADER.format(player=PLAYER_SCRIPT.path, plotly=PLOTLY.path, show=show)
    return st.components.v2.component(show, js=script, isolate_styles=False)


def mount_player(scene: bytes) -> None:
    _component("showPlayer")(key="player", data=scene)


def mount_bridge(data: dict[str, Any]) -> None:
    # In a list, since for anything else Streamlit imports pandas, which delays the first plot by half a second.
    _component("showBridge")(key="bridge", data=[data], on_outbox_change=lambda: None)


def mount_share_button(label: str) -> None:
    """Not a Streamlit button, since only the browser knows where the playhead is.

    As every page has it, it also brings the translations of Streamlit's own words.
    """
    data = [label, language.get().replace("_", "-"), translations(STREAMLIT)]
    _component("showShareButton")(key="share", data=data, width="content", on_rerun_change=lambda: None)


def bridge_outbox() -> dict[str, Any]:
    return st.session_state.get("bridge", {}).get("outbox") or {}
