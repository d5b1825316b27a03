"""Visitors share one server's memory. Large data, uploaded or generated, is refused while others fill it."""

import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from typing import ClassVar
from weakref import WeakSet

from pla_core import InputError
from pla_lab.data.progress import watcher

LARGE_BYTES = 2 * 2**20
# For files and numbers. With their tables and runs, the server then holds about five times this.
ROOM_BYTES = 250 * 2**20

_READING = threading.Lock()


@dataclass(eq=False)
class Quota:
    """The bytes that one visitor holds. They are free again when the visit is."""

    files: int = 0  # with their numbers
    generated: int = 0
    arriving: int = 0  # a file that is being read, or waits for its turn

    _all: ClassVar[WeakSet["Quota"]] = WeakSet()
    _admitting: ClassVar[threading.Lock] = threading.Lock()

    def __post_init__(self) -> None:
        with self._admitting:
            self._all.add(self)

    def generate(self, size: int) -> None:
        """Hold `size` bytes of generated data in place of the last. Only growth can be refused, so a new seed never is."""
        with self._admitting:
            had, self.generated = self.generated, 0
            if size > had:
                self._check(size)
            self.generated = size

    @contextmanager
    def reading(self, size: int, *, is_held: bool = False) -> Iterator[None]:
        """Large files are read one at a time. One that `is_held` already needs no more room."""
        with ExitStack() as ending:
            if size > LARGE_BYTES:
                needed = 0 if is_held else 2 * size  # its numbers take about as much as the file
                self._expect(needed)
                ending.callback(self._expect, 0)
                while not _READING.acquire(timeout=0.1):
                    watcher.get()(0)
                ending.callback(_READING.release)
                self._expect(needed)  # a packed file before this one may have proved larger than it looked
            yield

    def _expect(self, size: int) -> None:
        with self._admitting:
            self._check(size)
            self.arriving = size

    def _check(self, size: int) -> None:
        """Only what others hold counts, so that a lone visitor is never refused."""
        held = (each.files + each.generated + each.arriving for each in self._all if each is not self)
        if size > LARGE_BYTES and sum(held) > ROOM_BYTES:
            raise InputError(
                "The server is full of other visitors' large data. Try again in a few minutes, "
                "or use a file of up to {limit} MB, or up to {numbers:,} generated numbers.",
                limit=LARGE_BYTES // 2**20,
                numbers=LARGE_BYTES // 8,
            )
