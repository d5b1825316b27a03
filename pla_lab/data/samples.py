"""The data sets that ship with the app. Links name them, so their rows never change."""

from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

from pla_core.declare import Choice
from pla_core.messages import Message
from pla_lab.data.files import File, Reading, Upload
from pla_lab.data.paths import HOME
from pla_lab.data.tables import ColumnChoices, Table, plain_table

SAMPLES = {
    "data1": Choice(Message("data1: 100 separable points")),
    "li_hang": Choice(Message("Li Hang's three points")),
    "overlap": Choice(Message("Overlapping classes")),
    "far": Choice(Message("Far from the origin")),
    "and": Choice(Message("AND gate")),
    "or": Choice(Message("OR gate")),
    "xor": Choice(Message("XOR gate")),
    "iris": Choice(Message("Iris: four features")),
    "digits": Choice(Message("Handwritten digits: 8 × 8 pixels")),
}


@dataclass(frozen=True, eq=False)
class _Sample(Upload):
    @cached_property
    def table(self) -> Table:
        return plain_table(self.files[0].content)


@lru_cache
def _sample(name: str) -> Upload:
    return _Sample((File(f"{name}.csv", (HOME / "data" / f"{name}.csv").read_bytes()),))


@lru_cache(64)
def read_sample(name: str, choices: ColumnChoices) -> Reading:
    upload = _sample(name)
    return Reading.of(upload, replace(choices, label=choices.label or upload.table.names[-1]))
