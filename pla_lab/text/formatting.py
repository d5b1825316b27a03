"""Numbers as people read them."""

import re
from collections.abc import Iterable
from decimal import ROUND_HALF_UP, Context, Decimal
from math import isfinite


def plain(value: float, digits: int = 6) -> str:
    """So many significant digits, but never a rounded whole part. A half rounds away from zero.

    This is the one rule for showing a number. The player has it too, in `scene/numbers.js`.
    """
    if value == 0 or not isfinite(value):
        return f"{abs(value) if value == 0 else value:g}"
    exact = Decimal(float(value))
    whole_digits = exact.adjusted() + 1 if abs(value) < 1e15 else 0
    rounded = float(Context(max(digits, whole_digits), ROUND_HALF_UP).create_decimal(exact))
    shortest = Decimal(repr(rounded)).normalize()
    return f"{shortest:f}" if abs(rounded) >= 1e-5 and abs(value) < 1e15 else f"{shortest:e}"


def vector(values: Iterable[float], digits: int = 6) -> str:
    return "(" + ", ".join(plain(value, digits) for value in values) + ")"


def short(value: float, digits: int = 6) -> str:
    """`plain` with a true minus sign, for a page and not for pasting into a program."""
    return re.sub("^-", "−", plain(value, digits))


def short_vector(values: Iterable[float], digits: int = 6) -> str:
    return "(" + ", ".join(short(value, digits) for value in values) + ")"


def latex(value: float, digits: int = 4) -> str:
    number, _, power = plain(value, digits).partition("e")
    return rf"({number} \times 10^{{{int(power)}}})" if power else number


def as_markdown(text: str) -> str:
    """With a backslash before each punctuation mark, so that it stays text."""
    return re.sub(r"[!-/:-@\[-`{-~]", r"\\\g<0>", text)
