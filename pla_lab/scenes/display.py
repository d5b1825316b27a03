"""Choices about what is drawn, none of which changes a run."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from pla_core.arrays import Floats
from pla_core.checks import LARGEST
from pla_core.courses import COURSE, COURSES
from pla_core.declare import Choice, Declared, declare, declared
from pla_core.messages import Message
from pla_lab.analysis.report import RunReport
from pla_lab.scenes import contract
from pla_lab.text.i18n import say


@dataclass(frozen=True, kw_only=True)
class DisplaySettings(Declared):
    # Only its symbols: its conventions become settings of their own when it is chosen.
    course: str | None = field(default=None, metadata={"setting": COURSE})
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
    table: str = declare(
        str,
        "updates",
        Message("Table"),
        Message("A visit is one look at one row, whether or not it updates."),
        choices={"updates": Choice(Message("Updates")), "visits": Choice(Message("Every visit"))},
    )
    by_hand: bool = declare(
        bool,
        False,
        Message("Work it out by hand"),
        Message("After each pick, type the new w and b yourself. A link keeps this, to set as an exercise."),
    )
    probe: tuple[float, ...] | None = declare(
        tuple,
        None,
        Message("Predict a point"),
        Message("Its score, distance and class appear beside the plot, at every step."),
        low=-LARGEST,
        high=LARGEST,
    )
    hidden: str = declare(
        str,
        "",
        Message("Hidden layers"),
        Message("The entries of the legend that are switched off, separated by spaces."),
        high=1000,
    )
    hide_future: bool = declare(
        bool,
        False,
        Message("Hide what is to come"),
        Message("Hides the verdict, w_f, the number of updates and the curves past the playhead."),
    )

    @property
    def symbols(self) -> Mapping[str, str]:
        return COURSES[self.course].symbols if self.course else {}

    def buttons(self, name: str) -> list[contract.Choice]:
        """For the player to set one of these."""
        return [
            {
                "label": say(choice.label),
                "chosen": value == getattr(self, name),
                "gesture": {"type": "set", "changes": {name: value}},
            }
            for value, choice in declared(DisplaySettings)[name].choices.items()
        ]

    def target(self, report: RunReport) -> Floats | None:
        """The generator's true line, if that is to be w_f."""
        return report.prepared.dataset.target if self.reference == "target" else None
