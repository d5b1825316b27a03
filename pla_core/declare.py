"""A setting is declared once. Checks, the sidebar, the command line and links all read that."""

import math
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, fields
from functools import cache, partial
from numbers import Real
from operator import attrgetter
from typing import Any, Self, TypeVar

import numpy as np

from pla_core.messages import InputError, Message, Named

Entry = TypeVar("Entry")


@dataclass(frozen=True)
class When:
    """When a setting or a choice applies. `holds` may read only the settings declared before that one."""

    holds: Callable[[Any], bool]
    needs: Callable[[], str]  # the same as options, for the command line: "--order sampled"


ALWAYS = When(lambda _: True, str)


def when_entry(
    name: str,
    table: Mapping[str, Entry],
    has: Callable[[Entry], bool],
    key: Callable[[Any], str] | None = None,
) -> When:
    """When the entry that the setting `name` chooses from `table` `has` some property.

    `key` finds the entry's name, for a setting that may be unset.
    """
    chosen_name = key or attrgetter(name)
    return When(
        lambda chosen: has(table[chosen_name(chosen)]),
        lambda: f"--{name} " + _listed([each for each in table if has(table[each])], "or"),
    )


def when_all(*parts: When) -> When:
    return When(
        lambda chosen: all(each.holds(chosen) for each in parts),
        lambda: _listed([each.needs() for each in parts], "and"),
    )


def _listed(words: list[str], last_joint: str) -> str:
    return f" {last_joint} ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


@dataclass(frozen=True)
class Choice:
    """One entry of a table that a setting chooses from."""

    label: Message
    help: Message | None = field(default=None, kw_only=True)
    when: When = field(default=ALWAYS, kw_only=True)


class EntriesHelp(Message):
    """A setting's help: any `lead`, and then a line for each entry of its table that has help of its own."""

    def __init__(self, table: Mapping[str, Choice], lead: Message | None = None) -> None:
        super().__init__("")
        self._table, self._lead = table, lead

    def render(self, translate: Callable[[str], str], naming: Callable[[Named], object]) -> str:
        entries = [each for each in self._table.values() if each.help]
        lines = [Message("{entry}: {help}", entry=each.label, help=each.help) for each in entries]
        # Markdown needs the two spaces to break a line.
        return "  \n".join(each.render(translate, naming) for each in (self._lead, *lines) if each)


@dataclass(frozen=True)
class Setting:
    kind: type
    default: Any
    label: Message
    help: Message
    low: float = -math.inf
    high: float = math.inf
    choices: Mapping[str, Choice] = field(default_factory=dict)
    when: When = ALWAYS
    section: str = ""  # where a panel of settings puts it; one with none is not offered there
    step: float = 1  # of a number's + and − buttons
    unset: Message | None = None  # what a default of None stands for
    usual: float | None = None  # the number that + and − start from while it is unset
    each: type = float  # the kind of a tuple's numbers

    def takes(self, value: Any, others: "Declared") -> bool:
        """Whether this setting, and the choice that `value` names, apply beside `others`."""
        choice = self.choices.get(value) if self.choices else None
        return self.when.holds(others) and (choice is None or choice.when.holds(others))

    def check(self, keyword: str, value: Any) -> Any:
        """Return `value` as this setting's type, or say why it cannot be."""
        if value is None and self.default is None:
            return None
        name = partial(Named.setting, keyword, self.label)  # only a refusal needs it
        if self.choices:
            if isinstance(value, str) and value in self.choices:
                return value
            raise InputError(
                "{name} must be one of {choices}, not {value}.",
                name=name(),
                choices=", ".join(self.choices),
                value=repr(value)[:40],
            )
        if self.kind is bool:
            if isinstance(value, bool | np.bool_):
                return bool(value)
            raise InputError(
                "{name} must be true or false, not {value}.", name=name(), value=repr(value)[:40]
            )
        if self.kind is str:  # free text, of at most `high` characters
            if isinstance(value, str) and len(value) <= self.high:
                return value
            raise InputError(
                "{name} must be text of at most {high:,} characters.", name=name(), high=self.high
            )
        if self.kind is tuple:
            if not isinstance(value, list | tuple | range | np.ndarray):
                raise InputError("{name} must be a list of numbers.", name=name())
            return tuple(self._check_number(name, part, self.each) for part in value)
        return self._check_number(name, value, self.kind)

    def _check_number(self, name: Callable[[], Named], value: Any, kind: type) -> Any:
        is_number = isinstance(value, Real) and not isinstance(value, bool)
        if is_number and self.low <= value <= self.high and kind(value) == value:
            return kind(value)
        if kind is int:
            raise InputError(
                "{name} must be a whole number from {low:,} to {high:,}, not {value}.",
                name=name(),
                low=self.low,
                high=self.high,
                value=repr(value)[:40],
            )
        raise InputError(
            "{name} must be a number from {low} to {high}, not {value}.",
            name=name(),
            low=_bound_text(self.low),
            high=_bound_text(self.high),
            value=repr(value)[:40],
        )


def _bound_text(bound: float) -> str:
    """
    >>> _bound_text(1e-9), _bound_text(1e9), _bound_text(0.9)
    ('1e-9', '1e9', '0.9')
    """
    return re.sub(r"e\+?(-?)0*", r"e\1", f"{bound:g}")


def declare(kind: type, default: Any, label: Message, help: Message, **limits: Any) -> Any:
    """A dataclass field that carries its own declaration."""
    return field(default=default, metadata={"setting": Setting(kind, default, label, help, **limits)})


def declared(group: type) -> dict[str, Setting]:
    return _declared(group)


@cache
def _declared(group: type) -> dict[str, Setting]:
    return {each.name: each.metadata["setting"] for each in fields(group)}


@dataclass(frozen=True, kw_only=True)
class Declared:
    """A group of settings that cannot be made with a value out of range."""

    def __post_init__(self) -> None:
        settings = declared(type(self))
        for name, value in vars(self).items():
            if value is not settings[name].default:
                object.__setattr__(self, name, settings[name].check(name, value))

    @classmethod
    def applicable(cls, chosen: Mapping[str, Any]) -> Self:
        """The group with those of the `chosen` values that apply, so that a hidden one changes nothing."""
        draft, kept = object.__new__(cls), {}  # unchecked, and with every default from its class
        for name, setting in declared(cls).items():
            if name in chosen and setting.takes(value := setting.check(name, chosen[name]), draft):
                kept[name] = value
                object.__setattr__(draft, name, value)
        return cls(**kept)

    def changes(self) -> dict[str, Any]:
        """The values that differ from their defaults."""
        settings = declared(type(self))
        return {name: value for name, value in vars(self).items() if value != settings[name].default}
