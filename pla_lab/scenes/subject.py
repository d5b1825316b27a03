"""The run that a view shows, with the scene that is being built for it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from pla_core.arrays import Floats, Ints, Progress
from pla_core.derived import Chosen
from pla_core.predictors import Weights
from pla_lab.analysis.digits import faithful_digits
from pla_lab.analysis.report import Reference, RunReport
from pla_lab.analysis.verdict import verdict
from pla_lab.scenes.captions import add_question, add_readout, captioned_scene
from pla_lab.scenes.display import DisplaySettings
from pla_lab.scenes.points import choose
from pla_lab.text.i18n import _, say


@dataclass(frozen=True, eq=False)
class OtherRun:
    """A run on the same two classes and features, which plays beside the subject. It may be of any length."""

    name: str  # of letters only: its series are "name.w", "name.b" and so on
    label: str
    lines: Floats | None  # (its updates + 1, features + 1), as `RunReport.lines` gives them, if it has a line
    mistakes: Ints
    angles: Floats | None = None  # to its own w_f
    pin: str = ""  # if it is the pinned run, how it differs


class Subject:
    def __init__(
        self,
        report: RunReport,
        display: DisplaySettings,
        own_turn: bool,
        others: Sequence[OtherRun],
        progress: Progress | None,
    ) -> None:
        self.report, self.display, self.own_turn = report, display, own_turn
        self.others, self.progress = others, progress
        self.run, self.settings, self.data = report.run, report.settings, report.prepared.train
        self.drawn = choose(report, every_training_row=not report.settings.space.has_weights)

        run, mistakes = self.run, self.run.count_mistakes(progress)
        answer_mistakes = run.answer.count_mistakes(progress)
        said = verdict(report, own_turn=own_turn)
        self.scene = scene = captioned_scene(run.updates, said, "{mistakes}", len(self.data.X))
        scene.series("mistakes", mistakes, "whole")
        scene.series("answerMistakes", answer_mistakes, "whole")
        # What is known about a picked row is stored once for the row, not once for each pick.
        self.picked = report.support if run.updates else np.zeros(1, np.intp)
        scene.series("slot", np.append(0, np.searchsorted(self.picked, run.picks)))
        scene.series("row", report.prepared.rows[self.picked] + 1, "whole", via="slot")
        for other in others:
            scene.add_run(other.name, len(other.mistakes) - 1)
        if captions := self.settings.answer.captions:
            add_readout(
                scene, "answer", say(self.settings.answer.label), "{answerMistakes}", "", say(captions.about)
            )
        if mistakes[0] == len(self.data.X):
            scene.spec["words"]["noLineYet"] = _("No boundary yet, so no point is right. Press Play.")
        scene.spec["veil"] = {"styles": display.hidden.split(), "future": display.hide_future}
        if not own_turn:
            add_question(scene)

    @property
    def starts_blank(self) -> bool:
        """Whether every score is 0 at the start, so that there is no boundary yet."""
        return not (self.settings.space.has_weights and self.weights[0].any())

    @cached_property
    def reference(self) -> Reference | None:
        return self.report.reference(self.display.target(self.report)) if self.report.linear else None

    @property
    def weights(self) -> Floats:
        """The current weights at every step. A kernel has none."""
        assert isinstance(self.run.current, Weights)
        return self.run.current.weights

    @cached_property
    def answer(self) -> tuple[Floats, str | None] | None:
        """Where the algorithm answers with weights of its own: those, and the series that indexes them."""
        answer = self.run.answer
        if isinstance(answer, Chosen):
            steps, places = np.unique(answer.steps, return_inverse=True)
            return self.weights[steps], self.scene.series("answerPlace", places)
        return (
            (answer.weights, None) if isinstance(answer, Weights) and answer is not self.run.current else None
        )

    def is_straight(self, lines: Floats) -> bool:
        """Another run's weights are those of the data's features, or else of this run's monomials."""
        return bool(lines.shape[1] == len(self.data.features) + 1)

    def with_bias(self, weights: Floats) -> Floats:
        """(w₀, w) as (b, w), still in the units that are trained in."""
        return np.concatenate([weights[..., :1] * self.settings.x0 + 0.0, weights[..., 1:]], axis=-1)

    @cached_property
    def digits(self) -> int:
        """For the weights as they are trained."""
        if not self.settings.space.has_weights:
            return 6
        shown = [self.weights, *(self.answer or ())[:1]]
        features = self.settings.space.features(self.report.prepared.X, self.settings)
        return max(faithful_digits(self.with_bias(each), features) for each in shown)
