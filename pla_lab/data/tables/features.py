"""Which columns are features unless the user chooses, and why the others are not."""

import numpy as np

from pla_core.messages import InputError, Message
from pla_lab.data.tables.cells import clip, name_words, word_set
from pla_lab.data.tables.table import Column, Table

IDENTIFIER_WORDS = word_set("id uid uuid rowid rownames rownumber 编号 序号 学号 行号 編號 序號 工号 番号")
# These also name measurements ("index", "number"), so the values must look like a count as well.
COUNTER_WORDS = word_set(
    "# № i no nr num number index idx row line obs observation sample case record serial sn sno "
    "item instance entry patient subject participant student example point lp 样本 样例 索引 样本号 样本点 数据点 次序"
)
WORDS_THAT_END_IN_ID = ("paid", "bid", "acid", "fluid", "liquid", "solid")
DATE_WORDS = word_set("date datetime timestamp 日期")
EARLIEST_DATE = 20_000  # Excel's day counts, 20240131 and Unix times all lie above this
FEW_ROWS = 10  # without a name to go by, a shorter run of 1, 2, 3 is as likely a coordinate
FEWEST_FOR_A_PATTERN = 8  # in fewer rows, columns of 0 and 1 agree by chance

Names = tuple[str, ...]


def propose_features(table: Table, label: str, one_hot: Names) -> tuple[Names, Names]:
    """The columns of numbers, or without any, the categories. And which of them are one-hot."""

    def is_category(name: str) -> bool:
        is_text = table.holds_text(name) and not identifies_rows(table, name)
        return is_text and 1 < len(table.columns[name].texts) < len(table)

    excluded = {label, *one_hot_partners(table, label)}
    others = [name for name in table.names if name not in excluded]
    columns = tuple(name for name in others if name in one_hot or why_left_out(table, name) is None)
    # Among categories, a column such as doors (2, 3, 4, "5more") is one too.
    are_mixed = all(name in table.columns and table.feature(name).has_word.mean() >= 0.2 for name in columns)
    if are_mixed and any(map(is_category, others)):
        columns = one_hot = tuple(name for name in others if name in columns or is_category(name))
    if not columns:
        raise InputError(
            "Beside the label {name}, the table has no column of numbers or categories to be a feature. "
            "Choose the features.",
            name=clip(label),
        )
    return columns, one_hot


def why_left_out(table: Table, name: str) -> Message | None:
    if name not in table.columns:  # a sparse file's features
        return None
    column = table.feature(name)
    numbers, worded = np.count_nonzero(column.has_number), np.count_nonzero(column.has_word)
    word = clip(column.cell(int(column.has_word.argmax()))) if worded else ""
    if not column.is_numeric:
        return Message("It holds text, such as {text}.", text=word) if worded else Message("It is empty.")
    if table.is_own_download:  # which holds nothing but features
        return None
    if worded > len(table) / 5 and np.count_nonzero(column.text_counts) > 5:
        return Message("It mixes numbers with text, such as {text}.", text=word)
    if 2 * numbers < len(table) - len(table.misshapen):
        return Message("Most of its cells are empty.")
    words = set(name_words(name))
    if words & DATE_WORDS and "to" not in words and np.nanmin(column.numbers) >= EARLIEST_DATE:
        return Message("It holds dates.")  # but "sales_to_date" is an amount
    return _why_identifier(table, name)


def identifies_rows(table: Table, name: str) -> bool:
    """Whether it holds identifiers, free text or occasional remarks."""
    column = table.columns[name]
    if column.is_numeric:
        return _why_identifier(table, name) is not None
    filled = column.text_counts.sum()
    return bool(2 * filled < len(table) or np.count_nonzero(column.text_counts) > max(6, 0.8 * filled))


def one_hot_partners(table: Table, label: str) -> list[str]:
    """The columns at either end that, with the label, have one 1 in each row. They give it away."""
    if len(table) < FEWEST_FOR_A_PATTERN or table.sparse is not None or table.is_own_download:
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


def counts_up(column: Column) -> bool:
    """Whether the values rise in every row, and nearly always by one."""
    if not column.is_whole or (np.diff(column.numbers[:100]) <= 0).any():
        return False
    steps = np.diff(column.numbers[column.has_number])
    return bool(len(steps) and (steps > 0).all() and (steps == 1).mean() >= 0.8)


def is_serial(column: Column) -> bool:
    """Long, nearly all different, and not rounded as prices are."""
    values = column.numbers[column.has_number]
    long = np.median(values) >= 100_000 and (values % 10 == 0).mean() < 0.4
    return bool(long and len(column.distinct) >= 0.8 * len(values))


def _why_identifier(table: Table, name: str) -> Message | None:
    """As a feature, one would make sorted classes look separable. Counting upwards alone is never enough."""
    column, is_first = table.columns[name], name == table.names[0]
    has_room = len(table) >= FEW_ROWS and len(table.names) >= 4  # for a counter beside two features
    if not (table.options.header or is_first or name in table.row_names) or not column.is_whole:
        return None
    words = name_words(name) or [""]
    last = words[-1]

    is_saved_index = name in (*table.row_names, "...1", "level_0") or words == ["unnamed"]  # by R or pandas
    is_rs_x = name == "X" and name in table.names[:2] and has_room and not table.find("Y")
    may_count = is_rs_x or (last in COUNTER_WORDS and (len(words) == 1 or is_first))
    is_leading = name in table.names[: 1 + len(table.row_names)]  # reset_index() and then to_csv() write two
    may_be_shuffled = is_leading and set(words) <= COUNTER_WORDS and len(table) >= FEW_ROWS
    identifies = (
        words[0] == "id" or last in IDENTIFIER_WORDS or last.endswith(("编号", "序号", "学号", "工号"))
    )
    may_identify = "code" in words or (last.endswith("id") and not last.endswith(WORDS_THAT_END_IN_ID))
    is_unnamed = is_first and has_room and not table.options.header

    if (
        is_saved_index
        or (may_count and counts_up(column))
        or (may_be_shuffled and len(column.distinct) == len(table))
    ):
        return Message("It numbers the rows.")
    if identifies or (may_identify and (counts_up(column) or is_serial(column))):
        return Message("Its name marks it as an identifier.")
    if is_unnamed and counts_up(column) and column.distinct[0] in (0, 1):
        return Message("It stands first, has no name and counts the rows.")
    if is_unnamed and is_serial(column):
        return Message("It stands first, has no name and holds long numbers that hardly repeat.")
    return None
