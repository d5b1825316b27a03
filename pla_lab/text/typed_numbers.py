"""Lists of numbers as people type them."""

import re
import unicodedata
from collections.abc import Iterable

from pla_core import InputError

THOUSANDS = re.compile(r"[-+]?[1-9]\d{0,2}(,\d{3})+(\.\d*)?")
LEADING_ZERO = re.compile(r",0\d")  # no number starts so: the comma before it groups digits


def parse_numbers(text: str) -> tuple[float, ...]:
    """Numbers with commas or spaces between them, from an English or a Chinese keyboard.

    >>> parse_numbers("0,1,100"), parse_numbers("100, 1,000, 10,000")
    ((0.0, 1.0, 100.0), (100.0, 1000.0, 10000.0))
    """
    plain = unicodedata.normalize("NFKC", text).replace("−", "-")
    words = [word.strip(",") for word in re.findall(r"[^\s;、()\[\]]+", plain) if word.strip(",")]
    # Where spaces part the numbers, a comma inside one of them can only group its digits.
    if len(words) > 1 or LEADING_ZERO.search(plain):
        words = [word.replace(",", "") if THOUSANDS.fullmatch(word) else word for word in words]
        commas_part_all = len(words) > 1 and not re.search(r"[^\s,][\s;、]+[^\s,]", plain)
        unclear = [
            word for word in words if "," in word and (LEADING_ZERO.search(word) or not commas_part_all)
        ]
        if unclear:
            raise InputError(
                "{text} could be one number or several. Use a point for decimals, and a space after each comma.",
                text=repr(unclear[0][:60]),
            )
    try:
        return tuple(float(part) for word in words for part in word.split(",") if part)
    except ValueError as error:
        raise InputError("{text} is not a list of numbers.", text=repr(text[:60])) from error


def numbers_text(values: Iterable[float] | None) -> str:
    """What `parse_numbers` reads back to the last bit."""
    return ", ".join(repr(value).removesuffix(".0") for value in values or ())
