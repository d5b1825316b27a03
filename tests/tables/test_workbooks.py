"""Excel workbooks."""

import datetime
import io
import sys
import zipfile

import openpyxl
import pytest

from pla_core.messages import InputError
from pla_lab.data.tables import ReadOptions, formats, read_table, select, sheet_names

ROWS = [["宽", "高", "好"], [0.1 + 0.7, 2, True], [1.234, 4, False], [5, 6.5, True], [7, 8, False]]
X = [row[:2] for row in ROWS[1:]]
SHEET = "xl/worksheets/sheet1.xml"


def workbook(corner=(1, 1), **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row, values in enumerate(rows, corner[0]):
            for column, value in enumerate(values, corner[1]):
                sheet.cell(row, column, value)
    out = io.BytesIO()
    book.save(out)
    return out.getvalue()


def with_parts(content, changes):
    out = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(content)) as old, zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as new:
        for name, part in ({name: old.read(name) for name in old.namelist()} | changes).items():
            new.writestr(name, part)
    return out.getvalue()


def with_rows(rows):
    return with_parts(workbook(data=ROWS), {SHEET: f"<worksheet><sheetData>{rows}</sheetData></worksheet>"})


@pytest.mark.parametrize("decimal", [None, ","])
def test_a_table_away_from_the_corner_keeps_its_row_numbers(decimal):
    selection = select(read_table(workbook((4, 3), data=[["Title"], *ROWS]), ReadOptions(decimal=decimal)))
    assert selection.dataset.X.tolist() == X
    assert selection.dataset.y.tolist() == [1, -1, 1, -1]
    assert selection.dataset.ids.tolist() == [6, 7, 8, 9]


def test_the_sheet_with_data_is_found_and_another_can_be_chosen():
    content = workbook(blank=[], cover=[["Year", 2024], ["Rows", 4]], data=ROWS, more=ROWS[:3])
    table = read_table(content)
    assert (table.options.sheet, table.sheets) == ("data", ("blank", "cover", "data", "more"))
    assert len(read_table(content, ReadOptions(sheet="More"))) == 2
    with pytest.raises(InputError, match="no sheet nope"):
        read_table(content, ReadOptions(sheet="nope"))


def test_dates_errors_and_numbers_typed_as_text():
    day = datetime.date(2024, 1, 31)
    rows = [["day", "a", "label"], [day, "1.5", 1], [day, "#DIV/0!", 1], [day, 2.5, -1]]
    selection = select(read_table(workbook(data=rows)))
    assert (selection.dataset.X.tolist(), selection.dropped) == ([[1.5], [2.5]], 1)


def test_a_csv_pasted_into_one_column():
    rows = [[",".join(map(str, row))] for row in ROWS]
    assert select(read_table(workbook(data=rows))).dataset.X.tolist() == X


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the cap")
@pytest.mark.parametrize(
    "cell",
    ['<c r="XFD900000">', '<c r="B1" r="CV500000">', '<c r="CV500000" r="B1">'],
    ids=["far", "two places", "two places, reversed"],
)
def test_a_far_cell_costs_little_memory(cell):
    content = with_rows(f'<row><c r="A1"><v>1</v></c></row><row>{cell}<v>1</v></c></row>')
    try:
        assert len(read_table(content).names) == 2
    except InputError as error:
        assert "stray cell" in str(error)


def test_a_far_cell_that_is_only_formatted_is_harmless():
    rows = '<row><c r="A1"><v>1</v></c><c r="B1"><v>2</v></c></row><row><c r="XFD900000" s="0"/></row>'
    assert len(read_table(with_rows(rows))) == 1


def test_a_workbook_that_unpacks_too_far(monkeypatch):
    monkeypatch.setattr(formats, "MAX_UNPACKED_BYTES", 2**20)
    with pytest.raises(InputError, match="unpacks"):
        read_table(with_rows(" " * 2**21))


def test_a_class_that_is_merged_downwards_holds_for_each_row():
    book = openpyxl.load_workbook(
        io.BytesIO(
            workbook(
                (2, 2), data=[["Title"], ["class", "a"], ["u", 1.5], [None, 2.5], ["v", 3.5], [None, 4.5]]
            )
        )
    )
    for cells in ("B2:C2", "B4:B5", "B6:B7"):
        book.active.merge_cells(cells)
    book.save(out := io.BytesIO())
    assert select(read_table(out.getvalue())).dataset.y.tolist() == [-1, -1, 1, 1]


def test_an_impossible_date_is_no_crash(capfd):
    rows = [[datetime.date(2024, 1, 31), 1.5, 1]]
    content = workbook(data=rows)
    sheet = zipfile.ZipFile(io.BytesIO(content)).read(SHEET).replace(b"45322", b"-1e20")
    with pytest.raises(InputError, match="damaged"):
        read_table(with_parts(content, {SHEET: sheet}))
    assert capfd.readouterr().err == ""


@pytest.mark.parametrize(
    ("sheets", "role", "taken", "read", "note"),
    [
        (["Train", "Test"], "train", None, "Train", "Read the sheet Train"),
        (["Train", "Extra", "Test"], "test", None, "Test", "Read the sheet Test"),
        (["训练集", "测试集", "预测"], "predict", "训练集", "预测", "Read the sheet 预测"),
        (["one", "two"], "test", "one", "two", "Read the sheet two"),
        (["one"], "test", "one", "one", "is trained on"),
    ],
)
def test_each_role_has_its_sheet(sheets, role, taken, read, note):
    table = read_table(workbook(**dict.fromkeys(sheets, ROWS)), role=role, taken=taken)
    assert table.options.sheet == read
    assert note in str(table.notes[0])


def test_an_opendocument_spreadsheet():
    def cell(value):
        if isinstance(value, str):
            return f'<table:table-cell office:value-type="string"><text:p>{value}</text:p></table:table-cell>'
        return f'<table:table-cell office:value-type="float" office:value="{float(value)}"/>'

    rows = "".join(f"<table:table-row>{''.join(map(cell, row))}</table:table-row>" for row in ROWS)
    with zipfile.ZipFile(out := io.BytesIO(), "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        archive.writestr(
            "content.xml", f'<office:body><table:table table:name="d">{rows}</table:table></office:body>'
        )
    assert select(read_table(out.getvalue())).dataset.X.tolist() == X


@pytest.mark.parametrize(
    "content", [workbook(data=ROWS)[:900], with_rows("<row><c r='A1'><v>")], ids=["cut", "bad"]
)
def test_a_damaged_workbook(content):
    with pytest.raises(InputError, match="damaged"):
        read_table(content)


def test_sheets_are_named_even_if_none_can_be_read():
    content = workbook(cover=[["Notes"]], blank=[])
    with pytest.raises(InputError):
        read_table(content)
    assert sheet_names(content) == ("cover", "blank")


def test_no_sheets_are_named_in_other_files(monkeypatch):
    monkeypatch.setattr(formats, "MAX_UNPACKED_BYTES", 2**20)
    for content in (b"", b"1,2,1\n", workbook(data=ROWS)[:900], with_rows(" " * 2**21)):
        assert sheet_names(content) == ()
