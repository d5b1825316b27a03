"""One small table, saved in many ways."""

import io
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest

from pla_core.messages import InputError
from pla_lab.data.tables import ReadOptions, read_table, select

X = [[1.5, -2.25], [3.75, 4.5], [-0.5, 6.0], [7.25, 0.125], [2.5, 8.5]]
Y = [1, -1, 1, -1, -1]
FRAME = pd.DataFrame(X, columns=["width", "height"]).assign(kind=Y)
CSV = FRAME.to_csv(index=False, lineterminator="\n")
HEADER, ROWS = CSV.split("\n", 1)
NAMED, UNNAMED = ("width", "height"), ("x1", "x2")


def each_line(text, change):
    return "".join(change(line) + "\n" for line in text.splitlines())


def savetxt(**options):
    out = io.StringIO()
    np.savetxt(out, FRAME.to_numpy(), **options)
    return out.getvalue()


def r_table(mark, corner=""):
    rows = (mark.join([f'"{number}"', *row.split(",")]) for number, row in enumerate(ROWS.split(), 1))
    return "\n".join([corner + mark.join(f'"{name}"' for name in FRAME), *rows])


FORMS = {
    "plain": (CSV, NAMED),
    "no header": (ROWS, UNNAMED),
    "points and labels in a program": (f"X = np.array({X})\n\ny = np.array({Y})\n", UNNAMED),
    "braces": ("{{" + ROWS.strip().replace("\n", "}, {") + "}}", UNNAMED),
    "one pair of brackets": (f"D = [{ROWS.strip()}];", UNNAMED),
    "windows line ends": (CSV.replace("\n", "\r\n"), NAMED),
    "doubled carriage returns": (CSV.replace("\n", "\r\r\n"), NAMED),
    "old mac line ends": (CSV.replace("\n", "\r"), NAMED),
    "tabs": (CSV.replace(",", "\t"), NAMED),
    "pipes": (CSV.replace(",", "|"), NAMED),
    "space after comma": (CSV.replace(",", ", "), NAMED),
    "full-width commas": (CSV.replace(",", "，"), NAMED),
    "spaces and tabs": (each_line(ROWS, lambda line: line.replace(",", " ", 1).replace(",", "\t")), UNNAMED),
    "some tabs doubled": (ROWS.replace(",-", "\t\t-").replace(",", "\t"), UNNAMED),
    "page break": (CSV.replace(",", " ").replace("\n3.75", "\n\x0c\n3.75") + " " * 200, NAMED),
    "padded": (each_line(CSV, lambda line: "  " + line.replace(",", "   ") + " "), NAMED),
    "names with spaces": (
        "the width  the height  kind\n" + ROWS.replace(",", " "),
        ("the width", "the height"),
    ),
    "decimal commas": (FRAME.to_csv(index=False, sep=";", decimal=","), NAMED),
    "decimal commas, no header": (ROWS.replace(",", ";").replace(".", ","), UNNAMED),
    "decimal commas and spaces": (ROWS.replace(",", " ").replace(".", ","), UNNAMED),
    "decimal commas in quotes": (FRAME.to_csv(index=False, decimal=","), NAMED),
    "everything quoted": (FRAME.to_csv(index=False, quoting=1), NAMED),
    "whole lines quoted": (each_line(CSV, lambda line: f'"{line}"'), NAMED),
    "pandas": (FRAME.to_csv(), NAMED),
    "pandas, shuffled index": (FRAME.set_axis([7, 2, 9, 0, 4]).to_csv(), NAMED),
    "pandas, saved twice": (pd.read_csv(io.StringIO(FRAME.to_csv())).to_csv(), NAMED),
    "pandas, array": (pd.DataFrame(FRAME.to_numpy()).to_csv(), ("0", "1")),
    "pandas, array, no index": (pd.DataFrame(FRAME.to_numpy()).to_csv(index=False), ("0", "1")),
    "pandas, array and label": (pd.DataFrame(X).assign(kind=Y).to_csv(index=False), ("0", "1")),
    "pandas, printed": (FRAME.to_string(), NAMED),
    "numpy": (savetxt(), UNNAMED),
    "numpy header": (savetxt(header="width height kind"), NAMED),
    "numpy header, commas": (savetxt(header=HEADER, delimiter=","), NAMED),
    "numpy, printed": (str(FRAME.to_numpy()), UNNAMED),
    "python lists": (each_line(ROWS, lambda line: f"[{line}],"), UNNAMED),
    "python pairs": ("".join(f"(({a}, {b}), {y}),\n" for (a, b), y in zip(X, Y, strict=True)), UNNAMED),
    "matlab": (each_line(ROWS.replace(",", " "), lambda line: line + ";"), UNNAMED),
    "prose with a number": (ROWS.replace(",", " ") + "Source: UCI 2020\n", UNNAMED),
    "prose below the first row": (ROWS.replace("\n", "\nBy Ann, Bo, Cy\n", 1), UNNAMED),
    "R write.table": (r_table(" "), NAMED),
    "R write.table, unquoted, of later rows": (r_table(" ").replace('"', "").replace("\n", "\n5"), NAMED),
    "matlab without brackets": ("; ".join(ROWS.replace(",", " ").splitlines()), UNNAMED),
    "R write.csv": (r_table(",", corner='"",'), NAMED),
    "arff": (
        "@relation r\n@attribute width real\n@attribute 'height' real\n@attribute kind {1,-1}\n@data\n"
        + ROWS,
        NAMED,
    ),
    "markdown": (
        each_line(f"{HEADER}\n---,---,---\n{ROWS}", lambda line: f"| {line.replace(',', ' | ')} |"),
        NAMED,
    ),
    "code fence": (f"```csv\n{CSV}```\n", NAMED),
    "pandas, array, twice in one file": (
        "0,1,label\n" + ROWS.replace("\n7.25", "\n0,1,label\n7.25"),
        ("0", "1"),
    ),
    "classes of two words": (
        CSV.replace(",", " ").replace(" 1\n", " class b\n").replace(" -1\n", " class a\n"),
        NAMED,
    ),
    "title": ("Run 2, Monday\n\n" + CSV, NAMED),
    "title as wide as the rows": ("Lab 3 data\n" + CSV.replace(",", " "), NAMED),
    "a title that mentions classes": ("two class points\n" + CSV.replace(",", " "), NAMED),
    "R, printed tibble": (f"{HEADER}\n<dbl>,<num>,<int>\n{ROWS}".replace(",", " "), NAMED),
    "a colon before the class": (each_line(ROWS, lambda line: ":".join(line.rsplit(",", 1))), UNNAMED),
    "an arrow before the class": (
        each_line(ROWS.replace(",", " "), lambda line: " -> ".join(line.rsplit(" ", 1))),
        UNNAMED,
    ),
    "a blank before the class": (each_line(ROWS, lambda line: " ".join(line.rsplit(",", 1))), UNNAMED),
    "one semicolon for a comma": (ROWS.replace(",1\n", ";1\n", 1), UNNAMED),
    "semicolons for most commas": (CSV.replace(",-1\n", ";-1\n"), NAMED),
    "a textbook's points": ("".join(f"x{n}=({a},{b}) y{n}={Y[n]}\n" for n, (a, b) in enumerate(X)), UNNAMED),
    "the end of a DOS file": (CSV + "\x1a", NAMED),
    "a comment as wide as named rows": ("# from the book\n" + r_table(" ", corner="id "), NAMED),
    "title, no header": ("Week 3 measurements,,\n" + ROWS, UNNAMED),
    "title above spaces": ("Measured on 3 May 2024 in the lab\n" + ROWS.replace(",", " "), UNNAMED),
    "export details": ("Author,Ann,\nRows,5,\n,,\n" + CSV, NAMED),
    "separator hint": ("sep=;\n" + CSV.replace(",", ";"), NAMED),
    "group names": ("size,size,result\n" + CSV, NAMED),
    "units": (f"{HEADER}\ncm,kg,-\n{ROWS}", NAMED),
    "dashes for units": (f"{HEADER}\n-,-,-\n{ROWS}", NAMED),
    "names that look like amounts": ("400nm,410nm,kind\n" + ROWS, ("400nm", "410nm")),
    "numbers as names": ("400,410,class\n" + ROWS, ("400", "410")),
    "comments": ("# made by hand\n" + CSV.replace("\n3.75", "\n# 9,9,1\n% 8,8,1\n3.75"), NAMED),
    "comments after rows": (each_line(ROWS.replace(",", " "), lambda line: line + "  # ok"), UNNAMED),
    "prose": (CSV.replace("\n3.75", "\nThe rest came later, in 2024.\n3.75") + "Source: a book", NAMED),
    "prose of the table's width": (ROWS.replace(",", " ") + "end of file\n", UNNAMED),
    "repeated header": (CSV.replace("\n3.75", f"\n{HEADER}\n3.75"), NAMED),
    "totals": (CSV + "Total,16.875,-1\n", NAMED),
    "totals in German": (r_table(",", corner='"",') + "\nSumme,14.5,16.875,-1", NAMED),
    "several statistics": (
        r_table(",", corner='"",') + "\nMean,2.9,3.4,-0.2\nSD,2.9,4.4,1.1\nMin,-0.5,-2.25,-1\nMax,7.25,8.5,1",
        NAMED,
    ),
    "a last row named Max": (FRAME.set_axis(["Al", "Bo", "Cy", "Di", "Max"]).to_csv(), NAMED),
    "a counter named in Chinese": (FRAME.rename_axis("样本号").to_csv(), NAMED),
    "a dotted rule": (CSV.replace("\n3.75", "\n........\n3.75"), NAMED),
    **{f"the dash {dash!a} for minus": (CSV.replace("-", dash), NAMED) for dash in "—‐‑"},
    **{
        f"a list marked {mark!a}": (
            "".join(f"{mark.format(n)}{row}\n" for n, row in enumerate(ROWS.split(), 1)),
            UNNAMED,
        )
        for mark in ("{}. ", "{}) ", "（{}）", "- ")
    },
    "R, printed matrix": (
        "     [,1] [,2] [,3]\n" + each_line(ROWS.replace(",", " "), "[1,] {}".format),
        UNNAMED,
    ),
    "torch, printed": (
        f"tensor({np.array2string(FRAME.to_numpy(), separator=', ')}, dtype=torch.float64)",
        UNNAMED,
    ),
    "each cell named": (each_line(ROWS, lambda line: "x1={}, x2={}, y={}".format(*line.split(","))), UNNAMED),
    "blank rows": ("\n" + CSV.replace("\n", "\n \n") + ",,\n,,\n", NAMED),
    "trailing separators": (each_line(CSV, lambda line: line + ",,"), NAMED),
    "trailing separators on rows": (HEADER + "\n" + each_line(ROWS, lambda line: line + ","), NAMED),
    "unicode minus and digits": (CSV.replace("-", "−").replace("7.25", "７．２５"), NAMED),
    "fortran exponents": (CSV.replace("7.25", "0.725D+01"), NAMED),
    "accounting negatives": (CSV.replace("-2.25", "(2.25)").replace("-0.5", "0.5-"), NAMED),
    "units in cells": (HEADER + "\n" + each_line(ROWS, lambda line: line.replace(",", " cm,", 1)), NAMED),
    "a comment that could be a header": ("# 1. Width, height, kind\n" + ROWS, UNNAMED),
    "a citation above an arff": (
        "% Smith, J., Jones\n@RELATION r\n@ATTRIBUTE width real\n@ATTRIBUTE height real\n"
        "@ATTRIBUTE kind {1,-1}\n@DATA\n% five rows\n" + ROWS,
        NAMED,
    ),
    "sparse arff": (
        "@relation r\n@attribute width real\n@attribute height real\n@attribute kind {-1,1}\n@data\n"
        + "".join(f"{{0 {a}, 1 {b}{', 2 1' * (y > 0)}}}\n" for (a, b), y in zip(X, Y, strict=True)),
        NAMED,
    ),
    "single quotes": (each_line(CSV, lambda line: "'" + line.replace(",", "','") + "'"), NAMED),
    "a cell with commas and a line break": (
        FRAME.assign(street="2, Main St, East\nTown, UK, 1, x")[["width", "street", "height", "kind"]].to_csv(
            index=False
        ),
        NAMED,
    ),
    "names that start with #": (FRAME.set_axis([f"#10{n}" for n in range(5)]).to_csv(), NAMED),
    "a row that was switched off": (CSV.replace("\n3.75", "\n#9,9,1\n3.75"), NAMED),
    "a first line of counts": ("5 2 2\n" + ROWS.replace(",", " "), UNNAMED),
    "a shorter line of counts": ("5 2\n" + ROWS.replace(",", " "), UNNAMED),
    "a count alone": ("5\n" + ROWS, UNNAMED),
    "scikit-learn's counts": ("5,2,no,yes\n" + ROWS, UNNAMED),
    "a list on one line": ("data = " + str(FRAME.to_numpy().tolist()), UNNAMED),
    "an array on one line": (f"np.array({FRAME.to_numpy().tolist()})", UNNAMED),
    "pairs on one line": (str(list(zip(map(tuple, X), Y, strict=True))), UNNAMED),
    "matlab on one line": ("D = [" + "; ".join(ROWS.replace(",", " ").splitlines()) + "];", UNNAMED),
    "several rows on each line": (
        "d = " + str(FRAME.to_numpy().tolist()).replace("], [-", "],\n [-"),
        UNNAMED,
    ),
    "inputs and outputs in lists": (str([[x, [y]] for x, y in zip(X, Y, strict=True)]), UNNAMED),
    "a list with words first": (
        str([["no" if y < 0 else "yes", *x] for x, y in zip(X, Y, strict=True)]),
        ("x2", "x3"),
    ),
    "arff with strings": (
        "@attribute t string\n@attribute width real\n@attribute height real\n@attribute kind {1,-1}\n@data\n"
        + each_line(ROWS, lambda line: f"'it\\'s, or not',{line}"),
        NAMED,
    ),
    "a sentence above the rows": ("These five were measured by hand, in May\n" + ROWS, UNNAMED),
    "json lines": (FRAME.to_json(orient="records", lines=True), NAMED),
    "json rows": (FRAME.to_json(orient="values", indent=2), UNNAMED),
    **{f"json {way}": (FRAME.to_json(orient=way), NAMED) for way in ("records", "columns", "split")},
    "json with a wrapper": ('{"name": "d", "data": ' + FRAME.to_json(orient="records") + "}", NAMED),
    "libsvm": (
        "# two features\n" + "".join(f"{y:+} 1:{a} 2:{b} # a row\n" for (a, b), y in zip(X, Y, strict=True)),
        UNNAMED,
    ),
}


