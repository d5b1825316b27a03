"""Text as numbered lines, and the cells of a line."""

import csv
import re
from collections.abc import Iterator, Sequence
from functools import cached_property

import numpy as np
import pyarrow as pa
from pyarrow import compute as pc

from pla_core.arrays import Ints
from pla_core.messages import InputError
from pla_lab.data.tables.cells import (
    LINE_BREAK,
    is_comment,
    trimmed,
)
from pla_lab.data.tables.table import MAX_ROWS, Record, check_shape

MAX_LINE_BYTES = 2_000_000
# Patterns and their replacements. They are RE2's, whose time is linear in the text.
Rewrite = Sequence[tuple[str, str]]

# Group 1 is text whose quotes are inside a word or closed on their line. Then comes a quoted cell that goes on
# over several lines, as group 2, or a quote that is never closed.
_OPEN_QUOTE = re.compile(
    rb'((?:[^"]++|(?<=[^,;|\s"])"++|"[^"\n]*+")*+)(?:("(?:[^"]++|"")*+"(?=[,;|\s]))|"|\Z)'
)
_ROW_OF_NUMBERS = re.compile(rb"\n(?:[^\n]*?[,;|\t])??(?:[-+]?[\d.]++[,;|\t]){2}")


class Lines:
    """UTF-8 text, with lines that count from 1. `filled` lists those that are not empty."""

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
        """The first and the last few of the first thousand lines, since either may all be remarks."""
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
        # Blank lines behind a row that was joined keep the later rows on their lines.
        return Lines(re.sub(mark + b".*", lambda rest: rest[0] + b"\n" * rest[0].count(mark), text))


def split(line: str, mark: str) -> list[str]:
    """A line's trimmed cells."""
    try:
        cells = next(csv.reader([line.strip(" ")], delimiter=mark, skipinitialspace=True))
    except csv.Error:  # a cell of over 128 kB
        cells = line.split(mark)
    return list(map(trimmed, cells))
