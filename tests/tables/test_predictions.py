"""Every row of a file to predict comes back, as it was typed."""

import csv

import pytest

from pla_core import Settings
from pla_lab.analysis.limits import COMMAND
from pla_lab.analysis.report import RunReport
from pla_lab.data.preparation import PreparationSettings, prepare
from pla_lab.data.tables import read_table, select
from pla_lab.exports.predictions import predict_table

# Li Hang's points, which give the score a + b − 3.
TRAINING = select(read_table(b"a,b,label\n3,3,1\n4,3,1\n1,1,-1\n"))
REPORT = RunReport(prepare(TRAINING.dataset, PreparationSettings()), Settings(), COMMAND)


def predicted(text, training=TRAINING):
    result = predict_table(REPORT, read_table(text.encode()), training)
    return list(csv.reader(result.csv().decode("utf-8-sig").splitlines())), result


@pytest.mark.parametrize("training", [TRAINING, None])
def test_cells_keep_their_spelling(training):
    rows, _ = predicted(
        "id;zip;a;b;score\n900000000000000018;00501;-1,50;3;12E3\n=x;02134;3,0;3;\n", training
    )
    assert rows == [
        ["id", "zip", "a", "b", "score", "score_2", "prediction"],
        ["900000000000000018", "00501", "-1,50", "3", "12E3", "-1.5", "-1"],
        ["'=x", "02134", "3,0", "3", "", "3", "1"],
    ]


def test_rows_that_cannot_be_scored_come_back_with_a_reason():
    lines = ["name,a,b", "p1,3,3", "eve,absent,absent", "#7,1,1", "p4,2", "p5,1,1,9", "p6,,1", "p7,4,3"]
    rows, result = predicted("\n".join(["# a comment", *lines]))
    assert [",".join(row[:4]).rstrip(",") for row in rows] == lines
    assert [row[4] for row in rows] == ["score", "3", "", "-1", "", "", "", "4"]
    assert result.columns["sign"] == [1, None, -1, None, None, None, 1]
    assert [line for line, _ in result.reasons] == [4, 6, 7, 8]


@pytest.mark.parametrize("first", ["eve,absent,absent", "eve,sick,away", "eve,2", "eve"])
def test_a_bad_first_row_comes_back(first):
    rows, result = predicted(f"name,a,b\n{first}\nbo,3,3\n")
    assert (rows[1][0], result.columns["score"]) == ("eve", [None, 3])


def test_libsvm_lines_come_back_whole():
    assert predicted("1 1:3.0 2:3\n-1 2:1\n")[0][1:] == [["1 1:3.0 2:3", "3", "1"], ["'-1 2:1", "-2", "-1"]]