@pytest.mark.parametrize(("text", "features"), FORMS.values(), ids=FORMS)
def test_every_form_gives_the_same_data(text, features):
    selection = select(read_table(text.encode()))
    assert selection.dataset.X.tolist() == X
    assert selection.dataset.y.tolist() == Y
    assert selection.dataset.features == features
    assert selection.dropped == 0


@pytest.mark.parametrize(
    ("encoding", "names", "classes"),
    [
        ("gbk", "密度,含糖率,好瓜", ("是", "否")),
        ("utf-8-sig", "密度,含糖率,好瓜", ("是", "否")),
        ("utf-16", "密度,含糖率,好瓜", ("是", "否")),
        ("cp950", "身高,體重,性別", ("男", "女")),
        ("cp932", "長さ,幅,ラベル", ("はい", "いいえ")),
        ("cp1251", "длина,ширина,класс", ("нет", "да")),
        ("cp1252", "Größe,Gewicht,Klasse", ("weiblich", "männlich")),
    ],
)
def test_encodings(encoding, names, classes):
    text = names + "\r\n" + "".join(f"{a},{b},{classes[y < 0]}\r\n" for (a, b), y in zip(X, Y, strict=True))
    table = read_table(text.encode(encoding))
    dataset = select(table).dataset
    assert table.names == tuple(names.split(","))
    assert (dataset.positive, dataset.negative) == classes
    assert any("set the encoding" in str(note) for note in table.notes) == ("utf" not in encoding)


