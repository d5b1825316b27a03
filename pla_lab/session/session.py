"""One visitor's session: it takes gestures and gives scenes. Every host is a thin shell around it."""

import hashlib
import uuid
from collections.abc import Hashable
from contextlib import suppress
from typing import Any, TypeVar

from pla_core import InputError
from pla_core.messages import Message
from pla_lab.analysis.checking.finding import Finding
from pla_lab.analysis.clock import deadline
from pla_lab.analysis.experiments.repetition import Repetition
from pla_lab.analysis.limits import PAGE, Limits
from pla_lab.analysis.report import RunReport
from pla_lab.analysis.verdict import Offer, Verdict, refusal
from pla_lab.data.dataset import Dataset
from pla_lab.data.edits import Edits
from pla_lab.data.progress import watched, watcher
from pla_lab.scenes.captions import idle_scene
from pla_lab.scenes.contract import Controls, Cue, Gesture, OnData, Picking
from pla_lab.scenes.display import DisplaySettings
from pla_lab.scenes.scene import Scene
from pla_lab.scenes.student import student_runs
from pla_lab.scenes.views import VIEWS, scene_of
from pla_lab.session.checking import as_replay, finding_of
from pla_lab.session.exercise import Question
from pla_lab.session.gestures import HANDWORK, Canvas, pick
from pla_lab.session.lessons import Lesson
from pla_lab.session.merging import merged
from pla_lab.session.pages import PAGES
from pla_lab.session.pinning import pinned_run, pinned_settings
from pla_lab.session.results import Results
from pla_lab.session.setup import Setup
from pla_lab.text.i18n import language, say
from pla_lab.text.notation import notation, symbols

T = TypeVar("T")

CANCELLED = Verdict("warn", [Message("Cancelled")], [Offer(Message("Start again"), {})])
NO_POINTS = Verdict("plain", [Message("No points yet"), Message("click on the plane to add some")])
NO_TABLE = Verdict(
    "plain", [Message("No points yet"), Message("upload the table that these settings are for")]
)
MOST_EDITABLE_CELLS = 2_000_000  # a million points on a plane
LAST_STEP = 2**31  # past the end of any run, where the playhead stops


def new_id() -> str:
    return uuid.uuid4().hex


