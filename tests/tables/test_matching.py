"""Test files and files to predict."""

import pytest

from pla_core.messages import InputError
from pla_lab.data.tables import ColumnChoices, read_table, select, select_like, unlabelled_rows

TWO = b"id,a,b,label\n1,1.5,2,no\n2,3.5,4,yes\n"
THREE = b"a,label\n1.5,u\n2.5,v\n3.5,w\n"


def like(training, content, **choices):
    return select_like(read_table(content), select(read_table(training), ColumnChoices(**choices)))


@pytest.mark.parametrize("content", [b"Label,B,a\nNO,6,5\n", b"9,5,6,no\n", b"5 6 no\n"])
def test_columns_by_name_or_position_and_classes_by_name(content):
    dataset = like(TWO, content).dataset
    assert (dataset.X.tolist(), dataset.y.tolist(), dataset.features) == ([[5, 6]], [-1], ("a", "b"))


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"a,b,label\n5,6,yes\n7,8,maybe\n", "lacks: maybe"),
        (b"a,c,label\n5,6,yes\n", "lacks the column b"),
        (b"1,2,3,4,yes\n", "has 5 columns"),
    ],
)
def test_a_test_file_that_does_not_match(content, cause):
    with pytest.raises(InputError, match=cause):
        like(TWO, content)


def test_a_pair_of_classes_leaves_the_others_out():
    selection = like(THREE, b"a,label\n1,w\n2,u\n3,v\n?,v\n", positive="v", negative="w")
    assert (selection.dataset.y.tolist(), selection.dropped) == ([-1, 1], 1)


def test_a_new_class_joins_the_rest_with_a_note():
    selection = like(THREE, b"a,label\n1,u\n2,z\n")
    assert selection.dataset.y.tolist() == [1, -1]
    assert selection.notes[0].fields == {"names": "z"}


def test_libsvm_files_of_other_widths():
    training = b"1 1:1 3:2\n-1 2:1\n"
    assert like(training, b"-1 1:5\n").dataset.X.tolist() == [[5, 0, 0]]
    assert like(training, b"-1 2:5 9:1\n").dataset.X.tolist() == [[0, 5, 0]]
    assert like(training, b"4,5,6,-1\n").dataset.X.tolist() == [[4, 5, 6]]


@pytest.mark.parametrize("from_file", [True, False])
@pytest.mark.parametrize("content", [b"5,6", b"5 6 yes", b"b,a\n6,5", b"label,b,a,more\n,6,5,7"])
def test_rows_to_predict(content, from_file):
    training = select(read_table(TWO)) if from_file else None
    X, usable = unlabelled_rows(read_table(content), ("a", "b"), training)
    assert (X.tolist(), usable.tolist()) == ([[5, 6]], [True])


@pytest.mark.parametrize("content", [b"9,5,6", b"5,6,-1"])
def test_equally_wide_rows_are_told_apart_by_their_values(content):
    training = select(read_table(b"id,a,b,label\n1,1.5,2,1\n2,3.5,4,-1\n"))
    assert unlabelled_rows(read_table(content), ("a", "b"), training)[0].tolist() == [[5, 6]]


@pytest.mark.parametrize(
    ("content", "usable"), [(b"5,6\n7,?\n8,9", [True, False, True]), (b",6,1", [False]), (b"5,,1", [False])]
)
def test_incomplete_rows_are_marked(content, usable):
    training = select(read_table(b"a,b,label\n1.5,2,1\n3.5,4,-1\n"))
    assert unlabelled_rows(read_table(content), ("a", "b"), training)[1].tolist() == usable


def test_one_feature_and_one_number():
    assert unlabelled_rows(read_table(b"2.5"), ("a",), None)[0].tolist() == [[2.5]]


def test_too_few_columns_to_predict():
    with pytest.raises(InputError, match="needs one for each of: a, b"):
        unlabelled_rows(read_table(b"2.5"), ("a", "b"), None)
