"""What a user can settle about a file. None always means "work it out"."""

from dataclasses import dataclass

SEPARATOR_MARKS = {"comma": ",", "semicolon": ";", "tab": "\t", "space": " ", "pipe": "|"}
SEPARATORS = tuple(SEPARATOR_MARKS)


@dataclass(frozen=True)
class ReadOptions:
    """How bytes become a table. The separator "space" is any run of spaces and tabs."""

    sheet: str | None = None
    header: bool | None = None
    separator: str | None = None
    decimal: str | None = None
    encoding: str | None = None


@dataclass(frozen=True)
class ColumnChoices:
    """How a table becomes a data set. A class named alone stands against the rest."""

    label: str | None = None
    features: tuple[str, ...] | None = None
    positive: str | None = None
    negative: str | None = None
