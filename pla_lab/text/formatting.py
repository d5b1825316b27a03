"""Numbers as people read them."""

import re
from collections.abc import Iterable

from pla_core.numerals import plain


def vector(values: Iterable[float], digits: int = 6) -> str:
    return "(" + ", ".join(plain(value, digits) for value in values) + ")"


def short(value: float, digits: int = 6) -> str:
    """`plain` with a true minus sign, for a page and not for pasting into a program."""
    return re.sub("^-", "−", plain(value, digits))


def short_vector(values: Iterable[float], digits: int = 6) -> str:
    return "(" + ", ".join(short(value, digits) for value in values) + ")"


def percent(share: float) -> str:
    """As the player writes a share.

    >>> percent(0.1825), percent(0.25)
    ('18.3%', '25%')
    """
    return f"{short(100 * share, 3)}%"


def latex(value: float, digits: int = 4) -> str:
    number, _, power = plain(value, digits).partition("e")
    return rf"({number} \times 10^{{{int(power)}}})" if power else number


def as_markdown(text: str) -> str:
    """With a backslash before each punctuation mark, so that it stays text."""
    return re.sub(r"[!-/:-@\[-`{-~]", r"\\\g<0>", text)
