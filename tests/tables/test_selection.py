"""Labels, features, classes and dropped rows."""

import pandas as pd
import pyarrow as pa
import pytest

from pla_core.messages import InputError
from pla_lab.data.tables import REST, ColumnChoices, class_counts, number_columns, read_table, select

ROWS = 12
A = [round(1.37 * row % 5, 2) + 0.01 for row in range(ROWS)]
B = [round(2.11 * row % 7, 2) + 0.01 for row in range(ROWS)]
SIGNS = [1, -1] * (ROWS // 2)
COUNT = list(range(1, ROWS + 1))


def table_of(columns, header=True):
    rows = [list(columns)] * header + list(zip(*columns.values(), strict=True))
    return read_table("\n".join(",".join(map(str, row)) for row in rows).encode())


def labelled(labels, **choices):
    return select(table_of({"a": A[: len(labels)], "label": labels}), ColumnChoices(**choices))


@pytest.mark.parametrize(
    ("columns", "label"),
    [
        ({"c": SIGNS, "a": A, "flag": [0, 0, 1] * 4}, "c"),
        ({"a": A, "c": ["u", "v"] * 6, "b": B}, "c"),
        ({"flag": [0, 1] * 6, "a": A, "c": [1, 2, 3] * 4}, "c"),
        ({"x": [1, 2, 3] * 4, "y": [4, 5, 6, 7] * 3, "colour": ["red", "blue"] * 6}, "colour"),
        ({"colour": ["red", "blue"] * 6, "x": [1, 2, 3] * 4, "y": [4, 5, 6, 7] * 3}, "colour"),
        ({"Survived": [0, 1] * 6, "Pclass": [1, 2, 3] * 4, "sex": ["f", "m"] * 6}, "Survived"),
        ({"a": A, "c": [0, 1] * 6, "remark": ["odd"] + [""] * 11}, "c"),
        ({"p": SIGNS, "q": [1, 1, -1, -1] * 3, "c": [1, 0, 0, 0] * 3}, "c"),
        ({"c": SIGNS, "q": [1, 1, -1, -1] * 3, "grade": [1, 2, 3] * 4}, "c"),
        ({"x": [0, 1] * 6, "y": [0, 0, 1, 1] * 3, "xor": [0, 1, 1, 0] * 3}, "xor"),
        ({"c": [0, 1] * 6, "a": A, "bias": [1] * 12}, "c"),
        ({"digit": [1, 5] * 6, "a": A, "corner": [-1] * 12}, "digit"),
        ({"a": A, "b": B, "c": [1] * 12}, "c"),
        ({"admit": [0, 1] * 6, "a": A, "rank": [1, 2, 3] * 4}, "admit"),
        ({"a": A, "c": [0, 1] * 6, "source": ["lab"] * 12}, "c"),
    ],
)
def test_the_label_is_found_wherever_it_stands(columns, label):
    assert select(table_of(columns)).dataset.label == label


def test_a_close_call_for_the_label_is_noted():
    (note,) = select(table_of({"a": A, "sex": ["f", "m"] * 6, "smoker": ["no", "yes"] * 6})).notes
    assert (note.fields["name"], note.fields["others"]) == ("smoker", "sex")


@pytest.mark.parametrize(
    ("name", "values", "why"),
    [
        ("Id", COUNT, "identifier"),
        ("PassengerId", COUNT[::-1], "identifier"),
        ("编号", COUNT, "identifier"),
        ("Sample code number", [1000025 + 977 * row for row in COUNT], "identifier"),
        ("学生学号", COUNT, "identifier"),
        ("i", COUNT, "numbers the rows"),
        ("No.", COUNT, "numbers the rows"),
        ("#", COUNT, "numbers the rows"),
        ("Serial No", COUNT, "numbers the rows"),
        ("blank", [""] * ROWS, "empty"),
        ("rare", [1.5] + [""] * (ROWS - 1), "Most of its cells"),
        ("who", [f"P{row}" for row in COUNT], "text"),
        ("ticket", [row * 31 if row % 2 else f"A/{row}" for row in COUNT], "mixes"),
        ("date", [45000 + 3 * row for row in COUNT], "dates"),
    ],
)
def test_columns_left_out_and_why(name, values, why):
    selection = select(table_of({name: values, "a": A, "label": SIGNS}))
    assert selection.dataset.features == ("a",)
    assert why in str(selection.left_out[name])


@pytest.mark.parametrize(
    ("name", "values"),
    [
        ("hours", COUNT),
        ("x", COUNT),
        ("NO", A),
        ("index", [3, 1, 2] * 4),
        ("acid", [3, 1, 2] * 4),
        ("x0", [1] * ROWS),
    ],
)
def test_measurements_stay(name, values):
    assert select(table_of({name: values, "a": A, "label": SIGNS})).dataset.features == (name, "a")


@pytest.mark.parametrize(("second", "features"), [("a", ("a", "b")), ("Y", ("X", "Y", "b"))])
def test_x_is_r_s_row_number_unless_it_is_a_coordinate(second, features):
    assert select(table_of({"X": COUNT, second: A, "b": B, "label": SIGNS})).dataset.features == features


def test_a_kept_column_that_counts_is_pointed_out():
    assert "counts upwards" in str(select(table_of({"hours": COUNT, "label": SIGNS})).notes[0])


@pytest.mark.parametrize(
    ("columns", "features"),
    [
        ([COUNT, A, B], ("x2", "x3")),
        ([[842302 + 7919 * row % 5003 for row in COUNT], A, B], ("x2", "x3")),
        ([[1000025 + 977 * (row % 10) for row in COUNT], A, B], ("x2", "x3")),
        ([[250000 + 1500 * row for row in COUNT], A, B], ("x1", "x2", "x3")),
        ([COUNT, A], ("x1", "x2")),
        ([A, COUNT, B], ("x1", "x2", "x3")),
    ],
)
def test_identifiers_without_a_header(columns, features):
    assert select(table_of(dict(enumerate([*columns, SIGNS])), header=False)).dataset.features == features


@pytest.mark.parametrize(
    ("labels", "sides", "y"),
    [
        (["+1", "-1", "1.0"], ("1", "-1"), [1, -1, 1]),
        ([0, 1, 0], ("1", "0"), [-1, 1, -1]),
        ([10, 2, 2], ("10", "2"), [1, -1, -1]),
        (["TRUE", "False", "true"], ("TRUE", "False"), [1, -1, 1]),
        (["Yes", " no", "YES ", "ｙｅｓ", "no."], ("Yes", "no"), [1, -1, 1, 1, -1]),
        (["+", "-", "+"], ("+", "-"), [1, -1, 1]),
        (["正例", "负例", "正例"], ("正例", "负例"), [1, -1, 1]),
        (["None", "Mild", "None"], ("None", "Mild"), [1, -1, 1]),
        (["1类", "2类", "1类"], ("2类", "1类"), [-1, 1, -1]),
        (["b", "a", "c", "a"], ("a", REST), [-1, 1, -1, 1]),
        ([1, 1], ("1", "-1"), [1, 1]),
        ([-1, -1], ("1", "-1"), [-1, -1]),
        (["no", "no"], (REST, "no"), [-1, -1]),
    ],
)
def test_default_sides(labels, sides, y):
    selection = labelled(labels)
    assert (selection.dataset.positive, selection.dataset.negative) == sides
    assert selection.dataset.y.tolist() == y
    assert select(selection.table, selection.choices).dataset.y.tolist() == y


def test_one_class_without_a_header():
    assert select(read_table(b"1,2,-1\n3,4,-1\n")).dataset.y.tolist() == [-1, -1]


@pytest.mark.parametrize(
    ("choices", "y", "lines"),
    [
        ({"positive": "3", "negative": "1"}, [-1, 1], [2, 4]),
        ({"positive": " 2.0"}, [-1, 1, -1], [2, 3, 4]),
        ({"negative": "2"}, [1, -1, 1], [2, 3, 4]),
        ({"positive": "2", "negative": REST}, [-1, 1, -1], [2, 3, 4]),
    ],
)
def test_chosen_sides(choices, y, lines):
    selection = labelled(["1.0000e+00", 2, 3], **choices)
    assert (selection.dataset.y.tolist(), selection.lines.tolist(), selection.dropped) == (y, lines, 0)


def test_a_mistyped_class_is_pointed_out():
    assert labelled(["cat", "dog"] * 5 + ["dgo"]).notes[0].fields == {"name": "dgo"}


def test_bad_rows_are_dropped_counted_and_explained():
    bad = ["oops,2,1", "1,,1", "1,inf,1", "1,2,?", "1,2,x", "1,2", "1,5,2,1", "NA,NA,NA"]
    good = ["1.5,2,1", "3.5,4,-1"] * 3
    selection = select(read_table("\n".join(["a,b,label", *bad, *good]).encode()))
    assert (len(selection.dataset.y), selection.dropped) == (6, 8)
    assert [(line, str(why)) for line, why in selection.dropped_lines(7)] == [
        (2, "a is oops, which is not a number."),
        (3, "b is missing or not finite."),
        (4, "b is missing or not finite."),
        (5, "label is missing or not finite."),
        (6, "label is x, which is not a number."),
        (7, "Its cells do not line up with the columns."),
        (8, "Its cells do not line up with the columns."),
    ]


def test_an_unusable_row_adds_no_class():
    selection = select(read_table(b"a,b,label\n" + b"1.5,2,1\n3.5,4,0\n" * 4 + b",24,4\n"))
    assert (selection.dataset.positive, selection.dataset.negative, selection.dropped) == ("1", "0", 1)


def test_a_bad_first_row_is_not_a_header():
    selection = select(read_table(b"oops,2,yes\n1,2,no\n3,4,yes\n5,6,yes\n"))
    assert (selection.dataset.features, selection.dropped) == (("x1", "x2"), 1)


def test_an_extra_cell_shifts_nothing_behind_trailing_separators():
    assert select(read_table(b"a,b,label,\n1,2,1,\n3,5,1,-1,\n4,4,-1,\n5,5,1,\n")).lines.tolist() == [2, 4, 5]


def test_a_bad_cell_in_an_unused_column_costs_no_row():
    table = read_table(b"a,b,label\n1,?,1\n2,3,-1\n")
    assert select(table, ColumnChoices(features=("a",))).dropped == 0


def test_columns_by_number_and_loose_name():
    table = table_of({"Id": COUNT, "Width": A, "k": SIGNS})
    assert select(table, ColumnChoices(label="3", features=("width ", "1"))).choices == ColumnChoices(
        "k", ("Width", "Id"), "1", "-1"
    )


@pytest.mark.parametrize(
    ("choices", "cause"),
    [
        (ColumnChoices(label="nope"), "no column nope"),
        (ColumnChoices(label="a"), "too many different values"),
        (ColumnChoices(features=()), "at least one"),
        (ColumnChoices(features=("who",)), "holds text"),
        (ColumnChoices(label="k", features=("k",)), "both the label and a feature"),
        (ColumnChoices(positive="7"), "no class 7"),
        (ColumnChoices(positive="1", negative="+1"), "are both 1"),
    ],
)
def test_impossible_choices(choices, cause):
    with pytest.raises(InputError, match=cause):
        select(table_of({"who": [f"P{row}" for row in COUNT], "a": A, "k": SIGNS}), choices)


def test_controls_can_be_offered_without_a_label():
    table = table_of({"who": [f"P{row}" for row in COUNT], "a": A, "b": B})
    with pytest.raises(InputError, match="label"):
        select(table)
    assert number_columns(table) == ("a", "b")
    assert class_counts(table, "a") == {}
    assert class_counts(table, "who")["P1"] == 1


def test_the_preview_shows_a_bad_cell_and_suits_arrow():
    preview = read_table(b"a,b,label\n1,2,u\noops,4,v\n5,,u\n6,7,v\n").preview(3)
    assert pa.Table.from_pandas(preview).to_pydict()["a"] == ["1", "oops", "5"]


def test_long_text_is_clipped_in_messages():
    with pytest.raises(InputError) as refusal:
        labelled([1, -1], positive="\x1b[31m" + "z" * 5000)
    assert len(str(refusal.value)) < 200
    assert "\x1b" not in str(refusal.value)


@pytest.mark.parametrize("drop_first", [False, True])
@pytest.mark.parametrize("categories", [["sex"], ["city"], ["sex", "city"]])
def test_dummy_columns_are_features_of_zero_and_one(categories, drop_first):
    frame = pd.DataFrame({"a": A, "sex": ["f", "m"] * 6, "city": [*"uvw"] * 4, "bought": [0, 0, 0, 1] * 3})
    frame = pd.get_dummies(frame[["a", *categories, "bought"]], drop_first=drop_first)
    table = read_table(frame.to_csv(index=False).encode())
    dataset = select(table).dataset
    assert dataset.label == "bought"
    assert dataset.X.tolist() == frame.drop(columns="bought").to_numpy(float).tolist()
    assert number_columns(table) == tuple(frame)


@pytest.mark.parametrize("name", ["sick", "is_sick", "heart_disease"])
def test_true_and_false_still_name_classes(name):
    columns = {"a": A, "flag": [0, 1] * 6, "on_diet": ["TRUE", "FALSE"] * 6, name: [True, False, False] * 4}
    if name == "heart_disease":
        del columns["on_diet"]
    dataset = select(table_of(columns)).dataset
    assert (dataset.label, dataset.positive, dataset.negative) == (name, "True", "False")


def test_a_bad_cell_among_true_and_false_costs_one_row():
    selection = select(table_of({"on": ["TRUE", "false", "Ture", "", "True"], "label": SIGNS[:5]}))
    assert (selection.dataset.X.tolist(), selection.dropped) == ([[1], [0], [1]], 2)


def test_a_truth_table():
    content = b"p,q,and\nFalse,False,False\nFalse,True,False\nTrue,False,False\nTrue,True,True\n"
    dataset = select(read_table(content)).dataset
    assert (dataset.X.tolist(), dataset.y.tolist()) == ([[0, 0], [0, 1], [1, 0], [1, 1]], [-1, -1, -1, 1])


def test_a_dummy_that_may_be_the_label_is_pointed_out():
    columns = {"a": A, "flag": [0, 1] * 6, "sex_m": [True, False] * 6, "approved_Y": [True, True, False] * 4}
    assert "approved_Y" in str(select(table_of(columns)).notes[0])
