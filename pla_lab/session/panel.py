"""What a panel of settings shows beyond the declarations, whichever host draws it."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from pla_core import InputError
from pla_core.courses import COURSES
from pla_core.messages import Message
from pla_lab.data.edits import Edits
from pla_lab.data.preparation import USUAL_HOLDOUT, PreparationSettings
from pla_lab.data.samples import SAMPLES
from pla_lab.data.tables import REST, ColumnChoices
from pla_lab.session.results import Results
from pla_lab.session.settings import SETTINGS, describe
from pla_lab.session.setup import Setup, source_key
from pla_lab.text.typed_numbers import parse_numbers

SIDES = {"positive": Message("Class +1"), "negative": Message("Class −1")}
HOLDING_OUT = ("holdout", "split_seed")
HOW_TO_DRAW = Message("Click the plane to add a point. Drag a point to move it, or the background to pan.")
LESSONS_HINT = Message("New here? Open a lesson and press Play.")


@dataclass(frozen=True)
class Switch:
    """Stands for one value of a number, in a student's words."""

    label: Message
    help: Message | None
    setting: str
    on: float
    off: float
    is_on: Callable[[Any], bool]

    def turn(self, setup: Setup, on: bool) -> None:
        setup.change(**{self.setting: self.on if on else self.off})


SWITCHES = {
    "origin": Switch(
        Message("Through the origin"),
        Message("Train with no bias: b stays 0, so the line passes through the origin."),
        "x0",
        on=0.0,
        off=1.0,
        is_on=lambda x0: x0 == 0,
    ),
    "holding": Switch(Message("Hold out rows"), None, "holdout", on=USUAL_HOLDOUT, off=0.0, is_on=bool),
}


def controls(setup: Setup, section: str) -> list[str]:
    """The settings and `SWITCHES` that one section shows, in their order."""
    preparation = setup.get(PreparationSettings)
    if setup.test:  # it takes the place of rows that are held out
        preparation = replace(preparation, holdout=0.0)
    shown = {
        "x0": ["origin", "x0"] if setup.value("x0") else ["origin"],
        # Typed weights replace this choice, which would go on saying "Zero weights".
        "init": ["init"] if setup.value("start") is None else [],
        "holdout": [] if setup.test else ["holding", "holdout"] if preparation.holdout else ["holding"],
        "split_seed": ["split_seed"] if SETTINGS["split_seed"].when.holds(preparation) else [],
    }
    return [each for name in setup.offered(section) for each in shown.get(name, [name])]


def generator_controls(setup: Setup) -> list[str]:
    """The shape is first, and lists of numbers, which take a line to themselves, are last."""
    return sorted(setup.offered("generator"), key=lambda name: SETTINGS[name].kind is tuple)


def has_choice_of_reference(results: Results) -> bool:
    """Only data with a true target has a choice of w_f."""
    original = results.original_or_none()
    return original is not None and original.target is not None


def enter_probe(results: Results, typed: str) -> None:
    point, count = parse_numbers(typed), len(results.dataset().features)
    if point and len(point) != count:
        raise InputError("A point needs {count} numbers, one for each feature.", count=count)
    results.setup.change(probe=point or None)


def with_side(choices: ColumnChoices, sides: dict[str, str], side: str, name: str) -> ColumnChoices:
    """`sides` are the positive and the negative class on show. Taking the other side's class swaps the two."""
    wanted = {each: sides[side] if old == name else old for each, old in sides.items()} | {side: name}
    positive, negative = (None if wanted[each] == REST else wanted[each] for each in SIDES)
    return replace(choices, positive=positive, negative=negative)


def badges(setup: Setup, section: str) -> list[Message]:
    """What has been changed inside a fold is named outside, as it changes the numbers on the screen."""
    names = [name for name in setup.offered(section) if setup.value(name) != SETTINGS[name].default]
    if section == "test" and setup.test:
        others = [_badge(name, setup.value(name)) for name in names if name not in HOLDING_OUT]
        return [Message("a test file"), *others]
    return [_badge(name, setup.value(name)) for name in names]


def _badge(name: str, value: object) -> Message:
    if (name, value) == ("x0", 0):
        return SWITCHES["origin"].label
    return SETTINGS[name].label if isinstance(value, bool | tuple) else describe(name, value)


def usual_order(results: Results) -> Message:
    """What leaving the order unset comes to."""
    setup = results.setup
    usual = replace(setup.settings, order=None)
    if setup.page == "Experiments" and setup.value("experiment") != "folds":
        usual = results.repetition(usual).settings
    return Message("{order} (default)", order=usual.visiting.label)


def about_course(setup: Setup) -> list[Message]:
    about = COURSES[setup.value("course")].help if setup.value("course") else None
    return [*setup.course_conventions, *([about] if about else [])]


def sample_titles(setup: Setup) -> dict[str, Message]:
    """A sample's title describes its points, which is no longer true once they are edited."""
    edited = [name for name in SAMPLES if setup.history_of(source_key("sample", sample=name)).edits]
    titles = {name: each.label for name, each in SAMPLES.items()}
    return titles | {name: Message("{sample}, edited", sample=name) for name in edited}


def earlier_tables(setup: Setup) -> dict[str, Message]:
    """The titles of the tables that others have displaced, by their keys, and the latest first."""
    return {
        each.key: Message(
            "{name}, rows: {count:,}", name=each.train.upload.name, count=len(each.train.dataset.X)
        )
        for each in reversed(setup.earlier_uploads)
    }


def return_to_table(setup: Setup, key: str) -> None:
    if found := next((each for each in setup.earlier_uploads if each.key == key), None):
        setup.show_upload(found)


@dataclass(frozen=True)
class Action:
    label: Message
    do: Callable[[], None]
    help: Message | None = None


@dataclass(frozen=True)
class Remark:
    text: Message
    action: Action | None = None


def remarks(results: Results) -> dict[str, Remark]:
    """What has been done to the data by hand, and the ways back."""
    setup, history, original = results.setup, results.setup.history, results.original()
    found = {}
    if history.edits and setup.source != "draw":
        about = Message("Show the data as it came. Your edits are set aside.")
        found["edited"] = Remark(
            Message("Edited by hand"), Action(Message("Restore"), history.restore, about)
        )
    if history.aside:
        back = Action(Message("Bring it back"), history.bring_back)
        found["aside"] = Remark(Message("Your earlier work is set aside"), back)
    if waiting := history.edits.waiting(original):
        text = Message("Drawn points that return with other features or classes: {count:,}", count=waiting)
        found["waiting"] = Remark(text)
    elsewhere = next(setup.edits_on_other_generated_data(), None) if setup.source == "generate" else None
    if elsewhere and not history.edits:
        added = Edits(added=elsewhere.added)
        add = Action(Message("Add those points here"), partial(history.record, added))
        found["elsewhere"] = Remark(
            Message("What you drew belongs to earlier settings of this data, and returns with them."),
            add if added and not added.waiting(original) else None,
        )
    return found


def replay_remark(setup: Setup) -> Remark | None:
    if not (replay := setup.shown_replay):
        return None
    text = (
        Message(
            "This is run {run:,} of the experiment. Your own settings are as you left them.", run=replay.run
        )
        if replay.run
        else Message("This is the run that gives your answer. Your own settings are as you left them.")
    )
    return Remark(text, Action(Message("Back to my settings"), setup.end_replay))
