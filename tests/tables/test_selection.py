"""Labels, features, classes and dropped rows."""

import numpy as np
import pandas as pd
import pytest

from pla_core.messages import InputError
from pla_lab.data.tables import REST, AmbiguousLabelError, ColumnChoices, class_counts, read_table, select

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
        ({"source": ["lab"] * 12, "c": ["u", "v"] * 6, "grade": [1, 2, 3] * 4}, "c"),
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
    assert (selection.dataset.y.tolist(), selection.dataset.ids.tolist(), selection.dropped) == (y, lines, 0)


def test_a_mistyped_class_is_pointed_out():
    assert labelled(["cat", "dog"] * 5 + ["dgo"]).notes[0].fields == {"name": "dgo"}


def test_a_title_that_passes_for_a_row_is_pointed_out():
    selection = select(read_table(b"Example 2 1\nyes 3 3\nyes 4 3\nno 1 1\nno 0 1\n"))
    assert selection.notes[0].fields == {"name": "Example"}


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
    assert select(read_table(b"a,b,label,\n1,2,1,\n3,5,1,-1,\n4,4,-1,\n5,5,1,\n")).dataset.ids.tolist() == [
        2,
        4,
        5,
    ]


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
    assert class_counts(table, "a") == {}
    assert class_counts(table, "who")["P1"] == 1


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


HALVES, THIRDS = [0, 1, 1, 0] * 3, [0, 0, 1] * 4
ONE_HOT = {"p": [1, 0, 0] * 4, "q": [0, 1, 0] * 4, "r": THIRDS}


@pytest.mark.parametrize(
    ("columns", "candidates"),
    [
        ({"p": HALVES, "a": A, "q": THIRDS}, ("q", "p")),
        ({"d": HALVES, "x1": [0, 1] * 6, "x2": THIRDS}, ("x2", "d")),
        ({"a": A, "b": B, "d1": HALVES, "d2": THIRDS}, ("d2", "d1")),
        ({"a": A, "p": SIGNS, "q": SIGNS[::-1]}, ("q", "p")),
        ({"Class": [9, 3, 7, 1], "data": A[:4], "points": SIGNS[:4]}, ("Class", "points")),
        ({"a": A, **ONE_HOT}, ("r", "q", "p")),
        ({"a": A, "p": HALVES, "q": THIRDS, "b": B}, ("q", "p")),
    ],
)
def test_a_toss_up_is_the_users_to_settle(columns, candidates):
    with pytest.raises(AmbiguousLabelError, match="label") as asked:
        select(table_of(columns))
    assert asked.value.candidates == candidates


@pytest.mark.parametrize(
    "columns",
    [
        {"x1": HALVES, "x2": A, "d": THIRDS},
        {"sex": HALVES, "a": A, "d": THIRDS},
        {"p": HALVES, "a": A, "d": sorted(THIRDS)},
        {"p": HALVES, "q": THIRDS, "r": [0, 1] * 6, "d": [1, 1, 0] * 4},
    ],
    ids=["names", "sex", "sorted", "truth table"],
)
def test_evidence_settles_a_toss_up(columns):
    assert select(table_of(columns)).dataset.label == "d"


def test_a_missing_vote_is_no_third_class():
    with pytest.raises(AmbiguousLabelError):
        select(read_table(b"left,y,n\nright,n,y\nleft,n,?\nright,y,n\n" * 4))


def test_a_one_hot_label_does_not_leak():
    selection = select(table_of({"a": A, **ONE_HOT}), ColumnChoices("q"))
    assert selection.dataset.features == ("a",)
    assert "give the class away" in str(selection.left_out["r"])


def test_a_pixel_is_not_the_label():
    pixels = {f"p{n}": [0] * 11 + [n % 2] for n in range(60)}
    assert (
        select(table_of({"digit": [*range(10), 1, 2], **pixels, "end": [0] * 12}, header=False)).dataset.label
        == "x1"
    )


def test_amounts_are_no_identifiers_or_dates():
    large = [405711 + 7919 * row for row in COUNT]
    assert (
        len(select(table_of({"amount_paid": large, "sales_to_date": large, "label": SIGNS})).dataset.features)
        == 2
    )


def test_an_excel_error_is_no_class():
    selection = labelled(["cat", "dog", "#SPILL!", "cat"])
    assert (list(selection.classes), selection.dropped) == (["cat", "dog"], 1)


def test_categories_are_coded_as_pandas_codes_them():
    frame = pd.DataFrame(
        {"a": A, "sex": ["f", "m"] * 6, "city": [*"wuv"] * 4, "code": [3, 1, 2, 2] * 3, "label": SIGNS}
    )
    table = read_table(frame.to_csv(index=False).encode())
    assert select(table).dataset.features == ("a", "code")
    selection = select(table, ColumnChoices(features=("a", "sex", "city"), one_hot=("code",)))
    coded = pd.get_dummies(frame.drop(columns="label"), columns=["sex", "city", "code"], prefix_sep="=").drop(
        columns="sex=f"
    )
    for dataset in (selection.dataset, select(table, selection.choices).dataset):
        assert (dataset.features, dataset.X.tolist()) == (tuple(coded), coded.to_numpy(float).tolist())


@pytest.mark.parametrize("header", ["", "sky,wind,play\n"])
@pytest.mark.parametrize("mark", ", \t")
def test_a_table_of_words_alone(header, mark):
    text = header + "sun,weak,no\nrain,strong,yes\ncloud,weak,yes\nrain,?,no\nsun,strong,no\n"
    selection = select(read_table(text.replace(",", mark).encode()))
    assert selection.dataset.X.tolist() == [[0, 0, 1, 1], [0, 1, 0, 0], [1, 0, 0, 1], [0, 0, 1, 0]]
    assert (selection.dataset.y.tolist(), selection.dropped) == ([-1, 1, 1, -1], 1)


def test_first_rows_are_as_a_file_that_ends_there():
    selection = labelled([*"abab", "c"], first_rows=4)
    assert (selection.dataset.positive, selection.dataset.ids.tolist(), selection.dropped) == (
        "b",
        [2, 3, 4, 5],
        0,
    )


@pytest.mark.parametrize(
    ("choices", "rows"),
    [({"first_rows": 3}, [0, 1, 2]), ({"positive": "7", "negative": "8"}, [7, 8, 1007, 1008])],
)
def test_a_wide_sparse_file_costs_what_is_in_use(choices, rows):
    table = read_table("".join(f"{n % 1000} {20 * n + 1}:{n + 1}\n" for n in range(2000)).encode())
    selection = select(table, ColumnChoices(**choices))
    assert selection.dataset.features == tuple(f"x{20 * n + 1}" for n in rows)
    assert selection.dataset.X.tolist() == np.diag(np.add(rows, 1)).tolist()
    assert len(selection.zero_columns) == 39_981 - len(rows)
