"""One tab's session, as the site's worker drives it. All that crosses to JavaScript is JSON or bytes."""

import json
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from urllib.parse import parse_qsl

from pla_core.messages import Message
from pla_lab.data.progress import Interrupted, watched
from pla_lab.hosts.compact.front import Front
from pla_lab.hosts.links import site_link
from pla_lab.session.notices import LINK_NOT_OPENED, NOT_RESTORED
from pla_lab.session.saving import browser_copy, open_link, open_saved
from pla_lab.session.saving.scope import for_browser

NOTE = Message("This site runs in your browser. Data files, Check and Experiments are in the full app.")


def rehearse() -> None:
    """A click that nobody sees. A browser compiles its fast code only for what has run a few times."""
    front = Front()
    front.receive({"type": "add", "data": front.session.canvas_name(), "points": [[2.5, 7.5, 1]]})
    front.answer().encode()


class Visit:
    def __init__(self, language: str, site: str = "") -> None:
        self.front = Front(language=language, link=partial(site_link, site), note=NOTE)

    def resume(self, kept: str, step: int | None) -> None:
        """Take up what `kept` gave before a reload."""
        session = self.front.session
        with self.front.speaking(), self.front.notices.reporting(NOT_RESTORED):
            earlier = json.loads(kept)
            session.resume(open_saved(earlier["document"]).setup)
            if earlier["cancelled"]:
                session.cancel()
            if step is not None:
                session.move_playhead(step)

    def open_link(self, query: str) -> None:
        """The folder of another page passes its name on as `p`."""
        fields = dict(parse_qsl(query))
        with self.front.speaking(), self.front.notices.reporting(LINK_NOT_OPENED):
            self.front.open(open_link(fields, fields.get("p", "Playground")))

    def receive(self, requests: str) -> None:
        for request in json.loads(requests):
            with self._surviving():
                self.front.receive(request)

    def catch_up(self, requests: str) -> None:
        """Apply again what a worker had answered before it was replaced, which also rebuilds the history of Undo."""
        self.receive(requests)
        self.front.notices.clear()
        self.front.session.cue = None

    def answer(self, goes_on: Callable[[float], bool] = lambda share: True) -> bytes | None:
        """None if `goes_on`, which hears how much is done, has said no."""

        def progress(share: float) -> None:
            if not goes_on(float(share)):
                raise Interrupted

        with self._surviving(), watched(progress):
            try:
                return self.front.answer().encode()
            except Interrupted:
                return None
        self.front.session.cancel()
        return self.front.answer().encode()

    def kept(self) -> str:
        """It is not `whole` if a table was too large to keep."""
        session = self.front.session
        whole = for_browser(session.setup) is session.setup
        return json.dumps(
            {"document": browser_copy(session.setup), "cancelled": session.is_cancelled, "whole": whole}
        )

    @contextmanager
    def _surviving(self) -> Iterator[None]:
        """A browser has less memory than a server, and no log that anyone reads. The visitor's work must go on."""
        try:
            yield
        except Exception as error:
            traceback.print_exc()
            self.front.notices.append(
                Message("That could not be done in this browser: {cause}", cause=repr(error)[:200])
            )
