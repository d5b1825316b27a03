"""From a file's bytes to a Dataset, and back. Every failure is an InputError.

>>> table = read_table(b"width,height,kind\\n1,2,cat\\n3,1,dog\\n")
>>> select(table).dataset.positive
'dog'

`formats` makes a Table of a file, with `text/` for text, and `joining` makes one of several. `selection` makes
a Dataset of a Table, with `labels`, `features` and `classes` for whatever the user did not choose.

Only `read_table` needs more than numpy, and it imports its parsers when it is called.
"""

from pla_lab.data.dataset import REST as REST
from pla_lab.data.tables.classes import class_counts as class_counts
from pla_lab.data.tables.formats import read_table as read_table
from pla_lab.data.tables.formats import sheet_names as sheet_names
from pla_lab.data.tables.joining import join_labels as join_labels
from pla_lab.data.tables.joining import join_tables as join_tables
from pla_lab.data.tables.labels import AmbiguousLabelError as AmbiguousLabelError
from pla_lab.data.tables.matching import select_like as select_like
from pla_lab.data.tables.matching import unlabelled_rows as unlabelled_rows
from pla_lab.data.tables.selection import Selection as Selection
from pla_lab.data.tables.selection import select as select
from pla_lab.data.tables.table import MAX_BYTES as MAX_BYTES
from pla_lab.data.tables.table import MAX_CELLS as MAX_CELLS
from pla_lab.data.tables.table import SEPARATORS as SEPARATORS
from pla_lab.data.tables.table import ColumnChoices as ColumnChoices
from pla_lab.data.tables.table import ReadOptions as ReadOptions
from pla_lab.data.tables.table import Table as Table
from pla_lab.data.tables.table import plain_table as plain_table
from pla_lab.data.tables.writing import columns_csv as columns_csv
from pla_lab.data.tables.writing import dataset_csv as dataset_csv
from pla_lab.data.tables.writing import rows_csv as rows_csv
