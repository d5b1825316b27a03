"""Files that data comes from: the shipped samples and what people upload."""

import hashlib
from dataclasses import dataclass, field, replace
from functools import cache, cached_property

from pla_core.declare import Choice
from pla_core.messages import Message
from pla_lab.data.paths import HOME
from pla_lab.data.tables import ReadOptions, Table, read_table

SAMPLES = {
    "data1": Choice(Message("data1: 100 separable points")),
    "li_hang": Choice(Message("Li Hang's three points")),
    "overlap": Choice(Message("Overlapping classes")),
    "far": Choice(Message("Far from the origin")),
    "and": Choice(Message("AND gate")),
    "or": Choice(Message("OR gate")),
    "xor": Choice(Message("XOR gate")),
    "iris": Choice(Message("Iris: four features")),
}


@dataclass(frozen=True, eq=False)
class File:
    name: str
    content: bytes = field(repr=False)
    options: ReadOptions = field(default_factory=ReadOptions)

    def read_like(self, training: "File | None") -> "File":
        """A test or prediction file is read as the training file was told to be, but is its own workbook."""
        return replace(self, options=replace(training.options, sheet=None)) if training else self

    @cached_property
    def table(self) -> Table:
        return read_table(self.content, self.options)

    @cached_property
    def digest(self) -> str:
        return hashlib.sha256(self.content).hexdigest()[:16]


@cache
def sample_file(name: str) -> File:
    return File(f"{name}.csv", (HOME / "data" / f"{name}.csv").read_bytes(), ReadOptions(encoding="utf-8"))