@pytest.mark.parametrize("header", ["", "a,b,label\n"])
@pytest.mark.parametrize("encoding", ["gb18030", "utf-8", "utf-16-le"])
@pytest.mark.parametrize(
    "classes", [("是", "否"), ("男", "女"), ("良性", "恶性"), ("合格\U00020000", "不合格")]
)
def test_two_words_tell_the_encoding_to_a_chinese_reader(encoding, classes, header):
    text = header + "".join(f"{row}.5,2,{classes[row % 2]}\n" for row in range(60))
    dataset = select(read_table(text.encode(encoding), language="zh_CN")).dataset
    assert (dataset.positive, dataset.negative) == classes


@pytest.mark.parametrize("classes", [("是", "否"), ("男", "女"), ("良性", "恶性"), ("正例", "反例")])
def test_two_words_in_gbk_are_told_in_english_too(classes):
    text = "".join(f"{row}.5,2,{classes[row % 2]}\n" for row in range(60))
    assert set(select(read_table(text.encode("gbk"))).classes) == set(classes)


def test_a_long_file_whose_words_start_late():
    text = "1.5,2,other\n" * 200_000 + "1.5,2,合格\n3.5,4,不合格\n"
    assert list(select(read_table(text.encode())).classes) == ["other", "不合格", "合格"]
    with pytest.raises(InputError, match="Set the encoding"):
        read_table(text.encode("gbk"))


