"""Text that is a table but for one thing done to every line."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence

# A row of a Python or numpy array: [1, 2, -1], or ((1, 2), -1). A lone (2.5) is an accountant's -2.5.
_BRACKETED = re.compile(r"\s*+(?:\w++\s*+=\s*+)?(?:(?:np\.)?array)?([\[(][^;]*+)")
# In "(3,3) 1" the blank stands for a comma. Without it, 3,3 would be one number.
_GAP_AFTER_BRACKET = re.compile(r"[)\]]\s++(?=[^,)\]#])")
_NO_BRACKETS = str.maketrans("'", '"', "[]()")
# Excel quotes whole lines when a CSV that it opened as one column is saved again.
_QUOTED_LINE = re.compile(r'"((?:[^"]|"")*)"')
# What a Chinese keyboard types for commas and brackets.
_WIDE_COMMAS = str.maketrans("，、；", ",,,")
_WIDE_BRACKETS = str.maketrans("（）", "()")
_WIDE_ROW = re.compile(r"\d\s*[，、；]\s*[-+\d]|^[^,;\t]*\d[，、；][^,;\t]*$")


def find_repair(sample: Sequence[str]) -> Callable[[str], str] | None:
    def mostly(test: Callable[[str], object]) -> bool:
        return 2 * sum(bool(test(line)) for line in sample) > len(sample)

    if mostly(_is_bracketed):
        return _without_brackets
    # MATLAB ends each row with a semicolon.
    if mostly(lambda line: line.endswith(";") and line.count(";") == 1 and re.search(r"[ ,\t]", line)):
        return lambda line: line.removesuffix(";")
    if mostly(lambda line: _QUOTED_LINE.fullmatch(line) and len(re.findall(r"[,;\t]", line)) > 1):
        return _unquoted
    # Someone who types may switch keyboards for a line or two.
    if (
        mostly(_WIDE_ROW.search)
        or _lines_alike(map(_narrowed, sample)) > _lines_alike(sample) > len(sample) / 2
    ):
        return _narrowed
    return None


def _narrowed(line: str) -> str:
    return line.translate(_WIDE_COMMAS)


def _lines_alike(lines: Iterable[str]) -> int:
    """How many lines have the commonest number of commas, other than none."""
    return max(Counter(line.count(",") for line in lines if "," in line).values(), default=0)


def _is_bracketed(line: str) -> bool:
    row = _BRACKETED.fullmatch(_narrowed(line).translate(_WIDE_BRACKETS))
    return bool(row and re.match(r"[\[( ]++[-+]?[\d.][^\])]*?(?:,(?!\d{3}\b)| )", row[1]))


def _without_brackets(line: str) -> str:
    line = _narrowed(line)
    row = _BRACKETED.fullmatch(line.translate(_WIDE_BRACKETS))
    if row is None:
        return line
    cells = _GAP_AFTER_BRACKET.sub(",", row[1]) if "," in row[1] else row[1]
    return cells.translate(_NO_BRACKETS).strip(", ")


def _unquoted(line: str) -> str:
    row = _QUOTED_LINE.fullmatch(line)
    return row[1].replace('""', '"') if row else line
