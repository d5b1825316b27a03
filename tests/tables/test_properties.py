"""What holds for any table and any bytes."""

import contextlib
import csv
import io

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pla_core.messages import InputError
from pla_lab.data.tables import (
    SEPARATORS,
    ReadOptions,
    read_table,
    select,
    select_like,
    unlabelled_rows,
)

NUMBERS = st.floats(allow_nan=False, allow_infinity=False) | st.integers(-9999, 9999).map(lambda n: n / 100)
PIECES = [
    *"012,,,;\t \"'#.-:\n\n\n\r\0é是",
    "1.5",
    "1,234",
    "a",
    "id",
    "label",
    "NA",
    "1:2",
    "e9",
    "[",
    "]",
    "kg",
    "Total",
]
CELLS = [
    "1",
    "-1",
    "2.5",
    "0",
    "",
    "NA",
    "?",
    "nan",
    "a",
    " b ",
    '"c"',
    ' "d"',
    '"e\nf"',
    "#g",
    "1,5",
    "é",
    "'=h",
    "1e3",
]


@pytest.mark.slow
@settings(max_examples=200)
@given(
    rows=st.lists(st.tuples(NUMBERS, NUMBERS, st.booleans()), min_size=2, max_size=8),
    marks=st.sampled_from([",.", ";.", ";,", "\t.", "\t,", " .", " ,", "|."]),
    classes=st.sampled_from([("-1", "1"), ("0", "1"), ("no", "yes"), ("否", "是"), ("class a", "class b")]),
    label_place=st.integers(0, 2),
    header=st.booleans(),
    title=st.sampled_from(["", "# a comment\n", "Measurements\n\n"]),
    quoting=st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    line_end=st.sampled_from(["\n", "\r\n", "\r"]),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
)
def test_round_trip_over_dialects(
    rows, marks, classes, label_place, header, title, quoting, line_end, encoding
):
    # These two rows settle the decimal mark and bring both classes.
    rows = [*rows, (0.5, 1.25, True), (2.75, 0.5, False)]
    out = io.StringIO()
    writer = csv.writer(out, delimiter=marks[0], quoting=quoting, lineterminator=line_end)
    lines = [
        ([repr(a).replace(".", marks[1]), repr(b).replace(".", marks[1])], classes[y]) for a, b, y in rows
    ]
    for cells, label in [(["width", "height"], "kind")] * header + lines:
        writer.writerow([*cells[:label_place], label, *cells[label_place:]])
    dataset = select(read_table((title + out.getvalue()).encode(encoding))).dataset
    assert dataset.X.tobytes() == np.array([row[:2] for row in rows]).tobytes()
    assert dataset.y.tolist() == [1 if row[2] else -1 for row in rows]


@pytest.mark.slow
@settings(max_examples=400)
@given(
    st.binary(max_size=60)
    | st.lists(st.sampled_from(PIECES), max_size=50).map(lambda p: "".join(p).encode()),
    st.just(ReadOptions())
    | st.builds(
        ReadOptions,
        header=st.none() | st.booleans(),
        separator=st.sampled_from([None, *SEPARATORS]),
        decimal=st.sampled_from([None, ".", ","]),
        encoding=st.sampled_from(["utf-8", "latin-1"]),
    ),
)
def test_any_bytes_give_a_dataset_or_an_input_error(content, options):
    with contextlib.suppress(InputError):
        table = read_table(content, options)
        typed = {line for line, _ in table.records()}
        with contextlib.suppress(InputError):
            assert unlabelled_rows(table, ("a", "b"), None).lacking.shape == (len(table),)
        selection = select(table)
        dataset = selection.dataset
        assert dataset.X.shape == (len(selection.dataset.ids), len(dataset.features))
        assert dataset.X.size
        assert set(dataset.ids.tolist()) <= typed
        assert np.isfinite(dataset.X).all()
        assert set(dataset.y) <= {-1, 1}
        assert len(selection.dropped_lines(99)) == selection.dropped
        assert select_like(table, selection).dataset.y.tolist() == dataset.y.tolist()
