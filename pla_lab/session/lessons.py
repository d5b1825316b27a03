"""One-click set-ups for a first visit, each with what to watch for."""

from dataclasses import dataclass
from typing import Any

from pla_core.messages import Message


@dataclass(frozen=True)
class Lesson:
    title: Message
    watch: Message
    settings: dict[str, Any]  # the rest are at their defaults
    speed: float
    page: str = "Playground"
    tab: str = "curves"


LESSONS = (
    Lesson(
        Message("The textbook example"),
        Message("Li Hang's example 2.1: seven updates lead to w = (1, 1), b = −3. Follow them in the table."),
        {"sample": "li_hang"},
        speed=0.5,
        tab="table",
    ),
    Lesson(
        Message("A narrow margin"),
        Message("The line is nearly right early on, yet it takes hundreds of updates to find the thin gap."),
        {"source": "generate", "shape": "square", "points": 400, "margin": 0.001},
        speed=50,
    ),
    Lesson(
        Message("Far from the origin"),
        Message(
            "The gap is wide, but b moves by only 1 at each update. Then try Standardize, under Scaling."
        ),
        {"sample": "far"},
        speed=500,
    ),
    Lesson(
        Message("XOR's cycle"),
        Message("No line separates XOR. Every fourth update brings the weights back to zero."),
        {"sample": "xor", "max_updates": 16},
        speed=1,
        page="Proof",
    ),
    Lesson(
        Message("Pocket on noise"),
        Message("The solid line never settles. The gold one moves only when it is beaten."),
        {"sample": "overlap", "algorithm": "pocket", "max_updates": 300},
        speed=10,
    ),
    Lesson(
        Message("A kernel"),
        Message(
            "Each update adds a bump around one point, until the boundary closes around the inner class."
        ),
        {"source": "generate", "shape": "circles", "points": 150, "gamma": 3.0, "kernel": "rbf"},
        speed=2,
        page="Dual_form",
    ),
)
