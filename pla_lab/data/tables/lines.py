"""Text as numbered lines, the cells of a line, and what separates them."""

import csv
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import pairwise

import numpy as np
import pyarrow as pa
from pyarrow import compute as pc

from pla_core.arrays import Ints
from pla_core.messages import InputError
from pla_lab.data.tables.cells import (
    LINE_BREAK,
    commonest,
    is_comment,
    is_number,
    is_quantity,
    is_word,
    trimmed,
)
from pla_lab.data.tables.table import MAX_ROWS, SEPARATORS, Record, check_shape

MAX_LINE_BYTES = 2_000_000
# Patterns and their replacements. They are RE2's, whose time is linear in the text.
Rewrite = Sequence[tuple[str, str]]

# Text whose quotes are inside a word or closed on their line, and then the first quote that is neither.
_OPEN_QUOTE = re.compile(
    rb'((?:[^"]++|(?<=[^,;|\s"])"++|"[^"\n]*+")*+)(?:("(?:[^"]++|"")*+"(?=[,;|\s]))|"|\Z)'
)
_ROW_OF_NUMBERS = re.compile(rb"\n(?:[^\n]*?[,;|\t])??(?:[-+]?[\d.]++[,;|\t]){2}")


class Lines:
    """UTF-8 text, with lines that count from 1."""

    def __init__(self, text: bytes) -> None:
        self.text = text if text.endswith(b"\n") else text + b"\n"
        octets = np.frombuffer(self.text, np.uint8)
        blocks = range(0, len(octets), 2**18)  # that stay in the cache
        ends = [np.flatnonzero(octets[at : at + 2**18] == ord("\n")).astype(np.int32) + at for at in blocks]
        if (count := sum(map(len, ends))) > 3 * MAX_ROWS:  # rows may have blank lines between them
            check_shape(count, 1)
        self.starts = np.concatenate([[-1, -1], *ends]) + 1
        self.lengths, self.initials = np.diff(self.starts) - 1, octets[self.starts[:-1]]
        self.filled = np.flatnonzero(self.lengths > 0)
        if self.lengths.max() > MAX_LINE_BYTES:
            raise InputError("A line is longer than the limit of {limit:,} bytes.", limit=MAX_LINE_BYTES)

    def __getitem__(self, line: int) -> str:
        return self.text[self.starts[line] : self.starts[line + 1] - 1].decode()

    def records(self, lines: Ints, mark: str) -> Iterator[Record]:
        """Those of the lines that hold anything."""
        return ((line, cells) for line in map(int, lines) if any(cells := split(self[line], mark)))

    def runs(self, lines: Ints) -> list[memoryview]:
        """The text of these lines, with neighbours in one piece."""
        firsts, lasts = lines[np.diff(lines, prepend=-1) != 1], lines[np.diff(lines, append=-1) != 1]
        spans = zip(self.starts[firsts].tolist(), self.starts[lasts + 1].tolist(), strict=True)
        return [memoryview(self.text)[start:end] for start, end in spans]

    def after(self, line: int) -> "Lines":
        """With the lines up to this one blank."""
        return Lines(b"\n" * line + self.text[self.starts[line + 1] :])

    @cached_property
    def sample(self) -> list[str]:
        """Some lines from each end of the text's top, since notes may fill either."""
        top = [text for line in self.filled[:1000].tolist() if (text := self[line]).strip(" \t,;")]
        top = [text for text in top if not is_comment(text)] or top
        typical = sum(map(len, top)) // max(len(top), 1)
        count = 2 if typical > 10_000 else max(1_000 // (typical + 1), 8)
        return top if len(top) <= 2 * count else top[:count] + top[-count:]

    def mostly(self, pattern: str) -> bool:
        matches = pc.match_substring_regex(pa.array(self.sample, pa.string()), pattern)
        return 2 * matches.true_count > len(self.sample)

    def rewritten(self, rewrite: Rewrite) -> "Lines":
        lines = pa.array(self.text.split(b"\n"), pa.string())
        for pattern, replacement in rewrite:
            lines = pc.replace_substring_regex(lines, pattern, replacement)
        return Lines("\n".join(lines.to_pylist()).encode())

    def with_closed_quotes(self) -> "Lines":
        """Each row on one line. Stray quotes go, as two of them would swallow the rows between."""

        def closed(found: re.Match[bytes]) -> bytes:
            cell = found[2] or b""
            stray = _ROW_OF_NUMBERS.search(cell)
            return found[1] + (cell.replace(b'"', b"") if stray else cell.replace(b"\n", mark))

        if b'"' not in self.text:
            return self
        mark = LINE_BREAK.encode()
        text = _OPEN_QUOTE.sub(closed, self.text)
        # Blank lines behind such a row keep the numbers of the rest.
        return Lines(re.sub(mark + b".*", lambda rest: rest[0] + b"\n" * rest[0].count(mark), text))


def split(line: str, mark: str) -> list[str]:
    """A line's trimmed cells."""
    try:
        cells = next(csv.reader([line.strip(" ")], delimiter=mark, skipinitialspace=True))
    except csv.Error:  # a cell of over 128 kB
        cells = line.split(mark)
    return list(map(trimmed, cells))


class Trial:
    """A sample split at one separator.

    `alike` lines have the commonest width. `rows` are those with numbers, of the width that has the most.
    """

    def __init__(self, sample: Sequence[str], separator: str) -> None:
        texts = (" ".join(text.split()) for text in sample) if separator == "space" else sample
        self.separator, lines = separator, [split(text, SEPARATORS[separator]) for text in texts]
        self.alike = commonest(len(cells) - 1 for cells in lines)[1]
        numbers_at: Counter[int] = Counter()
        for cells in (cells for cells in lines if len(cells) > 1):
            # Digits between blanks may be one number grouped in thousands, but between tabs are likelier two.
            numbers_at[len(cells)] += sum(is_quantity(c) for c in cells if separator != "tab" or " " not in c)
        width, self.numbers = (numbers_at.most_common(1) or [(0, 0)])[0]
        fitting = [cells for cells in lines if len(cells) == width > 1]
        self.rows = [cells for cells in fitting if self.numbers and any(map(is_quantity, cells))]
        first, *rest = fitting[0] if fitting else ["0"]
        self.has_header = all(map(is_word, rest)) and not any(map(is_number, first.split()))
        # A title such as "Run 2, Monday" does not make a table of a single column below it.
        if sum(len(cells) == 1 and is_number(cells[0]) for cells in lines) > len(self.rows):
            self.numbers, self.rows, self.alike = 0, [], 0


def find_separator(sample: Sequence[str]) -> str:
    """The mark that gives the most numbers in rows of one width, unless blanks do better."""
    trials = [Trial(sample, name) for name in ("semicolon", "tab", "pipe", "comma")]
    marked, spaced = max(trials, key=lambda trial: (trial.numbers, trial.alike)), Trial(sample, "space")
    if not marked.numbers:
        is_table_of_words = 2 * marked.alike > len(sample) and len(spaced.rows) < marked.alike
        is_spaced = spaced.numbers or 2 * spaced.alike > len(sample) > 3
        return "space" if is_spaced and not is_table_of_words else marked.separator
    # Blanks also stand inside cells ("class 2"), so more numbers are not enough.
    more_numbers, more_rows = spaced.numbers - marked.numbers, len(spaced.rows) - len(marked.rows)
    pairs = (pair for cells in marked.rows for cell in cells for pair in pairwise(cell.split()))
    parts_numbers = any(all(map(is_number, pair)) for pair in pairs)
    if more_numbers > 0 and (more_rows > 0 or (parts_numbers and spaced.has_header >= marked.has_header)):
        return "space"
    # In "0,5 no 1,5" both give two numbers, but only blanks leave none stuck to a word.
    decimal = {is_number(cell) for cells in spaced.rows for cell in cells if "," in cell} == {True}
    as_good = more_rows >= 0 and not marked.has_header and (more_numbers >= 0 or spaced.has_header)
    return "space" if marked.separator == "comma" and decimal and as_good else marked.separator
