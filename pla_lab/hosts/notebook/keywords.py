"""Python's keywords as changes to a set-up. A panel hides a setting that does not apply; these refuse it."""

from collections.abc import Iterable
from dataclasses import replace
from difflib import get_close_matches
from typing import Any

from pla_core import GeneratorSettings, InputError, Settings
from pla_core.declare import Choice, Setting, declared
from pla_core.messages import Message
from pla_lab.data.preparation import PreparationSettings
from pla_lab.scenes.display import DisplaySettings
from pla_lab.session.panel import SIDES
from pla_lab.session.settings import GROUP_OF
from pla_lab.session.setup import Setup

VIEWS = {"playground": "Playground", "proof": "Proof", "dual": "Dual_form"}
GROUPS = (GeneratorSettings, Settings, PreparationSettings, DisplaySettings)
DATA_KEYWORDS = {"sample", *declared(GeneratorSettings)}
KEYWORDS = ["view", "sample", *SIDES, *(name for group in GROUPS for name in declared(group))]
# What other libraries call them.
ELSEWHERE = {
    "learning_rate": "rate",
    "lr": "rate",
    "eta0": "rate",
    "max_iter": "epochs",
    "n_iter": "epochs",
    "random_state": "seed",
}


def apply_keywords(setup: Setup, keywords: dict[str, Any]) -> None:
    for name in keywords.keys() - KEYWORDS:
        if close := get_close_matches(name, [*KEYWORDS, *ELSEWHERE], 1, cutoff=0.7):
            ours = ELSEWHERE.get(close[0], close[0])
            raise InputError("There is no setting {name}. Did you mean {close}?", name=name, close=ours)
        raise InputError("There is no such setting: {names}.", names=name)
    changes = {name: value for name, value in keywords.items() if name not in ("view", *SIDES)}
    setup.page = _page(setup, keywords)
    if setup.page == VIEWS["dual"]:
        changes.pop("algorithm", None)
    setup.change(**changes, **_source(changes))
    for group in GROUPS:  # making a group refuses any setting that does not apply in it
        replace(setup.get(group), **{name: each for name, each in changes.items() if GROUP_OF[name] is group})
    if keywords.keys() & SIDES.keys():
        _choose_sides(setup, *(keywords.get(side) for side in SIDES))


def check_choice(keyword: str, value: object, choices: Iterable[str]) -> None:
    """For a keyword that is no setting, and may be None. It is refused in the same words as a setting."""
    unlabelled = Message(keyword)
    Setting(str, None, unlabelled, unlabelled, choices=dict.fromkeys(choices, Choice(unlabelled))).check(
        keyword, value
    )


def _page(setup: Setup, keywords: dict[str, Any]) -> str:
    """The dual form is a view here, and an algorithm in `pla_core.train`. Either keyword leads to it."""
    view, algorithm = keywords.get("view"), keywords.get("algorithm")
    check_choice("view", view, VIEWS)
    if view and algorithm and (view == "dual") != (algorithm == "dual"):
        raise InputError("The dual form has a page of its own, and cannot be the algorithm of the others.")
    if view or algorithm == "dual":
        return VIEWS[view or "dual"]
    return VIEWS["playground"] if algorithm and setup.page == VIEWS["dual"] else setup.page


def _source(changes: dict[str, Any]) -> dict[str, str]:
    generates = changes.keys() & declared(GeneratorSettings)
    if "sample" in changes and generates:
        raise InputError("Choose one source of data: X and y, a sample, or a generator's settings.")
    return {"source": "generate"} if generates else {"source": "sample"} if "sample" in changes else {}


def _choose_sides(setup: Setup, positive: object, negative: object) -> None:
    if not (reading := setup.reading):
        raise InputError("positive and negative need X and y, or a sample.")
    positive, negative = (None if each is None else str(each) for each in (positive, negative))
    setup.choose_columns(replace(reading.asked, positive=positive, negative=negative))
