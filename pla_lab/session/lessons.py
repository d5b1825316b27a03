"""One-click set-ups for a first visit, each with what to watch for."""

from dataclasses import dataclass
from typing import Any

from pla_core.messages import Message
from pla_lab.session.setup import Setup


@dataclass(frozen=True)
class Lesson:
    title: Message
    watch: Message
    changes: dict[str, dict[str, Any]]
    speed: float
    page: str = "Playground"
    tab: str = "curves"

    def applied_to(self, current: Setup) -> Setup:
        """Default settings but for `changes`. Uploads and drawn points are kept."""
        setup = Setup(
            upload=current.upload,
            test_upload=current.test_upload,
            choices=current.choices,
            histories=current.histories,
        )
        for group, changes in self.changes.items():
            setup.change(group, **changes)
        setup.history.set_aside()
        return setup


LESSONS = (
    Lesson(
        Message("The textbook example"),
        Message("Li Hang's example 2.1: seven updates lead to w = (1, 1), b = −3. Follow them in the table."),
        {"source": {"sample": "li_hang"}},
        speed=0.5,
        tab="table",
    ),
    Lesson(
        Message("A narrow margin"),
        Message("The line is nearly right early on, yet it takes hundreds of updates to find the thin gap."),
        {"source": {"kind": "generate"}, "recipe": {"shape": "square", "points": 400, "margin": 0.001}},
        speed=50,
    ),
    Lesson(
        Message("Far from the origin"),
        Message(
            "The gap is wide, but b moves by only 1 at each update. Then try Standardize, under Scaling."
        ),
        {"source": {"sample": "far"}},
        speed=500,
    ),
    Lesson(
        Message("XOR's cycle"),
        Message("No line separates XOR. Every fourth update brings the weights back to zero."),
        {"source": {"sample": "xor"}, "settings": {"max_updates": 16}},
        speed=1,
        page="Proof",
    ),
    Lesson(
        Message("Pocket on noise"),
        Message("The solid line never settles. The gold one moves only when it is beaten."),
        {"source": {"sample": "overlap"}, "settings": {"algorithm": "pocket", "max_updates": 300}},
        speed=10,
    ),
    Lesson(
        Message("A kernel"),
        Message(
            "Each update adds a bump around one point, until the boundary closes around the inner class."
        ),
        {
            "source": {"kind": "generate"},
            "recipe": {"shape": "circles", "points": 150},
            "settings": {"gamma": 3.0},
            "view": {"kernel": "rbf"},
        },
        speed=2,
        page="Dual_form",
    ),
)
