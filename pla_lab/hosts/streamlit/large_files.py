"""Large files share one server: they are read one at a time, and refused while others fill its memory."""

import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from contextvars import copy_context

from pla_core import InputError
from pla_lab.data.files import Upload
from pla_lab.hosts.streamlit.internals.reruns import stop_if_outdated
from pla_lab.hosts.streamlit.visit import VISITS, Arrival, Visit

LARGE_BYTES = 2 * 2**20
# For files and their numbers. With their tables and runs, the server then holds about five times this.
ROOM_BYTES = 250 * 2**20

_READER = ThreadPoolExecutor(1)
_ADMITTING = threading.Lock()


def bring_in(visit: Visit, upload: Upload, use: Callable[[], None]) -> None:
    """Calls `use` at once for a small file. A large one takes its turn, and `wait_for_arrival` sees it through."""
    if upload.size <= LARGE_BYTES:
        return use()
    is_new = all(upload.files != each.files for each in visit.uploads)
    cancelled = threading.Event()

    def read() -> None:
        with visit.reporting():
            if is_new:  # a packed file that came before this one may have proved larger than it looked
                check_room(visit, upload.size, count_waiting=False)
            with suppress(InputError):  # `use` says what is wrong with it
                _ = upload.table
            if not cancelled.is_set():
                use()

    with _ADMITTING, visit.reporting():
        if is_new:
            check_room(visit, upload.size)
        visit.arrival = Arrival(upload.size, _READER.submit(copy_context().run, read), cancelled)


def wait_for_arrival(visit: Visit) -> None:
    if not (arrival := visit.arrival):
        return

    def give_up() -> None:
        arrival.cancelled.set()
        arrival.reading.cancel()
        visit.arrival = None

    with visit.cancelled_by(give_up):
        while wait([arrival.reading], 0.1).not_done:
            stop_if_outdated()
    stop_if_outdated()
    visit.arrival = None
    arrival.reading.result()


def check_room(visit: Visit, size: int, *, count_waiting: bool = True) -> None:
    """Only what others hold counts, so that a lone visitor is never refused."""
    others = [each for reference in VISITS.valuerefs() if (each := reference()) and each is not visit]
    # A file's numbers take about as much room as the file.
    waiting = sum(
        2 * each.arrival.size for each in others if each.arrival and not each.arrival.reading.done()
    )
    if size > LARGE_BYTES and sum(map(_held_bytes, others)) + waiting * count_waiting > ROOM_BYTES:
        raise InputError(
            "The server is full of other visitors' large files. Your data is as it was. "
            "Try again in a few minutes, or use a file of up to {limit} MB.",
            limit=LARGE_BYTES // 2**20,
        )


def _held_bytes(visit: Visit) -> int:
    uploaded = visit.setup.uploaded
    readings = filter(None, [uploaded.train, uploaded.test] if uploaded else [])
    return sum(each.size for each in visit.uploads) + sum(each.dataset.X.nbytes for each in readings)
