"""One declared setting as a field of the panel, and what was typed into it as a value."""

from collections.abc import Mapping
from typing import Any

from pla_core import InputError
from pla_core.messages import Message
from pla_lab.hosts.compact.contract import Field, Named
from pla_lab.session.panel import SWITCHES
from pla_lab.session.settings import SETTINGS
from pla_lab.session.setup import Setup
from pla_lab.text.i18n import say
from pla_lab.text.typed_numbers import numbers_text, parse_numbers


def options_of(labels: Mapping[str, str]) -> list[Named]:
    return [{"name": name, "label": label} for name, label in labels.items()]


def field_of(setup: Setup, name: str, unset: Message | None = None) -> Field:
    """`unset` says what no value stands for, where that depends on other settings."""
    if switch := SWITCHES.get(name):
        on, about = switch.is_on(setup.value(switch.setting)), say(switch.help) if switch.help else ""
        return {"name": name, "kind": "switch", "label": say(switch.label), "help": about, "value": on}

    setting, value = SETTINGS[name], setup.value(name)
    unset = unset or setting.unset
    field: Field = {
        "name": name,
        "kind": "switch",
        "label": say(setting.label),
        "help": say(setting.help),
        "value": value,
        "unset": say(unset) if unset else "",
    }
    if setting.choices:
        labels = {"": field["unset"]} if setting.default is None else {}
        labels |= {each: say(setting.choices[each].label) for each in setup.choices(name)}
        field.update({"kind": "list", "value": value or "", "options": options_of(labels)})
    elif setting.kind is tuple:
        field.update({"kind": "numbers", "value": numbers_text(value)})
    elif setting.kind is not bool:
        field.update({"kind": "number", "value": numbers_text(None if value is None else [value])})
        field.update({"step": setting.step, "low": setting.low, "high": setting.high})
        if setting.usual is not None:
            field["usual"] = setting.usual
    return field


def enter(setup: Setup, name: str, typed: Any) -> None:
    if name in SWITCHES:
        SWITCHES[name].turn(setup, typed)
    else:
        setup.change(**{name: _value(name, typed)})


def _value(name: str, typed: Any) -> Any:
    """An emptied field goes back to its default."""
    setting = SETTINGS[name]
    if setting.kind is bool:
        return typed
    if setting.choices:
        return typed or None
    try:
        numbers = [
            int(each) if each.is_integer() and abs(each) < 1e15 else each for each in parse_numbers(typed)
        ]
    except InputError:
        if setting.kind is tuple:
            raise
        return typed  # the setting's own refusal gives its range
    if not numbers:
        return setting.default
    return numbers if setting.kind is tuple else numbers[0] if len(numbers) == 1 else typed
