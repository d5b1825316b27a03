"""Which mark separates the cells: the one that gives the most numbers in rows of one width."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from pla_lab.data.tables.options import SEPARATOR_MARKS
from pla_lab.data.tables.records import split_line
from pla_lab.data.tables.spelling import is_comment, is_number, is_quantity, is_word

SAMPLE_CHARACTERS = 2_000
FEWEST_SAMPLE_LINES = 8
LONG_LINE = 10_000

# On a tie the earlier wins: a comma may be a decimal mark, and a semicolon is never one.
_BY_PRECEDENCE = ("semicolon", "tab", "pipe", "comma")


@dataclass(frozen=True)
class _Trial:
    """A sample split at one separator. `rows` are those with numbers and of the commonest width."""

    separator: str
    rows: list[list[str]]
    numbers: int
    has_header: bool


def sample_lines(lines: Sequence[str]) -> list[str]:
    """Some lines from each end, since notes may fill either."""
    filled = [line for line in lines if line.strip(" \t,;")]
    filled = [line for line in filled if not is_comment(line) and not line.startswith("@")] or filled
    typical = sum(map(len, filled)) // max(len(filled), 1)
    count = 2 if typical > LONG_LINE else max(SAMPLE_CHARACTERS // (typical + 1), FEWEST_SAMPLE_LINES)
    return filled if len(filled) <= 2 * count else filled[:count] + filled[-count:]


def find_separator(sample: Sequence[str]) -> str:
    marked = max((_try(name, sample) for name in _BY_PRECEDENCE), key=lambda trial: trial.numbers)
    spaced = _try("space", sample)
    if spaced.numbers > marked.numbers and _blanks_separate(marked, spaced):
        return "space"
    if marked.separator == "comma" and _commas_are_decimal(marked, spaced):
        return "space"
    if marked.numbers:
        return marked.separator
    # One column, or no numbers at all.
    return max(_BY_PRECEDENCE, key=lambda name: sum(SEPARATOR_MARKS[name] in line for line in sample))


def _try(separator: str, sample: Sequence[str]) -> _Trial:
    mark = SEPARATOR_MARKS[separator]
    rows = [split_line(line, mark) for line in sample if mark in line or mark == " "]
    # Digits between blanks may be a number that is grouped in thousands, but are likelier two.
    counted = [
        (
            cells,
            sum(is_quantity(cell) and not (mark == "\t" and " " in cell) for cell in map(str.strip, cells)),
        )
        for cells in rows
        if len(cells) > 1
    ]
    numbers_at_width: Counter[int] = Counter()
    for cells, count in counted:
        numbers_at_width[len(cells)] += count
    width, numbers = (numbers_at_width.most_common(1) or [(0, 0)])[0]
    usual = [(cells, count) for cells, count in counted if len(cells) == width]
    rows = [cells for cells, count in usual if count]
    # A title such as "Run 2, Monday" does not make a table of what stands below it.
    lone_numbers = sum(is_number(line.strip()) for line in sample if mark not in line)
    if lone_numbers > len(rows):
        return _Trial(separator, [], 0, False)
    has_header = (
        bool(usual)
        and all(is_word(cell.strip()) for cell in usual[0][0][1:])
        and not any(map(is_number, usual[0][0][0].split()))
    )
    return _Trial(separator, rows, numbers, has_header)


def _commas_are_decimal(marked: _Trial, spaced: _Trial) -> bool:
    """In "0,5 no 1,5" both marks give two numbers, but only blanks leave none stuck to a word."""
    with_commas = [cell for cells in spaced.rows for cell in cells if "," in cell]
    if not with_commas or len(spaced.rows) < len(marked.rows) or marked.has_header:
        return False
    return all(map(is_number, with_commas)) and (spaced.numbers >= marked.numbers or spaced.has_header)


def _blanks_separate(marked: _Trial, spaced: _Trial) -> bool:
    """Blanks also stand inside cells ("class 2"), so finding more numbers is not enough."""
    if len(spaced.rows) > len(marked.rows):
        return True
    if marked.has_header and not spaced.has_header:
        return False
    return any(
        is_number(left) and is_number(right)
        for cells in marked.rows
        for cell in cells
        for left, right in pairwise(cell.split())
    )
