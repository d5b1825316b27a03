"""From a file's bytes to a Dataset, and back. Every failure is an InputError.

>>> table = read_table(b"width,height,kind\\n1,2,cat\\n3,1,dog\\n")
>>> select(table).dataset.positive
'dog'
"""

from pla_lab.data.dataset import REST
from pla_lab.data.tables.classes import class_counts
from pla_lab.data.tables.features import number_columns
from pla_lab.data.tables.limits import MAX_BYTES, MAX_CELLS, MAX_COLUMNS, MAX_ROWS
from pla_lab.data.tables.matching import select_like, unlabelled_rows
from pla_lab.data.tables.options import SEPARATORS, ColumnChoices, ReadOptions
from pla_lab.data.tables.plain import plain_table
from pla_lab.data.tables.reading import read_table, sheet_names
from pla_lab.data.tables.selection import Selection, select
from pla_lab.data.tables.table import Table
from pla_lab.data.tables.writing import columns_csv, dataset_csv, rows_csv

__all__ = [
    "MAX_BYTES",
    "MAX_CELLS",
    "MAX_COLUMNS",
    "MAX_ROWS",
    "REST",
    "SEPARATORS",
    "ColumnChoices",
    "ReadOptions",
    "Selection",
    "Table",
    "class_counts",
    "columns_csv",
    "dataset_csv",
    "number_columns",
    "plain_table",
    "read_table",
    "rows_csv",
    "select",
    "select_like",
    "sheet_names",
    "unlabelled_rows",
]
