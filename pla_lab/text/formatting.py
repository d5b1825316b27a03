"""Numbers as people read and type them."""

import re
import unicodedata
from collections.abc import Iterable

from pla_core import InputError


def short(value: float, digits: int = 6) -> str:
    """So many significant digits, but never a rounded whole part."""
    text = f"{value:,.0f}" if 10 ** (digits - 1) <= abs(value) < 1e12 else f"{value + 0.0:,.{digits}g}"
    return text.replace("-", "−", 1) if value < 0 else text


def vector(values: Iterable[float], digits: int = 6) -> str:
    return "(" + ", ".join(f"{value + 0.0:.{digits}g}" for value in values) + ")"


def latex(value: float, digits: int = 4) -> str:
    number, _, power = short(value, digits).replace("−", "-").replace(",", "{,}").partition("e")
    return rf"({number} \times 10^{{{int(power)}}})" if power else number


def parse_numbers(text: str) -> tuple[float, ...]:
    """Numbers typed with commas or spaces between them, on an English or a Chinese keyboard."""
    plain = unicodedata.normalize("NFKC", text).replace("−", "-")
    try:
        return tuple(float(part) for part in re.findall(r"[^\s,;、()\[\]]+", plain))
    except ValueError as error:
        raise InputError("{text} is not a list of numbers.", text=repr(text[:60])) from error
