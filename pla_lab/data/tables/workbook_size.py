"""Refuses an .xlsx that would not fit in memory, before the workbook reader opens it.

That reader holds each sheet as a full rectangle, so two far-apart cells are enough to exhaust it.
"""

import io
import re
import zipfile
from collections.abc import Iterator

from pla_core.messages import InputError
from pla_lab.data.tables.limits import MAX_UNPACKED_BYTES, SPARE_ROWS, check_shape

PIECE_BYTES = 2**22
# The bound on copied text takes every cell for the longest, so it may overshoot the limit by this factor.
COPIES_ALLOWANCE = 4
# The place of each cell with contents. A cell that is only formatted closes its own tag.
_FILLED_CELL = re.compile(rb"""<(?:\w+:)?c\s(?:[^<>]*?\s)??r=["']([A-Za-z]+)(\d+)["'][^<>]*+(?<!/)>""")
_UNPLACED_CELL = re.compile(rb"""<(?:\w+:)?c(?=[\s>])(?![^<>]*?\sr=["'])""")
_ROW_OR_CELL = re.compile(rb"<(?:\w+:)?(row|c)\b([^<>]*)>")
_PLACE = re.compile(rb"""\sr\s*=\s*["']([A-Za-z]*)(\d+)""")


def check_archive(content: bytes) -> None:
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        if "xl/workbook.xml" not in map(str.lower, archive.namelist()):
            raise InputError(
                "The file is an archive but not an .xlsx workbook. Unpack it, or save it as .xlsx."
            )
        # A part that is longer than it claims fails its checksum when it is read below.
        _check_unpacked(sum(part.file_size for part in archive.infolist()))
        longest_text = text_cells = 0
        for part in archive.infolist():
            _check_extent(_pieces(archive, part))
            has_unplaced = False
            for piece in _pieces(archive, part):
                has_unplaced = has_unplaced or bool(_UNPLACED_CELL.search(piece))
                text_cells += piece.count(b't="s"')
                if "sharedstrings" in part.filename.lower():
                    longest_text = max(longest_text, *map(len, piece.split(b"si>")))
            if has_unplaced:
                _check_unplaced(_pieces(archive, part))
        # A text is stored once but copied into every cell that shows it.
        _check_unpacked(longest_text * text_cells // COPIES_ALLOWANCE)


def _check_unpacked(size: int) -> None:
    if size > MAX_UNPACKED_BYTES:
        raise InputError(
            "The workbook unpacks to more than the limit of {limit} MB.", limit=MAX_UNPACKED_BYTES // 2**20
        )


def _pieces(archive: zipfile.ZipFile, part: zipfile.ZipInfo) -> Iterator[bytes]:
    """A part in pieces that each end where a tag does."""
    unfinished = b""
    with archive.open(part) as stream:
        while more := stream.read(PIECE_BYTES):
            piece, end, unfinished = (unfinished + more).rpartition(b">")
            yield piece + end


def _check_extent(pieces: Iterator[bytes]) -> None:
    rows: list[int] = []
    columns: list[int] = []
    for piece in pieces:
        if places := _FILLED_CELL.findall(piece):
            columns += map(_column_number, {letters for letters, _ in places})
            rows += map(int, {digits for _, digits in places})
            rows, columns = [min(rows), max(rows)], [min(columns), max(columns)]
            height, width = rows[1] - rows[0] + 1, columns[1] - columns[0] + 1
            check_shape(height - SPARE_ROWS, width)


def _check_unplaced(pieces: Iterator[bytes]) -> None:
    """A cell may leave out its place, and then follows the one before. Its rectangle is found by counting."""
    row = column = width = 0
    for piece in pieces:
        for tag, attributes in _ROW_OR_CELL.findall(piece):
            place = _PLACE.search(attributes)
            if tag == b"row":
                row, column = int(place[2]) if place else row + 1, 0
            else:
                column = _column_number(place[1]) if place else column + 1
                width = max(width, column)
        check_shape(row - SPARE_ROWS, width)


def _column_number(letters: bytes) -> int:
    return sum((letter - ord("@")) * 26**place for place, letter in enumerate(reversed(letters.upper()[:5])))
