"""All that passes between one widget and its views."""

from typing import Any

import traitlets
from ipywidgets import Widget


class Channel(Widget):  # type: ignore[misc]
    """It is never displayed. It stands apart because an anywidget goes deaf for good if the page takes over
    two seconds to start it, as happens beside a heavy output.
    """

    # `send_answer` sends this itself. Assigning to a trait is not safe from the worker's thread.
    answer = traitlets.Any().tag(sync=True, to_json=lambda _, channel: channel.encoded)
    # How often Python has moved the playhead, and its step.
    playhead = traitlets.Any((0, 0)).tag(sync=True, echo_update=False)
    speaks_like_browser = traitlets.Bool().tag(sync=True)
    height = traitlets.Int().tag(sync=True)

    def __init__(self, encoded: bytes, **traits: Any) -> None:
        self.encoded, self._latest = encoded, (0, 0)
        super().__init__(**traits)

    def send_answer(self, encoded: bytes) -> None:
        self.encoded = encoded
        self.send_state("answer")

    def move_playhead(self, step: int) -> None:
        moves, shown = self._latest
        if step != shown:
            self.playhead = moves + 1, step

    @traitlets.validate("playhead")
    def _unless_stale(self, proposal: Any) -> tuple[int, int]:
        """A playing view's reports queue up behind a running cell, and must not undo a move that the cell made."""
        moves, step = proposal["value"]
        if moves >= self._latest[0]:
            self._latest = moves, step
        return self._latest
