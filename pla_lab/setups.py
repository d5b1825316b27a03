"""Everything that a visitor has chosen. Links and saved files are this, written down."""

import json
from dataclasses import dataclass, field, fields, replace
from typing import Any

from pla_core import InputError, Recipe, Settings
from pla_core.declare import Declared, declare, declared
from pla_core.generators import SHAPE_SETTINGS
from pla_core.messages import Message
from pla_lab.edits import History
from pla_lab.experiments.plan import Plan
from pla_lab.problem import Preparation
from pla_lab.sources import SAMPLES, File, sample_file
from pla_lab.tables import Choices


@dataclass(frozen=True, kw_only=True)
class Source(Declared):
    kind: str = declare(
        str,
        "sample",
        Message("Data"),
        Message("Where the points come from. Each source keeps what you drew on it."),
        choices={
            "sample": Message("Sample"),
            "generate": Message("Generate"),
            "draw": Message("Draw"),
            "upload": Message("Upload"),
        },
    )
    sample: str = declare(
        str, "data1", Message("Sample"), Message("A data set that ships with the app."), choices=SAMPLES
    )


@dataclass(frozen=True, kw_only=True)
class View(Declared):
    kernel: str = field(default="linear", metadata={"setting": declared(Settings)["kernel"]})
    reference: str = declare(
        str,
        "widest",
        Message("w_f is"),
        Message("The proof holds for any unit vector that separates the data."),
        choices={"widest": Message("The widest separator"), "target": Message("The true target")},
    )
    curve: str = declare(
        str,
        "mistakes",
        Message("Curve"),
        Message("The loss L = −Σ y·(w·x + b) adds up the scores of the mistakes."),
        choices={"mistakes": Message("Mistakes"), "loss": Message("Loss")},
    )


GROUPS = ("source", "recipe", "preparation", "settings", "view", "plan")


@dataclass(eq=False)
class Setup:
    source: Source = field(default_factory=Source)
    recipe: Recipe = field(default_factory=Recipe)
    preparation: Preparation = field(default_factory=Preparation)
    settings: Settings = field(default_factory=Settings)
    view: View = field(default_factory=View)
    plan: Plan = field(default_factory=Plan)
    upload: File | None = None
    test_upload: File | None = None  # goes with `upload`
    choices: dict[str, Choices] = field(default_factory=dict)  # by sample name, or "upload"
    histories: dict[str, History] = field(default_factory=dict)  # by `data_key`
    own_picks: tuple[int, ...] | None = None  # None unless the visitor is being the algorithm
    algorithm_finishes: bool = False
    probe: tuple[float, ...] | None = None

    def change(self, group: str, **changes: Any) -> None:
        if group not in GROUPS or not set(changes) <= set(declared(type(getattr(self, group)))):
            raise InputError("There is no such setting: {names}.", names=", ".join(changes)[:80])
        changed = replace(getattr(self, group), **changes)
        if isinstance(changed, Settings) and changed.algorithm == "dual":
            raise InputError("The dual form has a page of its own. Here the algorithm is PLA or Pocket.")
        setattr(self, group, changed)

    @property
    def file(self) -> File | None:
        if self.source.kind == "sample":
            return sample_file(self.source.sample)
        return self.upload if self.source.kind == "upload" else None

    @property
    def _file_name(self) -> str:
        return self.source.sample if self.source.kind == "sample" else "upload"

    @property
    def file_choices(self) -> Choices:
        return self.choices.get(self._file_name, Choices())

    @file_choices.setter
    def file_choices(self, choices: Choices) -> None:
        self.choices[self._file_name] = choices

    @property
    def data_key(self) -> str:
        """Names the data beneath the edits. Saved files hold it, so defaults stay out of it."""
        details: dict[str, Any] = {}
        if self.source.kind == "generate":
            read = {"shape", "points", "noise", "data_seed", *SHAPE_SETTINGS[self.recipe.shape]}
            details = {name: value for name, value in changes_in(self.recipe).items() if name in read}
        elif file := self.file:
            sample = self.source.kind == "sample"
            details = (
                {"file": self.source.sample} if sample else {"file": file.digest, **changes_in(file.options)}
            )
            details |= changes_in(self.file_choices)
        return f"{self.source.kind} {json.dumps(details, sort_keys=True, ensure_ascii=False)}"

    @property
    def history(self) -> History:
        return self.history_of(self.data_key)

    def history_of(self, data_key: str) -> History:
        return self.histories.setdefault(data_key, History())


def changes_in(group: Any) -> dict[str, Any]:
    """The fields of a dataclass that differ from their defaults."""
    values = {each.name: (getattr(group, each.name), each.default) for each in fields(group)}
    return {name: value for name, (value, default) in values.items() if value != default}
