"""How much the reader takes."""

from pla_core.messages import InputError

MAX_BYTES = 50 * 2**20
MAX_ROWS = 1_000_000
MAX_COLUMNS = 50_000
MAX_CELLS = 20_000_000
MAX_LINE_CHARACTERS = 2_000_000
MAX_SKIPPED_LINES = 100_000
MAX_UNPACKED_BYTES = 500 * 2**20

# Titles and notes are told from rows only after reading, so early checks leave room for them.
SPARE_ROWS = 1_000


def check_bytes(size: int) -> None:
    if size > MAX_BYTES:
        raise InputError("The file is larger than the limit of {limit} MB.", limit=MAX_BYTES // 2**20)


def check_line(length: int) -> None:
    if length > MAX_LINE_CHARACTERS:
        raise InputError(
            "A line is longer than the limit of {limit} characters.", limit=f"{MAX_LINE_CHARACTERS:,}"
        )


def check_skipped(lines: int) -> None:
    if lines > MAX_SKIPPED_LINES:
        raise InputError(
            "More lines than the limit of {limit} are not rows of data. Check the separator.",
            limit=f"{MAX_SKIPPED_LINES:,}",
        )


def check_shape(rows: int, columns: int) -> None:
    if rows > MAX_ROWS:
        raise InputError("The table has more rows than the limit of {limit}.", limit=f"{MAX_ROWS:,}")
    if columns > MAX_COLUMNS:
        raise InputError("The table has more columns than the limit of {limit}.", limit=f"{MAX_COLUMNS:,}")
    if rows * columns > MAX_CELLS:
        raise InputError("The table has more cells than the limit of {limit}.", limit=f"{MAX_CELLS:,}")