def test_options_override_what_is_worked_out():
    assert read_table(b"7,8,9\n1,2,1\n3,4,-1", ReadOptions(header=True)).names == ("7", "8", "9")
    assert read_table(CSV.encode(), ReadOptions(header=False)).names == ("x1", "x2", "x3")
    assert len(read_table(b"1,5 7\n2,05 8", ReadOptions(separator="space")).names) == 2
    assert read_table("α,β\n1,2".encode("cp1253"), ReadOptions(encoding="cp1253")).names == ("α", "β")


def test_a_json_record_may_lack_a_key():
    table = read_table(b'[{"a": 1}, {"b": 2, "a": 3}, {"b": 4}]')
    np.testing.assert_array_equal(table.matrix(("a", "b"), np.arange(3)), [[1, np.nan], [3, 2], [np.nan, 4]])


def test_resolved_options_read_the_same_table():
    content = FORMS["decimal commas"][0].encode()
    table = read_table(content)
    assert table.options == ReadOptions(None, True, "semicolon", ",", "ascii")
    assert list(read_table(content, table.options).records()) == list(table.records())


def test_skipped_lines_are_named_and_rows_keep_their_line_numbers():
    table = read_table(b'Title\na,b,note\n1,2,"two\nlines"\n\n# remark\n3,4,x\n')
    assert table.lines.tolist() == [3, 7]
    assert [note.fields["line"] for note in table.notes] == [1, 6]


