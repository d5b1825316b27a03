"""A file's own text, made fit to stand in a message."""

from collections.abc import Sequence

from pla_core.messages import Message

LONGEST_QUOTE = 60
LONGEST_LIST = 8
SKIPS_LISTED = 5


def clip(text: str) -> str:
    """One short line, without the control characters that a terminal would obey."""
    line = "".join(char if char.isprintable() else " " for char in text[:LONGEST_QUOTE])
    return line + "…" * (len(text) > LONGEST_QUOTE)


def listing(texts: Sequence[str]) -> str:
    return ", ".join(map(clip, texts[:LONGEST_LIST])) + ", …" * (len(texts) > LONGEST_LIST)


def skipped_notes(skipped: dict[int, str]) -> list[Message]:
    """Notes on the lines, given by number, that are no part of the table."""
    notes = [
        Message(
            "Skipped line {line}, which is not a row of data: {text}", line=line, text=clip(skipped[line])
        )
        for line in sorted(skipped)[:SKIPS_LISTED]
    ]
    if len(skipped) > SKIPS_LISTED:
        notes.append(Message("Further lines skipped: {count}.", count=len(skipped) - SKIPS_LISTED))
    return notes
