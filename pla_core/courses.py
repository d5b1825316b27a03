"""The conventions and symbols of the courses that teach the perceptron."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from pla_core.declare import Choice, Setting
from pla_core.messages import Message
from pla_core.settings import Settings


@dataclass(frozen=True)
class Course(Choice):
    conventions: Mapping[str, Any]
    symbols: Mapping[str, str] = field(default_factory=dict)  # its own letters for ours


# The angle needs another letter once θ is the weights.
_THETA = {"w": "θ", "b": "θ₀", "w_f": "θ*", "w_best": "θ′", "θ": "φ", "\\theta": "φ"}

# An order of None is the algorithm's own: cyclic for PLA, and random for Pocket.
COURSES = {
    "li-hang": Course(Message("Li Hang"), {"zero": "mistake", "order": None}),
    "lin": Course(Message("Hsuan-Tien Lin"), {"zero": "negative", "order": None}),
    "learning-from-data": Course(Message("Learning From Data"), {"zero": "mistake", "order": "random"}),
    "mit": Course(Message("MIT 6.036 and 6.86x"), {"zero": "mistake", "order": None, "epochs": 10}, _THETA),
    "raschka": Course(
        Message("Raschka"),
        {"zero": "positive", "order": None, "epochs": 10, "rate": 0.2},
        help=Message("With labels of ±1 the book's step η·(y − ŷ) is twice η, so its 0.1 is 0.2 here."),
    ),
    "scikit-learn": Course(
        Message("scikit-learn"),
        {"zero": "mistake", "order": None, "epochs": 1000, "arithmetic": "float"},
        help=Message("This is Perceptron(shuffle=False, tol=None) on dense input."),
    ),
}

COURSE = Setting(
    str,
    None,
    Message("Course"),
    Message("Sets a course's conventions and symbols. You can still change each of them."),
    choices=COURSES,
    unset=Message("No particular course"),
)


def conventions_beside(course: str, given: Mapping[str, Any]) -> dict[str, Any]:
    """A course's conventions, less any that would keep a `given` setting from applying."""
    alone = Settings.applicable(given).changes().keys()
    return {
        name: value
        for name, value in COURSES[course].conventions.items()
        if alone <= Settings.applicable({name: value, **given}).changes().keys()
    }


def settings_from(base: Settings | None, changes: Mapping[str, Any]) -> Settings:
    """`changes` may name a `course`, which fills in what they leave open, as far as it applies."""
    if base and not changes:
        return base
    given = {**(base.changes() if base else {}), **changes}
    if course := COURSE.check("course", given.pop("course", None)):
        conventions = conventions_beside(course, given)
        applying = Settings.applicable({**conventions, **given})
        given = {name: getattr(applying, name) for name in conventions} | given
    return Settings(**given)