class Session(Results):
    def __init__(self, setup: Setup | None = None, limits: Limits = PAGE) -> None:
        super().__init__(setup, limits)
        self.answered = 0  # the number of the last gesture that was applied
        self.cue: Cue | None = None
        self._reply: tuple[str, Message] | None = None  # to the last pick, with an id so that it is said once
        self._canvases: dict[str, Canvas] = {}  # by `canvas_name`
        # Each of these holds the set-up's fingerprint, and lapses when that changes.
        self._tip: tuple[Hashable, Message] | None = None
        self._question: tuple[Hashable, Question] | None = None
        self._cancelled: tuple[str, Hashable] | None = None

    def apply(self, gesture: Gesture) -> None:
        """A gesture with a number is applied once, however often it is sent."""
        if "number" in gesture:
            if gesture["number"] <= self.answered:
                return
            self.answered = gesture["number"]
        if gesture["type"] == "share":  # the host deals with it, and cancelled work stays cancelled
            return
        self._cancelled = self._reply = self._question = None
        current = self.canvas_name()

        def made_on(gesture: OnData) -> str:
            return gesture.get("data", current)

        if gesture["type"] == "set":
            self.setup.change(**gesture["changes"])
        elif gesture["type"] == "pin" or gesture["type"] == "unpin":
            self.setup.pinned = pinned_settings(self.setup) if gesture["type"] == "pin" else None
        elif gesture["type"] == "probe":
            self.setup.change(probe=gesture["at"])
        elif gesture["type"] == "pick":
            if made_on(gesture) == current and self.picks:
                reply, question = pick(self, gesture)
                self._question = (self.setup.fingerprint, question) if question else None
                self._reply = (new_id(), reply) if reply else None
        elif gesture["type"] in HANDWORK:
            if made_on(gesture) not in self._canvases:
                raise InputError("That edit was made on data that is no longer open.")
            HANDWORK[gesture["type"]](self._canvases[made_on(gesture)], gesture)

    def canvas_name(self) -> str:
        """Names the data on show. The one before stays at hand, for gestures that are still on their way."""
        setup, original = self.setup, self.original_or_none()
        columns = original and (original.features, original.label, original.positive, original.negative)
        about = (
            setup.source_key,
            setup.shown_replay and setup.shown_replay.run,
            columns,
            setup.settings.multiclass,
        )
        name = hashlib.sha256(repr(about).encode()).hexdigest()[:16]
        if original:
            others = [each for each in self._canvases.items() if each[0] != name]
            self._canvases = dict([*others[-1:], (name, self.canvas())])
        return name

    def let_go(self) -> None:
        super().let_go()
        self._canvases = {
            name: each for name, each in self._canvases.items() if each.original.X.size <= MOST_EDITABLE_CELLS
        }

    def canvas(self) -> Canvas:
        return Canvas(self.original(), self.setup.history, self.setup.settings.multiclass)

    def open(self, setup: Setup, step: int = 0) -> None:
        """Switch to a set-up from outside. Nothing that was drawn or pasted here is lost."""
        self.setup = merged(self.setup, setup)
        self.move_playhead(step)

    def resume(self, earlier: Setup, *, beneath: bool = False) -> None:
        """Take up what a tab held before a reload: in place of this set-up, or `beneath` it if it came by a link."""
        self.setup = merged(earlier, self.setup) if beneath else earlier

    def open_lesson(self, lesson: Lesson) -> None:
        self.open(Setup(lesson.settings, lesson.page))
        self._tip = self.setup.fingerprint, lesson.watch
        self.cue = {"id": new_id(), "step": 0, "speed": lesson.speed, "tab": lesson.tab}

    def replay(self, run: int, single: Repetition) -> None:
        """Show one run of an experiment on the pages that show a run."""
        own = Setup(self.setup.chosen)
        settings = {name: value for name, value in single.values.items() if value != own.value(name)}
        self.setup.start_replay(run, settings, self.setup.history.edits if single.dataset else Edits())
        self.move_playhead(0)

    def open_explained(self, options: dict[str, Any]) -> None:
        """Show the run that the options of a check make, on the pages that show a run."""
        self.setup.start_replay(0, *as_replay(options, self.dataset(), self.setup.history.edits))
        self.move_playhead(LAST_STEP)

    def move_playhead(self, step: int) -> None:
        self.cue = {"id": new_id(), "step": step}

    def cancel(self) -> None:
        self._cancelled = self.setup.page, self.setup.fingerprint

    def start_again(self) -> None:
        self._cancelled = None

    @property
    def is_cancelled(self) -> bool:
        """Any change to the work starts it again, and it stays started if the change is taken back."""
        if self._cancelled and self._cancelled[1] != self.setup.fingerprint:
            self._cancelled = None
        return self._cancelled == (self.setup.page, self.setup.fingerprint)

    def outcome(self) -> RunReport | Verdict:
        """The run, or why there is none."""
        try:
            if self.is_cancelled:
                return CANCELLED
            if self.setup.awaits_upload:
                return NO_TABLE
            return self.report() if len(self.dataset().X) else NO_POINTS
        except InputError as error:
            return refusal(error)

    def report_or_none(self) -> RunReport | None:
        return outcome if isinstance(outcome := self.outcome(), RunReport) else None

    def scene_of(self, report: RunReport) -> Scene:
        view = self.setup.page if self.setup.page in VIEWS else "Playground"
        display = self.setup.get(DisplaySettings)
        own_turn = self.picks is not None and self.picks.stage == "choosing"
        finding = self._finding()
        pinned = None if own_turn or finding else self.pinned_report()

        def build() -> Scene:
            others = [pinned_run(pinned, self.setup)] if pinned else student_runs(finding)
            return scene_of(report, view, display, own_turn=own_turn, others=others, progress=watcher.get())

        inputs = report, self.setup.pinned, pinned, view, display, own_turn, finding
        return self.remember("scene", (inputs, language.get(), symbols.get()), build)

    def _finding(self) -> Finding | None:
        """A new finding moves the playhead to its first wrong step. If there is an error, the Check page shows it."""
        with suppress(InputError):
            if finding := finding_of(self) if PAGES[self.setup.page].checks else None:
                step = finding.first_wrong_step or finding.first_difference or LAST_STEP
                self.remember("cued", finding, lambda: self.move_playhead(step))  # once for each finding
                return finding
        return None

    def scene(self) -> bytes:
        """What the player is to show. Without a run, that is the points alone and the reason."""
        # Read before the work, so that the player is never told of an edit that this scene lacks.
        answered = self.answered
        in_time = deadline(self.limits.seconds, watcher.get())
        with watched(in_time), notation(self.setup.get(DisplaySettings).symbols):
            return self._encoded(self.outcome(), answered)

    def _encoded(self, outcome: RunReport | Verdict, answered: int) -> bytes:
        dataset = self.dataset() if self.original_or_none() else Dataset.empty(("", ""))
        report = None
        if isinstance(outcome, RunReport):
            try:
                scene, report = self.scene_of(outcome), outcome
            except InputError as error:  # what a scene adds to a run, such as its verdict, has limits too
                outcome = refusal(error)
        if isinstance(outcome, Verdict):
            scene = idle_scene(dataset, outcome, self.setup.settings.multiclass)
        return scene.encode(controls=self._controls(dataset, report, answered), cue=self.cue)

    def _if_current(self, said: tuple[Hashable, T] | None) -> T | None:
        return said[1] if said and said[0] == self.setup.fingerprint else None

    def _controls(self, dataset: Dataset, report: RunReport | None, answered: int) -> Controls:
        history, picks = self.setup.history, self.picks if report else None
        followed = len(report.first_picks) if report else 0
        picking: Picking | None = None
        if picks and picks.stage != "done":
            asked = self._if_current(self._question)
            picking = {
                "count": followed,
                "finished": picks.stage == "finishing",
                "byHand": self.setup.value("by_hand") if report and report.linear else None,
                "asks": {"row": asked.row, "step": asked.step, "text": say(asked.text)} if asked else None,
            }
        tip = self._if_current(self._tip)
        if picks and followed < len(picks.rows):
            tip = Message(
                "Your picks that are mistakes under these settings: the first {count:,} of {total:,}.",
                count=followed,
                total=len(picks.rows),
            )
        elif picks and not picking:
            tip = Message("This run starts with your own picks: {count:,}.", count=followed)
        elif report and self.setup.pinned is not None and not self.pinned_report():
            tip = Message("The pinned run's settings do not fit this data, so it is not shown.")
        return {
            "data": self.canvas_name(),
            "answered": answered,
            "classes": list(dataset.classes) if self.setup.settings.multiclass else [],
            "editable": len(dataset.features) == 2
            and any(dataset.features)
            and not PAGES[self.setup.page].checks,
            "canUndo": bool(history.past),
            "canRedo": bool(history.future),
            "canPick": report is not None and self.takes_picks,
            "picking": picking,
            "pinned": self.setup.pinned is not None,
            "canPin": report is not None and picks is None,
            "ownPicks": len(picks.rows) if picks else 0,
            "answer": {"id": self._reply[0], "text": say(self._reply[1])} if self._reply else None,
            "tip": say(tip) if tip else None,
        }
