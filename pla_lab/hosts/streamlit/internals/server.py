"""Starts the app."""

import asyncio
import gc
import sys
import threading
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, nullcontext
from functools import cache, cached_property
from typing import Any

import streamlit as st
from starlette.middleware import Middleware
from streamlit import cli_util, config, net_util
from streamlit.web import bootstrap
from streamlit.web.cli import main
from streamlit.web.server import server_util

from pla_lab.data.paths import HOME
from pla_lab.hosts.streamlit.internals.memory import UploadsInTurn, free_ended_sessions
from pla_lab.hosts.streamlit.internals.routes import routes


def serve(flags: list[str]) -> int:
    return main(["run", str(HOME / "app.py"), *flags], prog_name="pla-lab")


def additions() -> dict[str, Any]:
    """What the app adds to Streamlit's server."""
    return {"routes": routes(), "middleware": [Middleware(UploadsInTurn)], "lifespan": _lifespan}


@asynccontextmanager
async def _lifespan(_app: st.App) -> AsyncIterator[None]:
    """Runs before the first request is answered."""
    # Streamlit asks an outside service for this machine's address, and has no setting against that: when it
    # listens on every interface, and when a connection comes from an origin that it does not know.
    net_util.get_external_ip = cache(lambda: None)
    # While one visitor's work holds the GIL, other threads wait this long each time they need it. At the default
    # of 5 ms, those waits add up to a delay that other visitors notice.
    sys.setswitchinterval(0.0005)
    # Python 3.11 has one lock for all objects' copies of a cached property: one slow verdict would hold up everyone's.
    cached_property.lock = property(lambda _: nullcontext(), lambda *_: None)  # type: ignore[attr-defined]
    threading.Thread(target=_warm_up, daemon=True).start()
    _show_the_way()
    sweeping = asyncio.create_task(free_ended_sessions())
    yield
    sweeping.cancel()


def _warm_up() -> None:
    """Does the first visit's imports while the browser is still loading Streamlit."""
    time.sleep(0.3)  # a browser that is already waiting gets its files first
    from pla_lab.hosts.streamlit import stage  # noqa: F401
    from pla_lab.session.session import Session

    Session().scene()
    gc.freeze()  # later collections need not walk through all that was imported


def _show_the_way() -> None:
    config.set_option("logger.hideWelcomeMessage", False)
    bootstrap._print_url(is_running_hello=False)
    if not config.get_option("server.headless"):
        address = server_util.get_display_address(config.get_option("server.address"))
        cli_util.open_browser(server_util.get_url(address))
