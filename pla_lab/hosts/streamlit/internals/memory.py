"""Keeps Streamlit from holding more than it needs to."""

import asyncio
import gc
import time
from contextlib import AsyncExitStack
from typing import Any

from starlette.types import ASGIApp, Message, Receive, Scope, Send
from streamlit import runtime

MOST_UNCLAIMED_BYTES = 50 * 2**20
LONGEST_WAIT_SECONDS = 20  # a tab that closes at the wrong moment leaves its file unclaimed
SWEEP_SECONDS = 15


class UploadsInTurn:
    """An upload goes to disk as it comes, and into memory when it is complete. Its end waits here until the
    pages have claimed the earlier ones, or thirty at once would all be in memory before one was refused."""

    def __init__(self, app: ASGIApp) -> None:
        self.app, self.turn = app, asyncio.Lock()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope.get("method") != "PUT":
            return await self.app(scope, receive, send)
        async with AsyncExitStack() as held:

            async def receive_in_turn() -> Message:
                message = await receive()
                if not message.get("more_body"):
                    due = time.monotonic() + LONGEST_WAIT_SECONDS
                    await held.enter_async_context(self.turn)
                    uploads: Any = runtime.get_instance().uploaded_file_mgr
                    while uploads._total_bytes > MOST_UNCLAIMED_BYTES and time.monotonic() < due:
                        await asyncio.sleep(0.05)
                return message

            await self.app(scope, receive_in_turn, send)


async def free_ended_sessions() -> None:
    """Streamlit drops a session that has timed out only when another disconnects, which may be tomorrow."""
    sessions: Any = runtime.get_instance()._session_mgr
    while True:
        await asyncio.sleep(SWEEP_SECONDS)
        if sessions._session_storage._cache.expire():
            gc.collect()
