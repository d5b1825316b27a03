"""Text for people, kept apart from its values so that an interface can translate it."""

from collections.abc import Callable


class Message:
    """An English `str.format` template and the values that fill it. A value may itself be a Message."""

    def __init__(self, template: str, /, **fields: object) -> None:
        self.template = template
        self.fields = fields

    def render(self, translate: Callable[[str], str]) -> str:
        fields = {
            name: value.render(translate) if isinstance(value, Message) else value
            for name, value in self.fields.items()
        }
        return translate(self.template).format(**fields)

    def __str__(self) -> str:
        return self.render(str)

    def __repr__(self) -> str:
        return f"Message({str(self)!r})"


class InputError(ValueError):
    """Input that cannot be used. The message names the cause."""

    def __init__(self, template: str, /, **fields: object) -> None:
        self.message = Message(template, **fields)
        super().__init__(str(self.message))
