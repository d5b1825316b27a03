"""Text for people, kept apart from its values so that an interface can translate it."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any


class Message:
    """An English `str.format` template and the values that fill it. A value may itself be a Message."""

    def __init__(self, template: str, /, **fields: object) -> None:
        self.template = template
        self.fields = fields

    def filled(self, **fields: object) -> "Message":
        """The same text with more of its values given."""
        return Message(self.template, **self.fields | fields)

    def render(self, translate: Callable[[str], str], naming: Callable[["Named"], object]) -> str:
        def text(value: object) -> object:
            value = naming(value) if isinstance(value, Named) else value
            return value.render(translate, naming) if isinstance(value, Message) else value

        return translate(self.template).format(**{name: text(value) for name, value in self.fields.items()})

    def __str__(self) -> str:
        return self.render(str, lambda named: named.keywords)

    def __repr__(self) -> str:
        return f"Message({self.template!r}, **{self.fields!r})"


@dataclass(frozen=True)
class Named:
    """Words about settings, which a page, the command line and Python each say in their own way."""

    label: Message
    options: str

    @classmethod
    def setting(cls, keyword: str, label: Message) -> "Named":
        return cls(label, "--" + keyword.replace("_", "-"))

    @property
    def keywords(self) -> str:
        return re.sub(r"--([\w-]+)", lambda option: option[1].replace("-", "_"), self.options)


class InputError(ValueError):
    """Input that cannot be used. The message names the cause."""

    def __init__(self, template: str, /, **fields: object) -> None:
        self.message = Message(template, **fields)
        super().__init__(str(self.message))

    def __reduce__(self) -> tuple[Any, ...]:
        # By default, unpickling would take the finished text for a template, and trip over its braces.
        return partial(type(self), **self.message.fields), (self.message.template,), vars(self)
