"""Files that are no table, or too large a one."""

import gzip
import inspect
import textwrap

import pytest

from pla_core.messages import InputError
from pla_lab.data.tables import MAX_BYTES, ReadOptions, read_table, select, table
from pla_lab.data.tables.table import MAX_COLUMNS, MAX_ROWS

REFUSED = {
    "empty": (b"", "empty"),
    "blank": (b"\n \n\t\n", "empty"),
    "header only": (b"a,b,label\n", "no rows"),
    "words only": (b"a,b\nc,d\n", "no column of numbers"),
    "homework": (
        b"Homework 1\nDue on 3 March 2024\nQuestion 1: run PLA 2000 times\nPlot it\n",
        "not a table",
    ),
    "a program": (inspect.getsource(textwrap).encode(), "not a table"),
    "a readme": (
        b"# Lab 2\n\nRun it with Python 3\n\nThe data has 2 classes, 4 features\nSee page 7\n",
        "not a table",
    ),
    "a log": (b"Epoch 1 loss 0.9 errors 1\nEpoch 2 loss 0.5 errors 0\n" * 5, "log of training"),
    "a log of weights": (b"w: 1.5 2 b: 1\nw: 0.5 3 b: 0\n" * 5, "log of training"),
    "a point on two lines": (b"0.5 1\n1\n1.5 0\n-1\n" * 3, "not a table"),
    "web page": (b"<!DOCTYPE html><table>", "web page"),
    "transposed": (b"1.5,2.5,3.5,4.5,5.5,6\n6.5,5,4,3,2,1\n1,1,1,-1,-1,-1\n", "transposed"),
    "transposed, with words": (b"a,1.5,2,3,4,5\nb,2.5,1,7,8,3\nkind,u,u,v,v,u\n", "transposed"),
    "transposed gate": (b"x1 0 0 1 1\nx2 0 1 0 1\ny 0 0 0 1\n", "transposed"),
    "transposed in MATLAB": (b"P = [0 0 1 1; 0 1 0 1];\nT = [0 0 0 1];\n", "4 labels for 2 rows"),
    "rows left out by pandas": (b"   a  b  y\n0  1  2  1\n.. .. ... ..\n99 3  4  0\n", "in place of"),
    "rows left out by Jupyter": (b"\ta\ty\n0\t1\t1\n...\t...\t...\n99\t3\t0\n", "in place of"),
    "rows left out by numpy": (b"[[1. 2. 1.]\n ...\n [3. 4. 0.]]", "in place of"),
    "columns left out": (b"[[1 2 ... 5 1]\n [3 4 ... 6 0]]", "in place of"),
    "side by side": (b"a,b,y,,a,b,y\n3,3,1,,1,1,-1\n4,3,1,,0,1,-1\n", "side by side"),
    "a Python dictionary": (b"{'a': [1, 2, 3], 'y': [1, 0, 1]}", "not a table"),
    "no classes": (b"1.5,2.5\n3.5,4.25\n5.5,6.75\n", "label"),
    "no features": (b"label\n1\n-1\n", "no column of numbers"),
    "no usable row": (b"a,b,label\n1,,1\n,2,-1\n", "No row can be used. Line 2"),
    "picture": (b"\x89PNG\r\n\x1a\n" + bytes(range(256)), "not text"),
    "cut gzip": (gzip.compress(b"1,2,1\n3,4,-1\n")[:-9], "damaged"),
    "cut workbook": (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(99), "damaged"),
    "json settings": (b'{"rate": 1}', "JSON"),
    "matlab 7.3": (b"MATLAB 7.3 MAT-file" + bytes(200), "-v7"),
    "libsvm index": (b"1 1:1 4000000000:1\n", "limit"),
    "libsvm endless index": (b"1 " + b"9" * 5000 + b":1\n", "limit"),
    "libsvm cells": (b"".join(b"1 %d:1\n" % n for n in range(1, 5001)), "5,000 rows and 5,000 columns"),
    "endless line": (b"1" * 2_000_001, "longer than the limit"),
    "endless comments": (b"1,2,1\n" * 300 + b"#\n" * 100_001, "Over 100,000 lines are not rows"),
    "columns": (b"1," * MAX_COLUMNS + b"1\n", "50,001 columns"),
}


@pytest.mark.parametrize(("content", "cause"), REFUSED.values(), ids=REFUSED)
def test_the_message_names_the_cause(content, cause):
    with pytest.raises(InputError, match=cause):
        select(read_table(content))


@pytest.mark.parametrize(
    "options",
    [
        ReadOptions(separator="colon"),
        ReadOptions(decimal=";"),
        *(ReadOptions(encoding=name) for name in ("nope", "hex", "ascii")),
    ],
)
def test_impossible_options(options):
    with pytest.raises(InputError, match=r"separator|decimal mark|encoding"):
        read_table("é,b\n1,2\n".encode(), options)


def test_too_many_bytes():
    with pytest.raises(InputError, match="limit of 50 MB"):
        read_table(bytes(MAX_BYTES + 1))


def test_too_many_rows_are_refused():
    with pytest.raises(InputError, match=r"1,200,000 rows and 2 columns. The limit is 1,000,000 rows"):
        read_table(b"1,1\n" * (MAX_ROWS + 200_000))


def test_the_row_limit_is_exact(monkeypatch):
    monkeypatch.setattr(table, "MAX_ROWS", 10)
    assert len(read_table(b"Title\na,b\n" + b"1,1\n" * 10)) == 10
    with pytest.raises(InputError, match="11 rows"):
        read_table(b"1,1\n" * 11)
