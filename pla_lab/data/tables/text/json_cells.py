"""JSON as rows of cells."""

import json
import re
from collections.abc import Iterator
from typing import Any

from pla_core.messages import InputError
from pla_lab.data.progress import counted
from pla_lab.data.tables.table import check_shape


def json_cells(text: bytes) -> tuple[list[str], list[list[str]]]:
    """The names and the rows of a list of records or of rows, one record on each line, or an object of columns."""
    place: dict[str, int] = {}
    try:
        rows = _records(text)
        for row in counted(range(len(rows)), len(rows)):  # each takes its record's place, to save memory
            flat = _flat(rows[row], "x" if isinstance(rows[row], list) else "")
            cells = {place.setdefault(name, len(place)): cell for name, cell in flat}
            check_shape(len(rows), len(place))
            rows[row] = [cells.get(column, "") for column in range(len(place))]
    except InputError:
        raise
    except (ValueError, TypeError, RecursionError):
        place.clear()
    if not any(place):
        raise InputError("The JSON is damaged, or is not a table. Give a list of records, one for each row.")
    for short in rows:
        short += [""] * (len(place) - len(short))
    return list(place), rows


def _records(text: bytes) -> Any:
    values = json.loads(b"[%s]" % re.sub(rb"\} *+\n\s*+\{", b"},{", text), parse_float=str, parse_int=str)
    data = values[0] if len(values) == 1 else values
    if not isinstance(data, dict):
        return data
    if {"columns", "data"} <= set(data):  # pandas' orient="split"
        return [dict(zip(data["columns"], row, strict=True)) for row in data["data"]]
    lists = {key: [*part.values()] if isinstance(part, dict) else part for key, part in data.items()}
    longest = max(len(part) for part in lists.values() if isinstance(part, list))
    columns = {key: part for key, part in lists.items() if isinstance(part, list) and len(part) == longest}
    if len(columns) == 1:  # the records, in a wrapper
        return columns.popitem()[1]
    return [dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True)]


def _flat(value: Any, name: str) -> Iterator[tuple[str, str]]:
    """Nested values under names such as size.width and x1."""
    if isinstance(value, dict | list):
        for key, part in value.items() if isinstance(value, dict) else enumerate(value, 1):
            yield from _flat(part, f"{name}.{key}" if name and isinstance(key, str) else f"{name}{key}")
    else:
        yield name, "" if value is None else str(value)