def test_stray_quotes_swallow_no_rows():
    table = read_table(b'a,b,note\n1,2,"tall\n3,4,x\n5,6,wide"\n7,8,"\n')
    assert table.columns["a"].numbers.tolist() == [1, 3, 5, 7]


def test_class_names_with_spaces_in_a_spaced_file():
    selection = select(read_table(b"1 2 very good\n3 4 bad\n5 6 very good\n7 8 bad\n9 1 bad\n"))
    assert selection.classes == {"bad": 3, "very good": 2}


def test_tabs_keep_an_empty_cell_and_a_numbered_class():
    selection = select(read_table(b"1\t2\tclass 1\n3\t\tclass 2\n5\t6\tclass 2\n7\t8\tclass 1\n"))
    assert selection.dataset.X.tolist() == [[1, 2], [5, 6], [7, 8]]
    assert selection.dataset.positive == "class 2"


@pytest.mark.parametrize("header", ["", "a b y\n"])
@pytest.mark.parametrize(
    "title", ["Two class data", "Two Class Data", "Label is last", "Lab 3 1", "例 2.1 数据", "ID of points"]
)
def test_a_title_with_a_word_for_each_column(title, header):
    selection = select(read_table(f"{title}\n{header}3 3 1\n4 3 1\n1 1 -1\n3 1 -1\n".encode()))
    assert selection.dataset.X.tolist() == [[3, 3], [4, 3], [1, 1], [3, 1]]
    assert (selection.dataset.y.tolist(), selection.dropped) == ([1, 1, -1, -1], 0)


