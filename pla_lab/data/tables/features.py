"""Which columns are no features unless they are chosen, and why."""

from collections.abc import Callable

import numpy as np

from pla_core.messages import Message
from pla_lab.data.tables.cells import IDENTIFIER_WORDS, clip, name_words, words
from pla_lab.data.tables.table import Column, Table

# These also name measurements ("index", "number"), so the values must look like a count as well.
COUNTER_WORDS = words(
    "# № i no nr num number index idx row line obs observation sample case record serial sn sno "
    "item instance entry patient subject participant student example point 样本 样例 索引"
)
DATE_WORDS = words("date datetime timestamp 日期")
WORDS_IN_ID = ("paid", "bid", "acid", "fluid", "liquid", "solid")
EARLIEST_DATE = 20_000  # Excel's day counts, 20240131 and Unix times all lie above this
FEW_ROWS = 10  # without a name to go by, a shorter run of 1, 2, 3 is as likely a coordinate
FEWEST_FOR_A_PATTERN = 8  # in fewer rows, columns of 0 and 1 agree by chance


def why_left_out(table: Table, name: str) -> Message | None:
    if name not in table.columns:  # a sparse file's features
        return None
    column, parts = table.feature(name), set(name_words(name))
    numbers, worded = np.count_nonzero(column.has_number), np.count_nonzero(column.has_word)
    word = clip(column.cell(int(column.has_word.argmax()))) if worded else ""
    if not column.is_numeric:
        return Message("It holds text, such as {text}.", text=word) if worded else Message("It is empty.")
    if table.declared.positive:  # our own download holds nothing but features
        return None
    if worded > len(table) / 5 and np.count_nonzero(column.text_counts) > 5:
        return Message("It mixes numbers with text, such as {text}.", text=word)
    if 2 * numbers < len(table) - len(table.misshapen):
        return Message("Most of its cells are empty.")
    # "sales_to_date" is an amount.
    if parts & DATE_WORDS and "to" not in parts and np.nanmin(column.numbers) >= EARLIEST_DATE:
        return Message("It holds dates.")
    return _why_identifier(table, name)


def names_rows(table: Table, name: str) -> bool:
    """Identifiers, free text and sparse remarks."""
    column = table.columns[name]
    if column.is_numeric:
        return _why_identifier(table, name) is not None
    filled = column.text_counts.sum()
    return bool(2 * filled < len(table) or np.count_nonzero(column.text_counts) > max(6, 0.8 * filled))


def _why_identifier(table: Table, name: str) -> Message | None:
    """As a feature, one would make sorted classes look separable. Counting upwards alone is never enough."""
    column = table.columns[name]
    if not (table.options.header or name in (table.names[0], *table.row_names)):
        return None
    if not column.is_numeric or not column.is_whole:
        return None
    parts, first = name_words(name) or [""], name == table.names[0]
    last_word, roomy = parts[-1], len(table) >= FEW_ROWS and len(table.names) >= 4
    unnamed = first and roomy and not table.options.header
    ends_in_id = last_word.endswith("id") and not last_word.endswith(WORDS_IN_ID)
    identifier, counter = Message("Its name marks it as an identifier."), Message("It numbers the rows.")
    # What the name or the place must say, what the values must then show, and the reason to give.
    rules: list[tuple[bool, Callable[[Column], bool], Message]] = [
        (name in table.row_names, bool, counter),
        (last_word in IDENTIFIER_WORDS or parts[0] == "id", bool, identifier),
        (last_word.endswith(("编号", "序号", "学号", "工号")), bool, identifier),
        (parts == ["unnamed"] or name in ("...1", "level_0"), bool, counter),  # pandas' and R's saved index
        (name == "X" and name in table.names[:2] and roomy and not table.find("Y"), counts_up, counter),
        (last_word in COUNTER_WORDS and (len(parts) == 1 or first), counts_up, counter),
        (ends_in_id or "code" in parts, lambda column: counts_up(column) or is_serial(column), identifier),
        (set(parts) <= COUNTER_WORDS and first, _never_repeats, counter),
        (unnamed, _counts_from_the_start, Message("It stands first, has no name and counts the rows.")),
        (
            unnamed,
            is_serial,
            Message("It stands first, has no name and holds long numbers that hardly repeat."),
        ),
    ]
    return next((why for suspect, confirms, why in rules if suspect and confirms(column)), None)


def counts_up(column: Column) -> bool:
    """Whether the values rise in every row, and nearly always by one."""
    if not column.is_whole or (np.diff(column.numbers[:100]) <= 0).any():
        return False
    steps = np.diff(column.numbers[column.has_number])
    return bool(len(steps) and (steps > 0).all() and (steps == 1).mean() >= 0.8)


def _counts_from_the_start(column: Column) -> bool:
    return counts_up(column) and np.nanmin(column.numbers) in (0, 1)


def is_serial(column: Column) -> bool:
    """Long, nearly all different, and not rounded as prices are."""
    values = column.numbers[column.has_number]
    long = np.median(values) >= 100_000 and (values % 10 == 0).mean() < 0.4
    return bool(long and len(np.unique(values)) >= 0.8 * len(values))


def _never_repeats(column: Column) -> bool:
    values = column.numbers[column.has_number]
    return FEW_ROWS <= len(values) == len(np.unique(values))


def one_hot_partners(table: Table, label: str) -> list[str]:
    """The columns at either end that, with the label, have one 1 in each row. They give it away."""
    if len(table) < FEWEST_FOR_A_PATTERN or table.entries:
        return []
    for names in (table.names[:0:-1], table.names[:-1]):
        covered, group = np.zeros(len(table), bool), list[str]()
        for name in names:
            numbers = table.feature(name).numbers
            values = set(np.nan_to_num(numbers[:1000]).tolist())
            if not {1} <= values <= {-1, 0, 1} or (numbers[covered] == 1).any():
                break
            covered, group = covered | (numbers == 1), [*group, name]
        if label in group and covered.mean() >= 0.95:
            return [name for name in group if name != label]
    return []
