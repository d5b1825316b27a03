"""Downloads."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from pla_lab.data.dataset import Dataset
from pla_lab.data.tables import REST, columns_csv, dataset_csv, read_table, select

NAMES = [
    "a",
    "id",
    "label",
    "y",
    "0",
    "1",
    "#",
    "# n",
    "=1+1",
    "'=a",
    "-",
    "密度",
    'a,"b"',
    "a;b",
    "two\nlines",
    "date",
]
SIDES = [
    ("1", "-1"),
    ("-1", "1"),
    ("cat", "dog"),
    ("是", "否"),
    ("0", REST),
    (REST, "z"),
    ("=A1", "@b"),
    ("a b", "1"),
]
NUMBERS = st.floats(allow_nan=False, allow_infinity=False) | st.integers(-1, 3).map(float)


@pytest.mark.slow
@given(
    st.lists(st.sampled_from(NAMES), min_size=2, max_size=4, unique=True), st.sampled_from(SIDES), st.data()
)
def test_a_download_reads_back_identically(names, sides, data):
    row = st.tuples(*[NUMBERS] * (len(names) - 1), st.sampled_from([-1.0, 1.0]))
    rows = np.array(data.draw(st.lists(row, min_size=1, max_size=12)))
    dataset = Dataset.of_signs(rows[:, :-1], rows[:, -1], tuple(names[:-1]), names[-1], *sides)
    back = select(read_table(dataset_csv(dataset))).dataset
    assert back.X.tobytes() == dataset.X.tobytes()
    assert back.y.tolist() == dataset.y.tolist()
    assert (*back.features, back.label, back.positive, back.negative) == (*names, *sides)


def test_an_ordinary_download_is_a_plain_csv():
    dataset = Dataset.of_signs(np.array([[0.1, 2.0], [3.0, -4.5]]), np.array([1.0, -1.0]), ("宽", "b"))
    assert dataset_csv(dataset).decode() == "\ufeff宽,b,label\r\n0.1,2,+1\r\n3,-4.5,-1\r\n"


@pytest.mark.parametrize(
    ("value", "cell"),
    [
        ("=1+1", "'=1+1"),
        ("@a", "'@a"),
        ("-1+1", "'-1+1"),
        ("-1", "-1"),
        (-1.5, "-1.5"),
        (np.int64(-2), "-2"),
        (np.nan, ""),
        (None, ""),
    ],
)
def test_text_stays_text_and_numbers_stay_numbers(value, cell):
    assert columns_csv({"=n": [1], "v": [value]}).decode("utf-8-sig") == f"'=n,v\r\n1,{cell}\r\n"
