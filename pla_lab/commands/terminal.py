"""What the commands print."""

import json
import sys
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import islice
from typing import Any, TextIO

from pla_core.arrays import Progress
from pla_core.courses import COURSES
from pla_core.messages import Message
from pla_lab.data.dataset import class_name
from pla_lab.exports.predictions import Predictions
from pla_lab.session.session import Session

BAR_WIDTH = 30
QUIET_SECONDS = 1
LINES_LISTED = 10
COLUMNS_LISTED = 100


@contextmanager
def progress_bar() -> Iterator[Progress | None]:
    """Appears after `QUIET_SECONDS`, and only on a terminal."""
    due, drawn = time.monotonic() + QUIET_SECONDS, False

    def report(share: float) -> None:
        nonlocal due, drawn
        if time.monotonic() >= due:
            due, drawn = time.monotonic() + 0.1, True
            bar = ("#" * round(share * BAR_WIDTH)).ljust(BAR_WIDTH, ".")
            print(f"\r[{bar}] {share:4.0%}  Ctrl-C cancels", end="", file=sys.stderr, flush=True)

    try:
        yield report if sys.stderr.isatty() else None
    finally:
        if drawn:
            print("\r" + " " * (BAR_WIDTH + 24), end="\r", file=sys.stderr, flush=True)


def print_json(result: dict[str, Any]) -> None:
    print(json.dumps(result, allow_nan=False))


def print_table(rows: Iterable[Sequence[str]], file: TextIO | None = None) -> None:
    # Names come from files, and a control character in one must not act on the terminal.
    cells = [["".join(c if c.isprintable() else repr(c)[1:-1] for c in cell) for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    for row in cells:
        print(
            "  ".join(cell.ljust(width) for cell, width in zip(row, widths, strict=True)).rstrip(), file=file
        )


def describe_data(session: Session) -> list[tuple[str, str]]:
    """How the data was read: what was used, and what was left out and why."""
    data, setup = session.dataset(), session.setup
    selection = session.reading and session.reading.selection_if_unchanged
    classes = f"{class_name(data.positive)} is +1, {class_name(data.negative)} is -1"
    if setup.settings.multiclass:
        classes = ", ".join(map(class_name, data.class_counts()))
    count = f"{len(data.y):,}"
    if setup.history.edits:
        count += ", edited by hand"
    if selection and selection.dropped:
        count += ", numbered without the dropped ones"
    rows = [("Rows", count), ("Features", ", ".join(data.features)), ("Classes", f"{data.label}: {classes}")]
    encoding = selection.table.options.encoding if selection and setup.source == "upload" else None
    if encoding not in (None, "ascii"):
        rows.append(("Encoding", f"{encoding} (--encoding sets another)"))
    if course := setup.value("course"):
        rows.append(("Course", "; ".join(map(str, [COURSES[course].label, *setup.course_conventions]))))
    return rows + _describe_reading(session)


def _describe_reading(session: Session) -> list[tuple[str, str]]:
    selection, test = (
        each and each.selection_if_unchanged for each in (session.reading, session.test_reading)
    )
    rows = []
    if selection:
        rows += [("Note", str(note)) for note in selection.all_notes]
        rows += [
            ("Left out", f"{name}: {why}") for name, why in islice(selection.left_out.items(), COLUMNS_LISTED)
        ]
        rows += _listed("Dropped", selection.dropped_lines(LINES_LISTED), selection.dropped)
    if test:
        rows += [("Note on the test", str(note)) for note in test.all_notes]
        rows += _listed("Dropped from the test", test.dropped_lines(LINES_LISTED), test.dropped)
    return rows


def reading_notes(session: Session) -> list[str]:
    """All that the reader said."""
    return [text if title == "Note" else f"{title}: {text}" for title, text in _describe_reading(session)]


def describe_predictions(predicted: Predictions) -> list[tuple[str, str]]:
    notes = [("Note on the new rows", str(note)) for note in predicted.table.notes]
    return notes + _listed("Not predicted", predicted.reasons[:LINES_LISTED], len(predicted.reasons))


def _listed(title: str, lines: list[tuple[int, Message]], count: int) -> list[tuple[str, str]]:
    rows = [(title, f"line {line}: {why}") for line, why in lines]
    return [*rows, (title, f"{count:,} rows in all")] if count > len(lines) else rows
