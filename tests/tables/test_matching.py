"""Test files, files to predict, and data in several files."""

import numpy as np
import pytest

from pla_core.messages import InputError
from pla_lab.data.tables import ColumnChoices, join_tables, read_table, select, select_like, unlabelled_rows

TWO = b"id,a,b,label\n1,1.5,2,no\n2,3.5,4,yes\n"
SIGNED = b"1.5,2,1\n3.5,4,-1\n" * 4
THREE = b"a,label\n1.5,u\n2.5,v\n3.5,w\n"


def to_predict(content, names, training):
    features = unlabelled_rows(read_table(content), names, training)
    X = features.matrix(np.arange(len(features.table))).tolist()
    return [row if lacks < 0 else None for row, lacks in zip(X, features.lacking, strict=True)]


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


def test_a_misspelt_class_is_on_neither_side():
    selection = like(THREE, b"a,label\n1,u\n2,z\n")
    assert selection.dataset.y.tolist() == [1]
    assert "is z" in str(selection.dropped_lines(1)[0][1])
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
    assert to_predict(content, ("a", "b"), training) == [[5, 6]]


@pytest.mark.parametrize("content", [b"9,5,6", b"5,6,-1"])
def test_equally_wide_rows_are_told_apart_by_their_values(content):
    training = select(read_table(b"id,a,b,label\n1,1.5,2,1\n2,3.5,4,-1\n"))
    assert to_predict(content, ("a", "b"), training) == [[5, 6]]


@pytest.mark.parametrize(
    ("content", "usable"), [(b"5,6\n7,?\n8,9", [True, False, True]), (b",6,1", [False]), (b"5,,1", [False])]
)
def test_incomplete_rows_are_marked(content, usable):
    training = select(read_table(b"a,b,label\n1.5,2,1\n3.5,4,-1\n"))
    assert [row is not None for row in to_predict(content, ("a", "b"), training)] == usable


def test_one_feature_and_one_number():
    assert to_predict(b"2.5", ("a",), None) == [[2.5]]


def test_too_few_columns_to_predict():
    with pytest.raises(InputError, match="needs one for each of: a, b"):
        unlabelled_rows(read_table(b"2.5"), ("a", "b"), None)


def test_a_test_file_has_the_training_files_categories():
    training = b"city,label\nu,1\nv,-1\nw,1\n"
    selection = like(training, b"city,label\nW,1\nz,-1\n", features=("city",))
    assert selection.dataset.X.tolist() == [[0, 0, 1]]
    assert "none of its categories" in str(selection.dropped_lines(1)[0][1])


def joined(**files):
    return select(join_tables({name: read_table(content) for name, content in files.items()}))


@pytest.mark.parametrize(
    "labels",
    [
        b"1\n-1\n1\n-1\n",
        b"y\n1\n0\n1\n0\n",
        b"1 -1 1 -1",
        b"[1, 0, 1, 0]",
        b"yes\nno\nyes\nno\n",
        b"kind\nb\na\nb\na\n",
        b"0,1\n1,0\n0,1\n1,0\n",
    ],
)
def test_labels_in_a_file_of_their_own(labels):
    dataset = joined(y=labels, x=b"1.5,2,0\n3.5,4,1\n5.5,6,1\n7,8,0\n").dataset
    assert (dataset.X.shape, dataset.y.tolist()) == ((4, 3), [1, -1, 1, -1])


@pytest.mark.parametrize(("x", "y"), [(b"1.5\n2.5\n", b"1\n-1\n"), (b"1.5,2\n2.5,3\n", b"0,1\n1,0\n")])
def test_labels_that_are_as_wide_as_their_features(x, y):
    assert joined(X_train=x, y_train=y).dataset.y.tolist() == [1, -1]


def test_x_and_y_may_be_two_classes():
    assert joined(x=b"1,2\n3,4\n", y=b"5,6\n7,8\n").dataset.classes == ("x", "y")


def test_a_class_that_each_file_repeats_is_no_feature():
    dataset = joined(a=b"1.5,2,1\n" * 4, b=b"3.5,4,-1\n" * 4).dataset
    assert (dataset.features, dataset.y.tolist()) == (("x1", "x2"), [1] * 4 + [-1] * 4)


def test_one_file_for_each_class():
    selection = joined(cat=b"id,a,b\n1,1.5,2\n2,?,4\n3,1,1\n", dog=b"id,B,A\n1,6,5\n")
    dataset = selection.dataset
    assert (dataset.X.tolist(), dataset.y.tolist(), dataset.positive) == (
        [[1.5, 2], [1, 1], [5, 6]],
        [-1, -1, 1],
        "dog",
    )
    assert (np.diff(dataset.ids) > 0).all()
    assert [(line, str(why)) for line, why in selection.dropped_lines(9)] == [
        (3, "In cat: a is missing or not finite.")
    ]


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({"x": b"1,2\n3,4\n5,6\n", "y": b"1\n-1\n"}, "2 labels for 3 rows"),
        ({"x": b"id,a,b\n1,1.5,2\n2,3,4\n", "y": b"id,y\n2,1\n1,0\n"}, "same order"),
        ({"u": b"a,b\n1,2\n", "v": b"a,c\n1,2\n"}, "different columns"),
        ({"in": SIGNED, "out": SIGNED}, "test file"),
        ({"x": b"1.5,2,3\n4,5.5,6\n", "y": b"1,-1,1\n"}, "3 labels for 2 rows"),
        ({"hw_train": TWO, "hw_test": TWO}, "test file"),
    ],
)
def test_files_that_do_not_go_together(files, cause):
    with pytest.raises(InputError, match=cause):
        joined(**files)
