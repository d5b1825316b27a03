"""Refuses an .xlsx that would not fit in memory, before the workbook reader opens it.

That reader holds each sheet as a full rectangle, so two far-apart cells are enough to exhaust it.
"""

import io
import re
import zipfile
from collections.abc import Iterator

from pla_core.messages import InputError
from pla_lab.tables.limits import MAX_UNPACKED_BYTES, SPARE_ROWS, check_shape

PIECE_BYTES = 2**22
# The place of each cell with contents. A cell that is only formatted closes its own tag.
_FILLED_CELL = re.compile(rb"""<(?:\w+:)?c\s(?:[^<>]*?\s)??r=["']([A-Za-z]+)(\d+)["'][^<>]*+(?<!/)>""")


def check_archive(content: bytes) -> None:
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        if "xl/workbook.xml" not in map(str.lower, archive.namelist()):
            raise InputError(
                "The file is an archive but not an .xlsx workbook. Unpack it, or save it as .xlsx."
            )
        # A part that is longer than it claims fails its checksum when it is read below.
        if sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED_BYTES:
            raise InputError(
                "The workbook unpacks to more than the limit of {limit} MB.",
                limit=MAX_UNPACKED_BYTES // 2**20,
            )
        for part in archive.infolist():
            _check_extent(_pieces(archive, part))


def _pieces(archive: zipfile.ZipFile, part: zipfile.ZipInfo) -> Iterator[bytes]:
    """A part in overlapping pieces, so that every tag is whole in one of them."""
    overlap = b""
    with archive.open(part) as stream:
        while piece := stream.read(PIECE_BYTES):
            yield overlap + piece
            overlap = piece[-1000:]


def _check_extent(pieces: Iterator[bytes]) -> None:
    rows: list[int] = []
    columns: list[int] = []
    for piece in pieces:
        if places := _FILLED_CELL.findall(piece):
            columns += map(_column_number, {letters for letters, _ in places})
            rows += map(int, {digits for _, digits in places})
            rows, columns = [min(rows), max(rows)], [min(columns), max(columns)]
            height, width = rows[1] - rows[0] + 1, columns[1] - columns[0] + 1
            check_shape(max(height - SPARE_ROWS, height // 2), width)


def _column_number(letters: bytes) -> int:
    return sum((letter - ord("@")) * 26**place for place, letter in enumerate(reversed(letters.upper()[:5])))
