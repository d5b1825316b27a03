"""What one cell says: a number, a missing value or a word."""

import math
import re
import unicodedata

# Missing wherever they stand. The wider set below holds words that can also name a class.
NO_VALUE = frozenset(
    {"", "?", "na", "n/a", "n.a.", "nan", "null", "<na>", "\\n"}
    | {"#n/a", "#div/0!", "#value!", "#ref!", "#num!", "#name?", "#null!"}
)
NO_NUMBER = NO_VALUE | {"-", "--", "—", "–", ".", "/", "none", "missing", "inf", "-inf", "缺失", "无"}
TRUTHS = {"true": 1.0, "false": 0.0}

_TO_ASCII = {code + 0xFEE0: code for code in range(0x21, 0x7F)} | str.maketrans(
    "−–’\xa0\u202f\u2009", "--'   "
)
_NEGATIVE = re.compile(r"\(([\d.,' ]+)\)|([\d.,' ]+)-")
_NUMBER = {
    ".": re.compile(
        r"[-+]?(?:(?:\d+|[1-9]\d{0,2}(?:[, ']\d{3})+)(?:\.\d*)?|\.\d+)(?:[eE][-+]?\d+|[dD][-+]\d+)?"
    ),
    ",": re.compile(
        r"[-+]?(?:(?:\d+|[1-9]\d{0,2}(?:[. ']\d{3})+)(?:,\d+)?|,\d+)(?:[eE][-+]?\d+|[dD][-+]\d+)?"
    ),
}
_TO_PYTHON = {".": str.maketrans("dD", "ee", ", '"), ",": str.maketrans(",dD", ".ee", ". '")}
_WITH_UNIT = re.compile(
    r"([-+]?)([$€£¥￥]?) ?([-+]?[\d.,' ]*\d) ?([%‰°℃$€£¥]?[^\W\d_]{0,4}(?:/[^\W\d_]{1,3})?)"
)
_FORMULA = re.compile(r"'*[=+\-@\t\r]")
_COMMENT_MARKS = ("#", "%", "//", "```")


def to_number(cell: str, decimal: str) -> float | None:
    """The finite number that a trimmed cell spells with this decimal mark."""
    if not cell.isascii():
        cell = cell.translate(_TO_ASCII)
    if cell.endswith((")", "-")) and (negative := _NEGATIVE.fullmatch(cell)):
        cell = "-" + (negative[1] or negative[2])
    if not _NUMBER[decimal].fullmatch(cell):
        return None
    number = float(cell.translate(_TO_PYTHON[decimal]))
    return number if math.isfinite(number) else None


def is_number(cell: str) -> bool:
    """Whether a trimmed cell is a number with either decimal mark."""
    return bool(_NUMBER["."].fullmatch(cell)) or any(to_number(cell, mark) is not None for mark in ",.")


def is_quantity(cell: str) -> bool:
    """Whether a trimmed cell is a number, with or without a unit."""
    return is_number(cell) or is_number(split_unit(cell)[0])


def is_word(cell: str) -> bool:
    return cell.casefold() not in NO_NUMBER and not is_quantity(cell)


def is_comment(first_cell: str) -> bool:
    start = first_cell.lstrip()
    return start.startswith(_COMMENT_MARKS) and start.rstrip().casefold() not in NO_VALUE


def split_unit(cell: str) -> tuple[str, str]:
    """Splits "$12" and "12 kg" into ("12", "$") and ("12", "kg")."""
    parts = _WITH_UNIT.fullmatch(cell.translate(_TO_ASCII))
    return (parts[1] + parts[3], parts[2] + parts[4]) if parts else (cell, "")


def shortest(number: float) -> str:
    return repr(float(number) + 0.0).removesuffix(".0")


def folded(text: str) -> str:
    """The form in which texts are equal when only case, spacing or character width differ."""
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split())


def defuse(text: str) -> str:
    """Put an apostrophe before text that a spreadsheet would run as a formula."""
    return "'" + text if _FORMULA.match(text) and not _NUMBER["."].fullmatch(text) else text


def trimmed(cell: str) -> str:
    """A cell without its padding, and without the apostrophe that `defuse` adds."""
    cell = cell.strip().strip("\0\x1a\ufeff\u200b").strip()
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell
