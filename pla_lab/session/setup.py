"""Everything that a visitor has chosen. Links and saved files are this, written down."""

import json
from collections.abc import Hashable
from dataclasses import dataclass, field, fields, replace
from typing import Any

from pla_core import GeneratorSettings, InputError, Settings
from pla_core.declare import Choice, Declared, declare, declared
from pla_core.generators import SHAPE_SETTINGS
from pla_core.messages import Message
from pla_lab.analysis.experiments.settings import ExperimentSettings
from pla_lab.data.edits import Edits, History
from pla_lab.data.files import SAMPLES, File, sample_file
from pla_lab.data.preparation import PreparationSettings
from pla_lab.data.tables import ColumnChoices, ReadOptions, select


@dataclass(frozen=True, kw_only=True)
class SourceSettings(Declared):
    kind: str = declare(
        str,
        "sample",
        Message("Data"),
        Message("Where the points come from. Each source keeps what you drew on it."),
        choices={
            "sample": Choice(Message("Sample")),
            "generate": Choice(Message("Generate")),
            "draw": Choice(Message("Draw")),
            "upload": Choice(Message("Upload")),
        },
    )
    sample: str = declare(
        str, "data1", Message("Sample"), Message("A data set that ships with the app."), choices=SAMPLES
    )


@dataclass(frozen=True, kw_only=True)
class DisplaySettings(Declared):
    kernel: str = field(default="linear", metadata={"setting": declared(Settings)["kernel"]})
    reference: str = declare(
        str,
        "widest",
        Message("w_f is"),
        Message("The proof holds for any unit vector that separates the data."),
        choices={
            "widest": Choice(Message("The widest separator")),
            "target": Choice(Message("The true target")),
        },
    )
    curve: str = declare(
        str,
        "mistakes",
        Message("Curve"),
        Message("The loss L = −Σ y·(w·x + b) adds up the scores of the mistakes."),
        choices={"mistakes": Choice(Message("Mistakes")), "loss": Choice(Message("Loss"))},
    )


GROUPS = ("source", "recipe", "preparation", "settings", "view", "plan")


@dataclass(eq=False)
class Setup:
    source: SourceSettings = field(default_factory=SourceSettings)
    recipe: GeneratorSettings = field(default_factory=GeneratorSettings)
    preparation: PreparationSettings = field(default_factory=PreparationSettings)
    settings: Settings = field(default_factory=Settings)
    view: DisplaySettings = field(default_factory=DisplaySettings)
    plan: ExperimentSettings = field(default_factory=ExperimentSettings)
    upload: File | None = None
    test_upload: File | None = None  # goes with `upload`
    choices: dict[str, ColumnChoices] = field(default_factory=dict)  # by sample name, or "upload"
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
    def _file_id(self) -> str | None:
        if self.source.kind == "sample":
            return self.source.sample
        return self.file.digest if self.file else None

    @property
    def file_choices(self) -> ColumnChoices:
        return self.choices.get(self._file_name, ColumnChoices())

    @file_choices.setter
    def file_choices(self, choices: ColumnChoices) -> None:
        self.choices[self._file_name] = choices

    def use_file(self, file: File, choices: ColumnChoices) -> None:
        """Switch to a file, or to other choices for the current one. If they cannot be used, nothing changes."""
        settled, same_file = select(file.table, choices).choices, file is self.file
        before, edits = _settled(file, self.file_choices) if same_file else None, self.history.present
        if not same_file:
            if self.upload is None or file.digest != self.upload.digest:
                self.test_upload = None
            self.upload = file
            self.change("source", kind="upload")
        # The same rows must have the same key however they were chosen, or their edits would not be found.
        self.file_choices = (
            ColumnChoices()
            if choices == ColumnChoices() or settled == _settled(file, ColumnChoices())
            else settled
        )
        if edits and before == replace(settled, positive=settled.negative, negative=settled.positive):
            self.history.record(edits.with_classes_swapped())

    def as_last_edited(self, file: File) -> tuple[File, ColumnChoices]:
        """A file that comes again is read as it was when it was drawn on, so that those edits return."""
        variants = self._edited_variants("upload", file.digest)
        details = variants[-1][0] if variants else {}
        options = {each.name: details.get(each.name) for each in fields(ReadOptions)}
        choices = {each.name: details.get(each.name) for each in fields(ColumnChoices)}
        choices["features"] = choices["features"] and tuple(choices["features"])
        return replace(file, options=ReadOptions(**options)), ColumnChoices(**choices)

    @property
    def data_key(self) -> str:
        """Names the data beneath the edits. Saved files hold it, so defaults stay out of it."""
        details: dict[str, Any] = {}
        if self.source.kind == "generate":
            read = {"shape", "points", "noise", "data_seed", *SHAPE_SETTINGS[self.recipe.shape]}
            details = {name: value for name, value in changes_in(self.recipe).items() if name in read}
        elif file := self.file:
            options = changes_in(file.options) if self.source.kind == "upload" else {}
            details = {"file": self._file_id, **options, **changes_in(self.file_choices)}
        return f"{self.source.kind} {json.dumps(details, sort_keys=True, ensure_ascii=False)}"

    @property
    def history(self) -> History:
        return self.history_of(self.data_key)

    def _edited_variants(self, kind: str, file: str | None) -> list[tuple[dict[str, Any], Edits]]:
        """What decides the rows, and the edits, of each edited variant of one source. The latest is last."""
        keys = [
            key for key, history in self.histories.items() if history.present and key.startswith(f"{kind} ")
        ]
        variants = [(json.loads(key.partition(" ")[2]), self.histories[key].present) for key in keys]
        return [variant for variant in variants if variant[0].get("file") == file]

    @property
    def edits_elsewhere(self) -> Edits | None:
        """While this data has no edits: those made on the same source under other settings."""
        variants = self._edited_variants(self.source.kind, self._file_id)
        return variants[-1][1] if variants and not self.history.present else None

    @property
    def fingerprint(self) -> Hashable:
        """Equal for as long as nothing that decides a run or an experiment changes."""
        groups = self.preparation, self.settings, self.view.kernel, self.plan
        return self.data_key, self.history.present, self.test_upload, *groups, self.own_picks

    def history_of(self, data_key: str) -> History:
        return self.histories.setdefault(data_key, History())


def _settled(file: File, choices: ColumnChoices) -> ColumnChoices | None:
    try:
        return select(file.table, choices).choices
    except InputError:
        return None


def changes_in(group: Any) -> dict[str, Any]:
    """The fields of a dataclass that differ from their defaults."""
    values = {each.name: (getattr(group, each.name), each.default) for each in fields(group)}
    return {name: value for name, (value, default) in values.items() if value != default}
