"""Who hears how far long work has come. A host sets that once, so no work can lack its progress bar and Cancel."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TypeVar

from pla_core.arrays import Progress, unwatched

T = TypeVar("T")

watcher: ContextVar[Progress] = ContextVar("watcher", default=unwatched)  # each thread has its own


class Interrupted(BaseException):
    """A watcher raises this to stop the work. Like Ctrl-C, it passes through `except Exception`."""


@contextmanager
def watched(progress: Progress | None) -> Iterator[None]:
    before = watcher.set(progress or unwatched)
    try:
        yield
    finally:
        watcher.reset(before)


def counted(items: Iterable[T], total: int) -> Iterator[T]:
    """The items, while the watcher hears what share of `total` has gone by."""
    progress, stride = watcher.get(), 1 + total // 500
    for done, item in enumerate(items):
        if done % stride == 0:
            progress(done / max(total, 1))
        yield item
