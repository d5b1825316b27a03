"""Names with spaces in them, in a file whose cells are separated by spaces."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import groupby, islice

from pla_lab.data.tables.records import Record, split_records
from pla_lab.data.tables.spelling import is_comment, is_number, is_word

SAMPLE_CELLS = 2_000
_WIDE_GAP = re.compile(r"\t|\s{2,}")

Joiner = Callable[[Iterator[Record]], Iterator[Record]]


def word_joiner(top: Sequence[str]) -> Joiner:
    """What makes "1 2 very good" and "3 4 bad" equally wide. `iter` if the file needs nothing."""
    records = islice(split_records(top, " "), SAMPLE_CELLS // (len(top[len(top) // 2]) // 50 + 1) + 5)
    rows = [cells for _, cells in records if not is_comment(cells[0])]
    if len(set(map(len, rows))) < 2:
        return iter
    rows = [cells for cells in rows if any(map(is_number, cells))]
    if not rows:
        return iter
    width, count = Counter(map(len, rows)).most_common(1)[0]
    joined_width, joined_count = Counter(len(_joined(cells)) for cells in rows).most_common(1)[0]
    # One line of prose may happen to fit as well.
    join = joined_count > count + 1
    width = joined_width if join else width

    def mend(records: Iterator[Record]) -> Iterator[Record]:
        for line, cells in records:
            if join and any(map(is_number, cells)):
                cells = _joined(cells)
            elif line <= len(top) and len(cells) > width:
                cells = _split_header(top[line - 1], cells, width)
            yield line, cells

    return mend


def _joined(cells: list[str]) -> list[str]:
    runs = groupby(cells, key=is_word)
    return [cell for words, run in runs for cell in ([" ".join(run)] if words else run)]


def _split_header(line: str, cells: list[str], width: int) -> list[str]:
    """In "sepal length  sepal width", only the wider gaps separate names."""
    names = _WIDE_GAP.split(line.strip())
    return names if len(names) == width and all(map(is_word, names)) else cells