@pytest.mark.parametrize(
    "header", ["Example x y", "label data y", '"Size of it" x y', "Size of it  x  y", "Id,data,y"]
)
def test_names_with_a_word_of_a_title(header):
    rows = "3 3 1\n4 3 1\n1 1 -1\n".replace(" ", "," if "," in header else " ")
    assert read_table(f"{header}\n{rows}".encode()).names[-1] == "y"


def test_a_first_row_of_0_and_1_is_data():
    assert len(read_table(b"0,1,1\n0,0,0\n1,0,1\n1,1,0\n")) == 4
    assert len(read_table(b"0,0,1\n0,1,0\n1,0,0\n1,1,0\n")) == 4
    assert len(read_table(b"0,1\n1,1\n2,-1\n3,-1\n")) == 4
    assert len(read_table(b"0,1\n1,0\n0,1\n")) == 3
    assert len(read_table(b"0,1,yes\n0.5,1.5,no\n2.5,3.5,yes\n")) == 3


def test_a_first_row_with_an_empty_first_cell_is_data():
    assert read_table(b"p,q,r\n,0,0\n0,1,0\n0,0,1\n1,1,1\n").names == ("p", "q", "r")


def test_samples_need_only_numpy():
    code = "from pla_lab.data.tables import *; import sys; select(plain_table(b'a,y\\n1.5,1')); print(*sys.modules)"
    loaded = subprocess.run(
        [sys.executable, "-c", code], capture_output=True, text=True, check=True
    ).stdout.split()
    assert not {"pandas", "pyarrow", "scipy", "chardet", "python_calamine"} & set(loaded)


def test_decimal_commas_on_both_sides_of_a_word():
    assert select(read_table(b"0,5 no 1,5\n2,5 yes 3,5\n")).dataset.X.tolist() == [[0.5, 1.5], [2.5, 3.5]]


def test_years_as_names():
    assert read_table(b"2019,2020,rich\n" + b"1.5,2.5,yes\n3.5,1.5,no\n" * 2).names == (
        "2019",
        "2020",
        "rich",
    )


def test_details_above_a_narrow_table():
    table = read_table(b"Rows,3\nkind,size\nu,1.5\nv,2.5\nu,3.5\n")
    assert (table.names, len(table)) == (("kind", "size"), 3)


def test_negatives_in_brackets_are_no_python_tuples():
    assert select(read_table(b"(1.5) 2 1\n(1,234.5) 4 0\n(3) 4 0\n")).dataset.X[:, 0].tolist() == [
        -1.5,
        -1234.5,
        -3,
    ]


def test_a_negative_in_brackets_is_no_number_of_a_list():
    assert read_table(b"(1) 2 1\n(2) 4 0\n3 4 0\n").columns["x1"].numbers.tolist() == [-1, -2, 3]


def test_excel_in_german():
    selection = select(read_table(b"a;b;Klasse\n1,5;WAHR;u\n2;FALSCH;v\n3;WAHR;#NV\n4;WAHR;v\n"))
    assert selection.dataset.X.tolist() == [[1.5, 1], [2, 0], [4, 1]]
    assert (selection.dataset.y.tolist(), selection.dropped) == ([-1, 1, 1], 1)


def test_a_shuffled_index_that_was_reset_and_saved():
    frame = pd.concat([FRAME, FRAME]).set_axis([7, 2, 9, 0, 4, 1, 8, 3, 6, 5]).reset_index()
    assert select(read_table(frame.to_csv().encode())).dataset.features == NAMED


