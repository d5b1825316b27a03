"""Files that are no table, or too large a one."""

import gzip

import pytest

from pla_core.messages import InputError
from pla_lab.data.tables import (
    MAX_BYTES,
    MAX_COLUMNS,
    MAX_ROWS,
    ReadOptions,
    body,
    limits,
    read_table,
    select,
)

REFUSED = {
    "empty": (b"", "empty"),
    "blank": (b"\n \n\t\n", "empty"),
    "header only": (b"a,b,label\n", "no rows"),
    "words only": (b"a,b\nc,d\n", "no rows with numbers"),
    "no classes": (b"1.5,2.5\n3.5,4.25\n5.5,6.75\n", "label"),
    "no features": (b"label\n1\n-1\n", "no column of numbers"),
    "no usable row": (b"a,b,label\n1,,1\n,2,-1\n", "No row can be used. Line 2"),
    "picture": (b"\x89PNG\r\n\x1a\n" + bytes(range(256)), "not text"),
    "gzip": (gzip.compress(b"1,2,1\n3,4,-1\n", mtime=0), "not text"),
    "old workbook": (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(99), "xlsx"),
    "json": (b'[{"a": 1, "b": 2, "c": 1},\n{"a": 3, "b": 4, "c": 0}]', "JSON"),
    "libsvm index": (b"1 1:1 4000000000:1\n", "limit"),
    "libsvm endless index": (b"1 " + b"9" * 5000 + b":1\n", "limit"),
    "libsvm cells": (b"1 40000:1\n" * 501, "cells than the limit"),
    "endless line": (b"1" * 2_000_001, "longer than the limit"),
    "endless comments": (b"1,2,1\n" * 300 + b"#\n" * 100_001, "not rows of data"),
    "columns": (b"1," * MAX_COLUMNS + b"1\n", "columns than the limit"),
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


def test_too_many_rows_are_refused_before_any_is_stored(monkeypatch):
    monkeypatch.delattr(body, "ColumnBuilder")
    with pytest.raises(InputError, match="rows than the limit"):
        read_table(b"1,1\n" * (MAX_ROWS + 5000))


def test_the_row_limit_is_exact(monkeypatch):
    monkeypatch.setattr(limits, "MAX_ROWS", 10)
    assert len(read_table(b"Title\na,b\n" + b"1,1\n" * 10)) == 10
    with pytest.raises(InputError, match="rows than the limit"):
        read_table(b"1,1\n" * 11)
