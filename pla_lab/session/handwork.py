"""What a visitor has done by hand on one source of data: edits, and picks made as the algorithm."""

from collections import deque
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from typing import Literal

from pla_lab.data.edits import Edits

UNDO_DEPTH = 100

Stage = Literal["choosing", "finishing", "done"]


@dataclass(frozen=True)
class Picks:
    """The ids of the rows that a run starts with. While `choosing`, it also ends with them."""

    rows: tuple[int, ...] = ()
    stage: Stage = "choosing"


@dataclass(frozen=True)
class Handwork:
    edits: Edits = field(default_factory=Edits)
    picks: Picks | None = None

    def __bool__(self) -> bool:
        return bool(self.edits or (self.picks and self.picks.rows))


class EditHistory:
    """The handwork on show, with undo and redo for its edits. Whatever it displaces is set aside, never lost."""

    def __init__(self, present: Handwork | None = None, aside: Iterable[Handwork] = ()) -> None:
        self.present = Handwork() if present is None else present
        self.aside = list(aside)  # the latest is last
        self.past: deque[Edits] = deque(maxlen=UNDO_DEPTH)
        self.future: list[Edits] = []

    def __bool__(self) -> bool:
        return bool(self.present.edits or self.present.picks or self.aside)

    @property
    def edits(self) -> Edits:
        return self.present.edits

    @property
    def picks(self) -> Picks | None:
        return self.present.picks

    @picks.setter
    def picks(self, picks: Picks | None) -> None:
        self._show(replace(self.present, picks=picks))

    def record(self, edits: Edits) -> None:
        self.past.append(self.edits)
        self.future = []
        self._show(replace(self.present, edits=edits))

    def undo(self) -> None:
        if self.past:
            self.future.append(self.edits)
            self._show(replace(self.present, edits=self.past.pop()))

    def redo(self) -> None:
        if self.future:
            self.past.append(self.edits)
            self._show(replace(self.present, edits=self.future.pop()))

    def switch_to(self, other: Handwork) -> None:
        displaced = self.present
        if other.edits != displaced.edits:
            self.record(other.edits)
        self._show(other)
        self.keep_aside(displaced)

    def restore(self) -> None:
        """Show the data as it came."""
        self.switch_to(Handwork())

    def bring_back(self) -> None:
        """Show what was last set aside. Repeated calls cycle through everything that is aside."""
        if self.aside:
            displaced = self.present
            self.switch_to(self.aside[-1])
            # What was on show goes to the front, or the next call would only swap the same two back.
            self.aside.sort(key=lambda each: each != displaced)

    def keep_aside(self, handwork: Handwork) -> None:
        if handwork and handwork != self.present:
            self.aside = [*(each for each in self.aside if each != handwork), handwork]

    def rewrite(self, rewritten: Callable[[Edits], Edits]) -> None:
        self.present, *self.aside = (
            replace(each, edits=rewritten(each.edits)) for each in (self.present, *self.aside)
        )
        self.past = deque(map(rewritten, self.past), UNDO_DEPTH)
        self.future = list(map(rewritten, self.future))

    def _show(self, handwork: Handwork) -> None:
        self.present = handwork
        self.aside = [each for each in self.aside if each != handwork]