def test_repeated_and_blank_names_become_unique():
    assert read_table(b"a,a,,a_2,x3\n1,2,3,4,5\n").names == ("a", "a_3", "x3_2", "a_2", "x3")


@pytest.mark.parametrize(
    ("cells", "numbers"),
    [
        (["1,234.5", "950.25", "12,000"], [1234.5, 950.25, 12000]),
        (["1.234,5", "950,25", "12.000"], [1234.5, 950.25, 12000]),
        (["1\xa0234,5", "2 000", "3,5"], [1234.5, 2000, 3.5]),
        (["0,125", "1,234", "5"], [0.125, 1.234, 5]),
        (["1.125", "1.234", "5"], [1.125, 1.234, 5]),
        (["$1,200.50", "$3", "-$4"], [1200.5, 3, -4]),
        (["4.712", "5,123", "5.308"], [4.712, np.nan, 5.308]),
        (["1_0", "0x10", "1e999", "2", "3"], [np.nan, np.nan, np.nan, 2, 3]),
        (["5 kg", "6 kg", "7 kg", "500 g", "8 kg"], [5, 6, 7, np.nan, 8]),
    ],
)
def test_number_spellings(cells, numbers):
    table = read_table(("a;b\n" + "".join(f"{cell};1\n" for cell in cells)).encode())
    np.testing.assert_array_equal(table.columns["a"].numbers, numbers)


def test_a_comma_that_may_be_either_is_the_users_to_settle():
    content = b"a;label\n950;1\n1,234;-1\n"
    with pytest.raises(InputError, match=r"1,234 on line 3.*decimal mark"):
        read_table(content)
    assert read_table(content, ReadOptions(decimal=",")).columns["a"].numbers.tolist() == [950, 1.234]
    assert read_table(content, ReadOptions(decimal=".")).columns["a"].numbers.tolist() == [950, 1234]


def test_commas_as_both_separator_and_decimal_mark_are_refused():
    with pytest.raises(InputError, match="decimal marks"):
        read_table(CSV.replace(".", ",").encode())


def test_libsvm_zeros_bad_rows_and_indices_from_zero():
    selection = select(read_table(b"1 0:2 2:3\n-1 qid:4 1:5\n1\n-1 1:x\n1 1:1 1:2\n"))
    assert selection.dataset.X.tolist() == [[2, 0, 3], [0, 5, 0], [0, 0, 0]]
    assert [line for line, _ in selection.dropped_lines(9)] == [4, 5]


@pytest.mark.parametrize(
    "row", ["{}、{}、{}", "{}；{}；{}", "({},{}) {}", "({}, {})\t{}", "({},{})\t{}", "（{}，{}），{}"]
)
def test_points_as_people_type_them(row):
    text = "\n".join(row.format(*cells) for cells in [(3, 3, 1), (4, 3, 1), (1, 1, -1)])
    dataset = select(read_table(text.encode())).dataset
    assert (dataset.X.tolist(), dataset.y.tolist()) == ([[3, 3], [4, 3], [1, 1]], [1, 1, -1])


def test_a_few_lines_with_full_width_commas():
    table = read_table("宽（米），高，类\n3,3,1\n4，3，1\n1,1,-1\n2,1,-1\n5,5,1\n".encode())
    assert (table.names, len(table)) == (("宽（米）", "高", "类"), 5)


def test_a_full_width_comma_in_a_remark_splits_nothing():
    assert select(read_table("a,label,remark\n1,1,好，很好\n2,-1,差\n3,1,好\n".encode())).dropped == 0


@pytest.mark.parametrize("mark", "; ")
def test_a_comma_that_may_part_two_features_is_the_users_to_settle(mark):
    content = f"3,3{mark}1\n4,3{mark}1\n1,1{mark}-1\n".encode()
    with pytest.raises(InputError, match=f"In 3,3{mark}1, the comma may mark decimals or part two cells"):
        read_table(content)
    assert select(read_table(content, ReadOptions(decimal=","))).dataset.X.tolist() == [[3.3], [4.3], [1.1]]


