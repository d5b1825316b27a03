"""From a set-up to its data and its run, recomputing only what a change has touched."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, replace
from typing import Any, TypeVar

from pla_core import InputError, Settings, generate
from pla_core.arrays import Floats, Progress
from pla_core.training import WrongPickError
from pla_lab.analysis import limits
from pla_lab.analysis.experiments.repetition import Repetition
from pla_lab.analysis.report import RunReport
from pla_lab.data.dataset import Dataset
from pla_lab.data.edits import Edits
from pla_lab.data.preparation import PreparedData, prepare
from pla_lab.data.tables import ColumnChoices, Selection, select, select_like
from pla_lab.session.setup import Setup

T = TypeVar("T")


@dataclass(frozen=True, eq=False)
class Original:
    """A source's data before any edits."""

    dataset: Dataset
    selection: Selection | None = None
    target: Floats | None = None


def original_of(setup: Setup) -> Original:
    if setup.source.kind == "generate":
        data = generate(setup.recipe)
        return Original(Dataset.of_signs(data.X, data.y), target=data.target)
    if file := setup.file:
        selection = select(file.table, setup.file_choices)
        return Original(selection.dataset, selection)
    return Original(Dataset.empty())


class Session:
    def __init__(self, setup: Setup | None = None) -> None:
        self.setup = setup or Setup()
        self._kept: dict[str, tuple[Hashable, Any]] = {}
        self._originals: dict[str, Original] = {}

    def remember(self, slot: str, key: Hashable, compute: Callable[[], T]) -> T:
        """Each slot keeps its latest value only, which bounds a visitor's memory."""
        kept = self._kept.get(slot)
        if kept is None or kept[0] != key:
            self._kept.pop(slot, None)
            kept = self._kept[slot] = key, compute()
        return kept[1]

    def open(self, setup: Setup) -> None:
        """Switch to a set-up from outside, unless it does not fit its own data. Nothing drawn here is lost."""
        original = original_of(setup)
        _edited(original.dataset, setup.history.present)
        self._originals[setup.data_key] = original
        for key, history in self.setup.histories.items():
            if history.present:
                if key in setup.histories:
                    history.record(setup.histories[key].present)  # Undo brings back what was there
                setup.histories[key] = history
        if setup.upload is None and (earlier := self.setup).upload:
            setup.upload, setup.test_upload = earlier.upload, earlier.test_upload
            setup.choices["upload"] = earlier.choices.get("upload", ColumnChoices())
        self.setup = setup

    def original(self) -> Original:
        key = self.setup.data_key
        original = self._originals.get(key) or original_of(self.setup)
        # The one before stays too, for gestures that were made on it and are still on their way.
        others = [item for item in self._originals.items() if item[0] != key]
        self._originals = dict([*others[-1:], (key, original)])
        return original

    def recent_original(self, data_key: str) -> Original | None:
        return self.original() if data_key == self.setup.data_key else self._originals.get(data_key)

    def dataset(self) -> Dataset:
        original, edits = self.original(), self.setup.history.present
        return self.remember("dataset", (original, edits), lambda: _edited(original.dataset, edits))

    def test_selection(self) -> Selection | None:
        file, training = self.setup.test_upload, self.original().selection
        if file is None or training is None or self.setup.source.kind != "upload":
            return None
        try:
            return self.remember("test", (file, training.dataset), lambda: select_like(file.table, training))
        except InputError as error:
            raise InputError("The test file does not fit: {cause}", cause=error.message) from error

    def prepared(self) -> PreparedData:
        selection = self.test_selection()
        inputs = self.dataset(), self.setup.preparation, selection.dataset if selection else None
        return self.remember("problem", inputs, lambda: prepare(*inputs))

    def target(self) -> Floats | None:
        """The generator's true line, if the visitor wants it as w_f."""
        return self.original().target if self.setup.view.reference == "target" else None

    def report(self, settings: Settings | None = None, progress: Progress | None = None) -> RunReport:
        """`settings` are the dual form's, if not the set-up's own."""
        chosen = settings or self.setup.settings
        try:
            return self._report(chosen, self.own_picks(chosen), progress)
        except WrongPickError:
            self.setup.own_picks = ()  # they were picked on other data or under other rules
            return self._report(chosen, (), progress)

    def takes_own_picks(self, settings: Settings) -> bool:
        """They are mistakes of a straight line from the set-up's start, and mean nothing to any other run."""
        return settings.kernel == "linear" and settings.init == self.setup.settings.init

    def own_picks(self, settings: Settings) -> tuple[int, ...] | None:
        return self.setup.own_picks if self.takes_own_picks(settings) else None

    def _report(
        self, settings: Settings, picks: tuple[int, ...] | None, progress: Progress | None
    ) -> RunReport:
        prepared = self.prepared()
        if picks is not None and not self.setup.algorithm_finishes:
            settings = replace(settings, max_updates=len(picks))
        return self.remember(
            "dual study" if settings.algorithm == "dual" else "study",
            (prepared, settings, picks),
            lambda: RunReport(prepared, settings, limits.PAGE, picks or (), progress),
        )

    def repetition(self, settings: Settings | None = None) -> Repetition:
        """The current data and settings, as something to repeat."""
        setup, test = self.setup, self.test_selection()
        recipe = setup.recipe if setup.source.kind == "generate" else None
        fresh = recipe is not None and setup.plan.fresh
        dataset = None if fresh else self.dataset()
        chosen = settings or setup.settings
        return Repetition(chosen, setup.preparation, dataset, test.dataset if test else None, recipe, fresh)


def _edited(original: Dataset, edits: Edits) -> Dataset:
    try:
        return edits.apply(original)
    except (IndexError, ValueError) as error:
        raise InputError("The drawn points do not fit this data.") from error
