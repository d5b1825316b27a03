import pytest
from hypothesis import given
from hypothesis import strategies as st

from pla_core import InputError
from pla_lab.text.typed_numbers import numbers_text, parse_numbers


@pytest.mark.parametrize(
    ("text", "numbers"),
    [
        ("100, 1,000, 10,000", (100, 1000, 10_000)),
        ("100 1,000 2,500.5", (100, 1000, 2500.5)),
        ("1,000", (1000,)),
        ("10,100,1000", (10, 100, 1000)),
        ("0,1,-1", (0, 1, -1)),
        ("1,0.5, 3", (1, 0.5, 3)),
        ("（２，−5）", (2, -5)),
        ("1、2；3", (1, 2, 3)),
        ("", ()),
    ],
)
def test_lists_as_people_type_them(text, numbers):
    assert parse_numbers(text) == numbers


@pytest.mark.parametrize("text", ["100,1,000", "0,5 1,5", "0,5; 1,5", "0,05"])
def test_a_comma_that_could_mean_two_things_is_refused(text):
    with pytest.raises(InputError, match="one number or several"):
        parse_numbers(text)


@given(st.lists(st.floats(allow_nan=False), max_size=4))
def test_what_is_shown_reads_back(numbers):
    assert list(parse_numbers(numbers_text(numbers))) == numbers
