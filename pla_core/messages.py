"""Text for people, kept apart from its values so that an interface can translate it."""

from collections.abc import Callable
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

    def render(self, translate: Callable[[str], str]) -> str:
        fields = {
            name: value.render(translate) if isinstance(value, Message) else value
            for name, value in self.fields.items()
        }
        return translate(self.template).format(**fields)

    def __str__(self) -> str:
        return self.render(str)

    def __repr__(self) -> str:
        return f"Message({self.template!r}, **{self.fields!r})"


class InputError(ValueError):
    """Input that cannot be used. The message names the cause."""

    def __init__(self, template: str, /, **fields: object) -> None:
        self.message = Message(template, **fields)
        super().__init__(str(self.message))

    def __reduce__(self) -> tuple[Any, ...]:
        # By default, unpickling would take the finished text for a template, and trip over its braces.
        return partial(type(self), **self.message.fields), (self.message.template,), vars(self)
