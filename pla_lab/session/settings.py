"""Every setting that a visitor can choose. Their names are unique, and are the command line's options."""

from dataclasses import dataclass
from typing import Any

from pla_core import GeneratorSettings, InputError, Settings
from pla_core.declare import Choice, Declared, declare, declared
from pla_core.messages import Message
from pla_lab.analysis.checking.settings import CheckSettings
from pla_lab.analysis.experiments.settings import ExperimentSettings
from pla_lab.data.preparation import PreparationSettings
from pla_lab.data.samples import SAMPLES
from pla_lab.scenes.display import DisplaySettings
from pla_lab.text.formatting import short, short_vector


@dataclass(frozen=True, kw_only=True)
class SourceSettings(Declared):
    source: str = declare(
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


GROUPS: tuple[type[Declared], ...] = (
    SourceSettings,
    GeneratorSettings,
    Settings,
    PreparationSettings,
    DisplaySettings,
    ExperimentSettings,
    CheckSettings,
)
GROUP_OF = {name: group for group in GROUPS for name in declared(group)}
SETTINGS = {name: setting for group in GROUPS for name, setting in declared(group).items()}

# The sections that a panel of settings keeps folded, in their order.
FOLDS = {
    "training": Message("Learning rate, order and epochs"),
    "start": Message("Start, bias and ties"),
    "variants": Message("Other rules, curves, many classes"),
    "scaling": Message("Scaling"),
    "test": Message("Test and predict"),
}


def describe(name: str, value: Any) -> Message:
    setting = SETTINGS[name]
    shown: Message | str
    if value is None:
        shown = setting.unset or Message("not set")
    elif setting.choices:
        shown = setting.choices[value].label
    elif isinstance(value, bool):
        shown = Message("on") if value else Message("off")
    elif isinstance(value, tuple):
        shown = short_vector(value[:6]) + ("…" if len(value) > 6 else "")
    else:
        shown = short(value)
    return Message("{setting}: {value}", setting=setting.label, value=shown)


def checked(values: dict[str, Any]) -> dict[str, Any]:
    """Each value as its setting's type, or the reason that it cannot be used."""
    if unknown := values.keys() - SETTINGS.keys():
        raise InputError("There is no such setting: {names}.", names=", ".join(unknown)[:80])
    for group in GROUPS:
        group.applicable(values)
    return {name: SETTINGS[name].check(name, value) for name, value in values.items()}
