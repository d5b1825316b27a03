"""Mounts the JavaScript in `pla_lab/player` as Streamlit components."""

import hashlib
import threading
from functools import cache
from importlib.metadata import version
from typing import Any

import streamlit as st
import streamlit.components.v1 as v1

from pla_lab.hosts.streamlit.internals.words import STREAMLIT, translations
from pla_lab.player import STATIC, modules, plotly_folder
from pla_lab.text.i18n import language

# Declaring calls `inspect.getmodule`, whose first lookups can fail when several visitors make them at once.
_DECLARING = threading.Lock()

# Streamlit's own script shows where the app is mounted, also behind a proxy under a sub-path.
# There is no top-level await: WebKit hands a module that is still waiting to whoever imports it next.
_LOADER = """
const base = new URL("../../component/", document.querySelector("script[src*='static/js/']").src);
const plotlyUrl = new URL("{plotly}/plotly.min.js", base);
{head_start}
const parts = import(new URL("{player}/hosts/streamlit.js", base));
export default async (component) => (await parts).{show}(component, plotlyUrl);
"""
# The page's first component asks for every file at once, so that none waits for another's imports.
_HEAD_START = """
const ask = (link) => document.head.append(Object.assign(document.createElement("link"), link));
for (const file of {files}) ask({{ rel: "modulepreload", href: new URL(`{player}/${{file}}`, base) }});
ask({{ rel: "preload", as: "script", href: plotlyUrl }});
"""


@cache
def _folder_names() -> tuple[str, str]:
    """They change with the files, so that no browser keeps an old copy."""
    code = hashlib.sha256(b"".join(file.read_bytes() for file in modules().values()))
    return f"player-{code.hexdigest()[:10]}", f"plotly-{version('plotly')}"


@cache
def _component(show: str) -> Any:
    # Never mounted: declaring them is how Streamlit is made to serve a folder.
    with _DECLARING:
        player = v1.declare_component(_folder_names()[0], path=STATIC)
        plotly = v1.declare_component(_folder_names()[1], path=plotly_folder())
    files = [name for name in modules() if name != "hosts/offline.js"]
    head_start = _HEAD_START.format(files=files, player=player.name) if show == "showShareButton" else ""
    script = _LOADER.format(player=player.name, plotly=plotly.name, show=show, head_start=head_start)
    style = (STATIC / "player.css").read_text("utf-8") if show == "showPlayer" else None
    return st.components.v2.component(show, js=script, css=style, isolate_styles=False)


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
