"""LIBSVM and ARFF, which can leave out the cells that are zero."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

import numpy as np
import pyarrow as pa
from pyarrow import compute as pc

from pla_core.messages import InputError
from pla_lab.data.tables.cells import LABEL_WORDS, is_number, to_number, trimmed
from pla_lab.data.tables.grid import matches, skipped_notes
from pla_lab.data.tables.numbers import PLAIN_NUMBER
from pla_lab.data.tables.table import (
    MAX_COLUMNS,
    Column,
    ColumnChoices,
    Entries,
    ReadOptions,
    Record,
    Table,
    check_shape,
    unique_names,
)

_PAIRS = rf"(?P<pairs>(?:\d+:{PLAIN_NUMBER}(?:\s+|$))*)"
_LIBSVM_ROW = rf"^(?P<label>[^\s:,;]+(?:\s+|$))?(?:qid:\d+\s+)?{_PAIRS}$"
_ATTRIBUTE = re.compile(
    r"""\s*@attribute\s+(?:'([^']*)'|"([^"]*)"|([^\s{]+))\s*(?:\{([^,}]*))?""", re.IGNORECASE
)
_ARFF_PAIR = re.compile(r"""[{,]\s*+(\d{1,9})\s++('[^']*+'|"[^"]*+"|[^,}]*+)""")


def is_libsvm(sample: Sequence[str]) -> bool:
    rows = [row for line in sample if not is_number(row := line.partition("#")[0].strip())]
    return 2 * sum(
        bool(re.fullmatch(r"([^\s:,;]++\s++)?(qid:\d++\s++)?(\d++:[^\s:,;]++\s*+)++", row)) for row in rows
    ) >= max(len(rows), 1)


def read_libsvm(lines: pa.Array, options: ReadOptions) -> Table:
    """A label, then index:value for each feature that is not zero."""
    bare = pc.utf8_trim_whitespace(pc.list_element(pc.split_pattern(lines, "#", max_splits=1), 0))
    is_row = matches(bare, rf"(^|\s)\d+:\S|^{PLAIN_NUMBER}$")
    others = np.flatnonzero(~is_row & matches(lines, r"\S"))
    bare = bare.filter(is_row)
    check_shape(len(bare), 1)
    sound = matches(bare, _LIBSVM_ROW)
    tokens = pc.utf8_split_whitespace(pc.if_else(sound, bare, ""))
    first = pc.list_element(tokens, 0).to_pylist()
    is_pair = matches(tokens.values, r"^\d+:")
    numbers = pc.split_pattern(tokens.values.filter(is_pair), ":").values.cast(pa.float64()).to_numpy()
    rows, indices = pc.list_parent_indices(tokens).to_numpy()[is_pair], numbers[::2]
    if (width := indices.max(initial=0)) >= MAX_COLUMNS:
        raise InputError(
            "A feature has the index {index:,.0f}, and the limit is {limit:,}.",
            index=width,
            limit=MAX_COLUMNS - 1,
        )
    keys = np.sort(rows * float(MAX_COLUMNS) + indices)
    sound[(keys[1:][np.diff(keys) == 0] // MAX_COLUMNS).astype(np.intp)] = False  # an index that repeats
    # LIBSVM counts from 1, but scikit-learn writes it from 0.
    start = 0 if (indices == 0).any() else 1
    names = ("label", *(f"x{index}" for index in range(start, int(width) + 1)))
    return Table(
        names,
        {
            "label": Column.of_cells(
                ["" if ":" in token or not ok else token for token, ok in zip(first, sound, strict=True)]
            )
        },
        np.flatnonzero(is_row) + 1,
        replace(options, header=False, decimal="."),
        np.flatnonzero(~sound),
        skipped_notes({n + 1: [lines[n].as_py()] for n in others[:5].tolist()}, len(others)),
        declared=ColumnChoices("label"),
        entries=Entries(rows, indices.astype(np.intp) + 1 - start, numbers[1::2]),
        typed=partial(_whole_lines, lines, np.flatnonzero(is_row).tolist()),
    )


def _whole_lines(lines: pa.Array, wanted: list[int]) -> list[Record]:
    return [(n + 1, [lines[n].as_py()]) for n in wanted]


@dataclass(frozen=True)
class Attributes:
    names: list[str]
    zeros: list[str | None]  # a nominal attribute's first value, which a sparse row leaves out
    end: int  # the line of @data

    def declared(self, names: Sequence[str]) -> ColumnChoices:
        """Weka takes the last attribute as the class."""
        named = any(name.casefold() in LABEL_WORDS for name in names)
        return ColumnChoices(names[-1] if self.zeros[-1] is not None and not named else None)


def arff_attributes(lines: pa.Array) -> Attributes | None:
    ends = np.flatnonzero(matches(lines[: 2 * MAX_COLUMNS], r"(?i)^\s*@data\b"))
    found = (
        [each for line in lines[: ends[0]].to_pylist() if (each := _ATTRIBUTE.match(line))]
        if len(ends)
        else []
    )
    if not found:
        return None
    zeros = [None if each[4] is None else trimmed(each[4]).strip('"') for each in found]
    return Attributes([each[1] or each[2] or each[3] or "" for each in found], zeros, int(ends[0]) + 1)


def read_sparse_arff(lines: pa.Array, attributes: Attributes, options: ReadOptions) -> Table:
    """Rows such as {0 1.5, 3 yes}, with attributes counted from 0."""
    names, wanted = unique_names(attributes.names), np.flatnonzero(matches(lines, r"^\s*[^\s%]")).tolist()
    declared = attributes.declared(names)
    nominal = [
        place
        for place, (name, zero) in enumerate(zip(names, attributes.zeros, strict=True))
        if zero not in (None, "0") or place == len(names) - 1 or name.casefold() in LABEL_WORDS
    ]
    check_shape(len(wanted), len(nominal))
    check_shape(1, len(names))
    cells = {place: [attributes.zeros[place] or "0"] * len(wanted) for place in nominal}
    entries, misshapen = [], []
    for row, (_, (line,)) in enumerate(_whole_lines(lines, wanted)):
        pairs = {int(place): trimmed(value).strip('"') for place, value in _ARFF_PAIR.findall(line)}
        if not re.match(r"\s*+\{[^}]*+\}", line) or max(pairs, default=0) >= len(names):
            misshapen.append(row)
            continue
        for place, value in pairs.items():
            if place in cells:
                cells[place][row] = value
            else:
                entries.append((row, place, to_number(value)))
    rows, places, values = np.array(entries, np.float64).reshape(-1, 3).T
    return Table(
        names,
        {names[place]: Column.of_cells(column) for place, column in cells.items()},
        np.array(wanted) + 1,
        replace(options, header=True, decimal="."),
        np.array(misshapen, np.intp),
        declared=declared,
        entries=Entries(rows.astype(np.intp), places.astype(np.intp), values),
        typed=partial(_whole_lines, lines, wanted),
    )
