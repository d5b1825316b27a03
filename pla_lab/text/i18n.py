"""Translation, from gettext catalogues. Each visitor's thread has its own language."""

from contextvars import ContextVar
from pathlib import Path

from pla_core.messages import Message
from pla_lab.text.notation import in_notation

LANGUAGES = {"en": "English", "zh_CN": "简体中文"}
LOCALES = Path(__file__).parent / "locales"

language = ContextVar("language", default="en")
# By language, as far as they have been read. A host without babel fills this in itself.
catalogues: dict[str, dict[str, str]] = {"en": {}}


def catalogue(code: str) -> dict[str, str]:
    if code not in catalogues:
        from babel.messages.pofile import read_po  # slow to import, and English never needs it

        with (LOCALES / f"{code}.po").open("rb") as file:
            catalogues[code] = {str(entry.id): str(entry.string) for entry in read_po(file) if entry.string}
    return catalogues[code]


def template(english: str) -> str:
    """The translation with its {fields} still open, for the player to fill at each step."""
    return in_notation(catalogue(language.get()).get(english, english))


def say(message: Message) -> str:
    return message.render(template, lambda named: named.label)


def _(english: str, /, **fields: object) -> str:
    return say(Message(english, **fields))