@pytest.mark.parametrize(
    "text", ["3,3;1\n4,3;1\n1,1,-1", "Training data\n3 3 1\n4 3 1\n1 1 -1", "3 2 2\n3 3 b\n4 3 b\n1 1 a"]
)
def test_li_hangs_points_with_a_slip_or_a_line_above(text):
    dataset = select(read_table(text.encode())).dataset
    assert (dataset.X.tolist(), dataset.y.tolist()) == ([[3, 3], [4, 3], [1, 1]], [1, 1, -1])


@pytest.mark.parametrize(
    "text", ["0,1\n3,b\n4,a\n", "0,y\n3,1\n4,-1\n", "0,kind\n3,b\n4,a\n", "0,1,2\n3,3,b\n1,1,a\n"]
)
def test_a_tiny_table_whose_first_column_is_named_0(text):
    dataset = select(read_table(text.encode())).dataset
    assert (dataset.features[0], dataset.y.tolist()) == ("0", [1, -1])


@pytest.mark.parametrize(
    "text",
    [
        "0,1\n3.5,1\n4.5,-1\n",
        "0,1\n170,1\n165,-1\n",
        "0,1,2\n3,3,2\n1,1,1\n",
        "0,1,0\n3.5,2.5,1\n1.5,0.5,0\n",
        "0,0,1\nb,3,3\na,1,1\n",
        "400,410,420\n3.5,2.5,b\n1.5,0.5,a\n",
    ],
)
def test_a_first_line_that_may_be_numbered_names_is_the_users_to_settle(text):
    with pytest.raises(InputError, match="may name the columns, or be a row"):
        read_table(text.encode())
    assert [len(read_table(text.encode(), ReadOptions(header=header))) for header in (True, False)] == [2, 3]


@pytest.mark.parametrize("mark", ", ")
@pytest.mark.parametrize("headings", [("Class 1", "Class 2"), ("# class A:", "# class B:"), ("负类", "正类")])
def test_headings_give_the_classes_of_their_blocks(headings, mark):
    text = "{}\n1,2\n2,1\n3,1\n\n{}\n0,1\n1,2\n".format(*headings).replace(",", mark)
    dataset = select(read_table(text.encode())).dataset
    assert dataset.X.tolist() == [[1, 2], [2, 1], [3, 1], [0, 1], [1, 2]]
    assert dataset.y.tolist() == [-1, -1, -1, 1, 1]


def test_a_label_that_repeats_the_headings_is_no_feature():
    dataset = select(read_table(b"# Class 1\n1.5 2 1\n2 3 1\n# Class 2\n0 1 0\n1 0.5 0\n")).dataset
    assert (dataset.features, dataset.y.tolist()) == (("x1", "x2"), [1, 1, -1, -1])


def test_a_line_that_may_be_counts_is_the_users_to_settle():
    content = b"6 2 1\n1 2 1\n2 3 1\n3 3 1\n0 1 -1\n1 0 -1\n2 0 -1\n"
    with pytest.raises(InputError, match=r"Line 1 \(6 2 1\) may count the rows"):
        read_table(content)
    assert len(read_table(content, ReadOptions(header=False))) == 7


def test_times_and_names_with_numbers_are_one_cell_each():
    text = "name,a,label,time\n" + "".join(f"step {n},{n}.5,{n % 2},12:3{n}\n" for n in range(6))
    assert read_table(text.encode()).names == ("name", "a", "label", "time")


def test_a_file_of_several_blocks_keeps_its_rows_and_their_lines():
    lines = [f"{n}.5,{n % 7},{n % 2}" for n in range(120_000)]
    odd = {9: "# a comment", 50_000: "1,2", 70_000: "", 90_000: "The rest came later", 100_000: "1,2,3,1"}
    selection = select(read_table("\n".join(odd.get(n, line) for n, line in enumerate(lines)).encode()))
    kept = [n for n in range(120_000) if n not in odd]
    assert (selection.dataset.ids - 1).tolist() == kept == (selection.dataset.X[:, 0] - 0.5).tolist()
    assert [line - 1 for line, _ in selection.dropped_lines(9)] == [50_000, 100_000]
