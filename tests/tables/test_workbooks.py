"""Excel workbooks."""

import datetime
import io
import zipfile

import openpyxl
import pytest

from pla_core.messages import InputError
from pla_lab.data.tables import ReadOptions, read_table, select, sheet_names, workbook_size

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
    assert selection.lines.tolist() == [6, 7, 8, 9]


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


@pytest.mark.parametrize(
    "rows",
    [
        '<row><c r="A1"><v>1</v></c></row><row><c s="0" r="XFD900000"><v>1</v></c></row>',
        "<row>" + "<c><v>1</v></c>" * 16_000 + '</row><row r="900000"><c><v>1</v></c></row>',
    ],
    ids=["placed", "unplaced"],
)
def test_far_apart_cells_are_refused_before_the_sheet_is_built(rows):
    with pytest.raises(InputError, match="limit"):
        workbook_size.check_archive(with_rows(rows))


def test_a_far_cell_that_is_only_formatted_is_harmless():
    rows = '<row><c r="A1"><v>1</v></c><c r="B1"><v>2</v></c></row><row><c r="XFD900000" s="0"/></row>'
    assert len(read_table(with_rows(rows))) == 1


def test_a_workbook_that_unpacks_too_far(monkeypatch):
    monkeypatch.setattr(workbook_size, "MAX_UNPACKED_BYTES", 2**20)
    with pytest.raises(InputError, match="unpacks"):
        read_table(with_rows(" " * 2**21))
    copies = with_rows("<row>" + '<c t="s"><v>0</v></c>' * 1000 + "</row>")
    with pytest.raises(InputError, match="unpacks"):
        read_table(with_parts(copies, {"xl/sharedStrings.xml": f"<sst><si><t>{'z' * 30_000}</t></si></sst>"}))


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
    monkeypatch.setattr(workbook_size, "MAX_UNPACKED_BYTES", 2**20)
    for content in (b"", b"1,2,1\n", workbook(data=ROWS)[:900], with_rows(" " * 2**21)):
        assert sheet_names(content) == ()
