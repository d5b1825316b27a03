"""Answers the front's requests on a thread, so that the kernel can hear Cancel during a long run."""

import threading
import time
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from pla_lab.data.progress import Interrupted, watched
from pla_lab.hosts.compact.contract import Request
from pla_lab.hosts.compact.front import Answer, Front

AWAITED_SECONDS = 0.1
FIRST_SHOWN_SECONDS = 0.4
REDRAWN_SECONDS = 0.1


class Worker:
    def __init__(
        self,
        front: Front,
        publish: Callable[[Answer], None],
        show_progress: Callable[[float], None],
        show_failure: Callable[[Exception], None],
    ) -> None:
        self._front, self._publish = front, publish
        self._show_progress, self._show_failure = show_progress, show_failure
        self._inbox: deque[Request] = deque()
        self._lock = threading.RLock()
        self._latest = threading.Event()  # set once the latest request has its answer
        self._latest.set()

    def post(self, request: Request) -> None:
        self._inbox.append(request)
        was_idle, done = self._latest.is_set(), threading.Event()
        self._latest = done
        threading.Thread(target=self._work, args=[done], daemon=True).start()
        # A quick answer comes sooner if the kernel does nothing else meanwhile.
        if not done.wait(AWAITED_SECONDS if was_idle else 0):
            self._show_progress(0)  # some work, such as generating points, cannot say how far it is

    @contextmanager
    def settled(self) -> Iterator[Front]:
        """The front, with every request so far in it, and left alone until the block ends."""
        with self._lock:
            self._catch_up()
            yield self._front

    def _work(self, done: threading.Event) -> None:
        try:
            with self._lock:
                self._catch_up()
        except Exception as error:  # a thread has no cell to show it in
            self._show_failure(error)
        finally:
            done.set()

    def _catch_up(self) -> None:
        while self._inbox:
            while self._inbox:
                self._front.receive(self._inbox.popleft())
            with suppress(Interrupted), watched(self._progress()):
                self._publish(self._front.answer())

    def _progress(self) -> Callable[[float], None]:
        due = time.monotonic() + FIRST_SHOWN_SECONDS

        def report(share: float) -> None:
            nonlocal due
            # Quick work is always finished, so that fast clicking still shows results.
            if time.monotonic() >= due:
                if self._inbox:  # a later request, such as Cancel, has made this work pointless
                    raise Interrupted
                self._show_progress(min(share, 1.0))
                due = time.monotonic() + REDRAWN_SECONDS

        return report
