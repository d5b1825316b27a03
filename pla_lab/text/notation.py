"""A course's own letters for the weights and the bias. Texts are written with w and b, and respelt here."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from types import MappingProxyType

symbols: ContextVar[Mapping[str, str]] = ContextVar("symbols", default=MappingProxyType({}))

# A symbol that stands alone: not part of a word, and not a {field} that is yet to be filled.
_SYMBOL = re.compile(r"\{\w+(?::[^{}]*)?\}|(?<![A-Za-z\\-])(w_f|w_best|[wbθ])(?![A-Za-z])|\\theta")


def in_notation(text: str) -> str:
    """For our own text only. Give it a template before any user's words go in.

    >>> with notation({"w": "θ", "b": "θ₀"}):
    ...     in_notation("The web: w·x + b = {b}")
    'The web: θ·x + θ₀ = {b}'
    """
    letters = symbols.get()
    return _SYMBOL.sub(lambda found: letters.get(found[0], found[0]), text) if letters else text


@contextmanager
def notation(letters: Mapping[str, str]) -> Iterator[None]:
    before = symbols.set(letters)
    try:
        yield
    finally:
        symbols.reset(before)
