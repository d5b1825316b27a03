"""A number as text."""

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
