"""From a set-up to its data and its run, recomputing only what a change has touched."""

from collections.abc import Callable
from dataclasses import replace
from itertools import takewhile
from typing import Any, TypeVar

import numpy as np

from pla_core import GeneratorSettings, InputError, Settings, generate
from pla_core.walk import WrongPickError
from pla_lab.analysis.experiments.repetition import Repetition
from pla_lab.analysis.limits import PAGE, Limits
from pla_lab.analysis.report import RunReport
from pla_lab.data.dataset import Dataset
from pla_lab.data.files import Reading
from pla_lab.data.preparation import PreparationSettings, PreparedData, prepare
from pla_lab.data.progress import watcher
from pla_lab.session.handwork import Picks
from pla_lab.session.pages import PAGES
from pla_lab.session.setup import Setup

T = TypeVar("T")

BLANK = Dataset.empty()
# Each result holds on to its data, so those of larger data are dropped when other data is chosen.
MOST_BYTES_LEFT_BEHIND = 2 * 2**20
# Picks hold only on pages that share these settings with the Playground.
KIND_OF_RUN = ("kernel", "lift", "multiclass", "rule", "threshold", "init", "start")


class Results:
    """Asking for a result never changes the set-up. Long work reports to the watcher, which may interrupt it."""

    def __init__(self, setup: Setup | None = None, limits: Limits = PAGE) -> None:
        self.setup, self.limits = setup or Setup(), limits
        # Hears how many bytes of points are about to be generated. A host may refuse them with an InputError.
        self.make_room: Callable[[int], None] = lambda size: None
        self._kept: dict[str, tuple[object, Any]] = {}
        self._origin: Dataset | GeneratorSettings | None = None  # of the latest data

    def remember(self, slot: str, inputs: object, compute: Callable[[], T]) -> T:
        """Each slot keeps its latest value or refusal only, which bounds a visitor's memory."""
        kept = self._kept.get(slot)
        if kept is None or kept[0] != inputs:
            self._kept.pop(slot, None)
            try:
                kept = inputs, compute()
            except InputError as error:
                kept = inputs, error
            self._kept[slot] = kept
        if isinstance(kept[1], InputError):
            raise kept[1].with_traceback(None)  # or its frames would keep the refused work in memory
        return kept[1]

    @property
    def reading(self) -> Reading | None:
        """The file as it is used: a run on all classes at once takes no notice of which two were chosen."""
        return self._in_use(self.setup.reading)

    @property
    def test_reading(self) -> Reading | None:
        return self._in_use(self.setup.test)

    def _in_use(self, reading: Reading | None) -> Reading | None:
        return reading.of_every_class if reading and self.setup.settings.multiclass else reading

    def original(self) -> Dataset:
        """The data before any edits."""
        reading = self.reading
        generator = self.setup.get(GeneratorSettings) if self.setup.source == "generate" else None
        dataset = reading.dataset if reading else BLANK
        if self._origin != (origin := generator or dataset):
            self.let_go()
            self.make_room(_bytes_of(generator))
            self._origin = origin
        if generator:
            dataset = self.remember("generated", generator, lambda: Dataset.generated(generate(generator)))
        if not self.setup.settings.multiclass:
            return dataset
        return self.remember(
            "original",
            dataset,
            lambda: (dataset if reading else dataset.with_classes_to_draw()).with_the_rest(),
        )

    def original_or_none(self) -> Dataset | None:
        try:
            return None if self.setup.awaits_upload else self.original()
        except InputError:
            return None

    def let_go(self) -> None:
        """Gives up large data and its results. They are made again if they are asked for."""
        if _bytes_of(self._origin) > MOST_BYTES_LEFT_BEHIND:
            self._kept = {}
        self._origin = None

    def dataset(self) -> Dataset:
        original, edits = self.original(), self.setup.history.edits
        return self.remember("dataset", (original, edits), lambda: edits.apply(original))

    def test_set(self) -> Dataset | None:
        return reading.dataset if (reading := self.test_reading) else None

    def prepared(self) -> PreparedData:
        inputs = self.dataset(), self.setup.get(PreparationSettings), self.test_set()
        return self.remember("prepared", inputs, lambda: prepare(*inputs))

    @property
    def takes_picks(self) -> bool:
        """Picks are mistakes of the Playground's run, and mean nothing to another kind of run."""
        here, there = self.setup.settings, Settings.applicable(self.setup.chosen)
        return (
            not PAGES[self.setup.page].checks
            and here.updates_on_mistakes
            and all(getattr(here, name) == getattr(there, name) for name in KIND_OF_RUN)
        )

    @property
    def picks(self) -> Picks | None:
        return self.setup.history.picks if self.takes_picks else None

    def report(self) -> RunReport:
        inputs = self.prepared(), self.setup.settings, self.picks
        # The dual form has a slot of its own, so that going back and forth trains nothing.
        slot = f"report of {PAGES[self.setup.page].fixes}"
        return self.remember(slot, inputs, lambda: self._report(*inputs))

    def _report(self, prepared: PreparedData, settings: Settings, picks: Picks | None) -> RunReport:
        """The run follows the picks up to the first that is no mistake. The rest are kept for other settings."""

        def following(rows: list[int]) -> RunReport:
            choosing = picks is not None and picks.stage == "choosing"
            budgeted = replace(settings, max_updates=len(rows)) if choosing else settings
            return RunReport(prepared, budgeted, self.limits, rows, watcher.get())

        rows = _places(prepared.train, picks.rows) if picks else []
        try:
            report = following(rows)
        except WrongPickError as error:
            return following(rows[: int(str(error.message.fields["step"]))])
        # The budget or the last epoch may end the run among the picks.
        return report if report.run.updates >= len(rows) else following(rows[: report.run.updates])

    def pinned_report(self) -> RunReport | None:
        """None also where the pinned settings do not fit the data on show."""
        if self.setup.pinned is None:
            return None
        settings = Settings.applicable(self.setup.pinned)
        if settings.multiclass != self.setup.settings.multiclass:
            return None
        preparation = PreparationSettings.applicable(self.setup.pinned | {"folds": None})  # none are shown
        inputs = self.dataset(), preparation, self.test_set()

        def trained() -> RunReport | None:
            try:
                return RunReport(prepare(*inputs), settings, self.limits, progress=watcher.get())
            except InputError:
                return None

        return self.remember("pinned", (inputs, settings), trained)

    def single_run(self) -> Repetition:
        """The Playground's data and settings, without the visitor's own picks."""
        settings = Settings.applicable(self.setup.chosen)
        return Repetition(settings, self.setup.get(PreparationSettings), self.dataset(), self.test_set())

    def repetition(self, settings: Settings | None = None) -> Repetition:
        """The current data, and the current settings unless others are given, as something to repeat."""
        setup = self.setup
        generator = setup.get(GeneratorSettings) if setup.source == "generate" else None
        fresh = generator is not None and setup.value("fresh")
        dataset = self.dataset()  # fresh data needs as much room
        preparation = setup.get(PreparationSettings)
        repetition = Repetition(
            settings or setup.settings,
            preparation,
            None if fresh else dataset,
            self.test_set(),
            generator,
            fresh,
        )
        if PAGES[setup.page].shows_one_run:
            return repetition
        # The Experiments page has a seed of its own, and shuffles unless an order was chosen or the runs differ anyway.
        settings = repetition.settings
        shuffles = settings.order is None and settings.row_order is None and not repetition.runs_differ
        return repetition.changed(
            seed=setup.value("experiment_seed"), **{"order": "shuffled"} if shuffles else {}
        )


def _bytes_of(origin: Dataset | GeneratorSettings | None) -> int:
    if isinstance(origin, GeneratorSettings):
        return 8 * origin.points * origin.features
    return origin.X.nbytes if origin else 0


def _places(train: Dataset, ids: tuple[int, ...]) -> list[int]:
    """Where each id stands among the training rows, up to the first that is not among them."""
    places = np.flatnonzero(np.isin(train.ids, ids))
    place_of = dict(zip(train.ids[places].tolist(), places.tolist(), strict=True))
    return [place_of[each] for each in takewhile(place_of.__contains__, ids)]
