"""Text that is a table but for one thing done to every line."""

import re
from collections.abc import Callable, Sequence

# A row of a Python or numpy array: [1, 2, -1], or ((1, 2), -1). A lone (2.5) is an accountant's -2.5.
_BRACKETED = re.compile(r"\s*+(?:\w++\s*+=\s*+)?(?:(?:np\.)?array)?([\[(][^\t;]*+)")
_NO_BRACKETS = str.maketrans("'", '"', "[]()")
# Excel quotes whole lines when a CSV that it opened as one column is saved again.
_QUOTED_LINE = re.compile(r'"((?:[^"]|"")*)"')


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
    if mostly(re.compile(r"\d\s*，\s*[-+\d]|^[^,;\t]*\d，[^,;\t]*$").search):
        return lambda line: line.replace("，", ",")
    return None


def _is_bracketed(line: str) -> bool:
    row = _BRACKETED.fullmatch(line)
    return bool(row and re.match(r"[\[( ]++[-+]?[\d.][^\])]*?(?:,(?!\d{3}\b)| )", row[1]))


def _without_brackets(line: str) -> str:
    row = _BRACKETED.fullmatch(line)
    return row[1].translate(_NO_BRACKETS).strip(", ") if row else line


def _unquoted(line: str) -> str:
    row = _QUOTED_LINE.fullmatch(line)
    return row[1].replace('""', '"') if row else line
