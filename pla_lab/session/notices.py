"""What a host has yet to tell its visitor."""

from collections.abc import Iterator
from contextlib import contextmanager

from pla_core import InputError
from pla_core.messages import Message

NOT_RESTORED = Message("The earlier set-up could not be restored. {cause}")
LINK_NOT_OPENED = Message("This link could not be opened. {cause}")
FILE_NOT_OPENED = Message("This file could not be opened. {cause}")


class Notices(list[Message]):
    @contextmanager
    def reporting(self, frame: Message | None = None) -> Iterator[None]:
        """Bad input ends the block and becomes a notice, as the {cause} in `frame` if there is one."""
        try:
            yield
        except InputError as error:
            self.append(frame.filled(cause=error.message) if frame else error.message)

    def take(self) -> list[Message]:
        taken, self[:] = list(self), []
        return taken
