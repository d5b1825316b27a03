"""Which column is the label, and which are no features unless they are chosen. Each is a list of rules."""

from collections import Counter
from collections.abc import Callable, Collection
from dataclasses import dataclass, replace
from itertools import takewhile

import numpy as np

from pla_core.messages import InputError, Message
from pla_lab.data.tables.cells import LABEL_WORDS, clip, listing, name_words, words
from pla_lab.data.tables.classes import find_classes
from pla_lab.data.tables.table import Column, Table

HINT_WORDS = words(
    "result response output category variety type kind status churn quality group decision "
    "admit admitted purchased 结果 类型 种类 品种"
)
IDENTIFIER_WORDS = words("id uid uuid rowid rownames rownumber 编号 序号 学号 行号 編號 序號 工号 番号")
# These also name measurements ("index", "number"), so the values must look like a count as well.
COUNTER_WORDS = words(
    "# № i no nr num number index idx row line obs observation sample case record serial sn sno "
    "item instance entry patient subject participant student example point 样本 样例 索引"
)
WORDS_IN_ID = ("paid", "bid", "acid", "fluid", "liquid", "solid")
TOOK_AS_LABEL = Message("Took {name} as the label. If it is not, choose the label column.")
SEX_WORDS, DATE_WORDS = words("sex gender 性别"), words("date datetime timestamp 日期")
EARLIEST_DATE = 20_000  # Excel's day counts, 20240131 and Unix times all lie above this
IMAGE_COLUMNS = 50  # in a wider table, a column of few numbers is likelier a pixel than the label
FEW_ROWS = 10  # without a name to go by, a shorter run of 1, 2, 3 is as likely a coordinate
FEWEST_FOR_A_PATTERN = 8  # in fewer rows, columns of 0 and 1 agree by chance

Names = tuple[str, ...]


@dataclass(frozen=True)
class Candidate:
    """A column whose values could be classes."""

    name: str
    called: str  # "label", "in part" as in class_code, "hint" as in y or result, or ""
    values: str  # "±1", "words", "0/1", "few codes", "codes", "constant", or "" for others
    place: str  # "first", "last" or ""
    classes: int

    @property
    def is_class_like(self) -> bool:
        return self.values in ("±1", "words", "0/1")

    @property
    def is_hinted(self) -> bool:
        """A "y" or a "type" with several whole values may as well be a coordinate or a feature."""
        return bool(self.called and self.is_class_like) or bool(self.is_coded_in_name and self.place)

    @property
    def is_coded_in_name(self) -> bool:
        return self.called == "in part" and self.values == "few codes"

    def has(self, values: str, place: str) -> bool:
        return (self.values, self.place) == (values, place)


LABEL_RULES: dict[str, Callable[[Candidate], object]] = {
    "named as a label": lambda c: c.called == "label",
    "last, with ±1 or a hint in its name": lambda c: c.place == "last" and (c.values == "±1" or c.is_hinted),
    "a hint in its name": lambda c: c.is_hinted,
    "words last, or ±1 first": lambda c: c.has("words", "last") or c.has("±1", "first"),
    "0/1 last, or ±1 anywhere": lambda c: c.has("0/1", "last") or c.values == "±1" or c.is_coded_in_name,
    "words first": lambda c: c.has("words", "first"),
    "a few codes last, or 0/1 first": lambda c: c.has("few codes", "last") or c.has("0/1", "first"),
    "words anywhere": lambda c: c.values == "words",
    "codes last, or 0/1 anywhere": lambda c: c.has("codes", "last") or c.values == "0/1",
    "other codes": lambda c: "codes" in c.values and (c.place or c.classes == 2 or c.called),
    "one class, last": lambda c: c.has("constant", "last"),
}


class AmbiguousLabelError(InputError):
    """Several columns could be the label. `candidates` has the likeliest first."""

    candidates: tuple[str, ...] = ()


def propose_label(table: Table, features: Collection[str]) -> tuple[str, list[Message]]:
    if table.declared.label is not None:
        return table.declared.label, []
    ranked = [candidate for candidate in label_candidates(table) if candidate.name not in features]
    if not (ranked and (ranked[0].called == "label" or ranked[0].is_hinted)) and _is_transposed(table):
        raise InputError(
            "The table looks transposed, with a column for each point and the classes in a row. "
            "Give each point a row, or choose the label column."
        )
    if not ranked:
        raise InputError(
            "No column of the table looks like a label, with a few values that repeat. Choose the label column."
        )
    best, *others = ranked
    if equals := [name for name in _toss_up(table, best, others) if name not in (*features, best.name)]:
        candidates = tuple(dict.fromkeys([best.name, *equals]))
        error = AmbiguousLabelError(
            "The label could be any of these columns: {names}. Choose the label column.",
            names=listing(candidates),
        )
        error.candidates = candidates
        raise error
    return best.name, _doubts(best, [other.name for other in others if other.is_class_like])


def _doubts(best: Candidate, rivals: list[str]) -> list[Message]:
    if best.called == "label" or best.has("±1", "last"):
        return []
    if rivals:
        note = Message("Took {name} as the label. If it is another ({others}), choose the label column.")
        return [note.filled(name=clip(best.name), others=listing(rivals))]
    is_usual = best.values == "±1" or (best.place and best.is_class_like) or best.has("few codes", "last")
    return [] if is_usual or best.is_hinted else [TOOK_AS_LABEL.filled(name=clip(best.name))]


def label_candidates(table: Table) -> list[Candidate]:
    """By the first rule that each meets. Within a rule the ends go first, and then the rest from the right."""
    found = _candidates(table)[::-1]
    found.sort(key=lambda each: (each.place != "last", each.called == "label" and each.classes != 2))
    # Where inputs are ±1 too, as in a logic gate, that says no more than words do.
    if sum(each.values == "±1" for each in found) > 1:
        found = [replace(each, values="words") if each.values == "±1" else each for each in found]
    return list(dict.fromkeys(each for rule in LABEL_RULES.values() for each in found if rule(each)))


def _candidates(table: Table) -> list[Candidate]:
    """Identifiers, remarks and dummy columns do not count when a label stands first or last."""
    filled = (name for name, column in table.columns.items() if not column.is_empty)
    names = [name for name in filled if _called(name) or not names_rows(table, name)]
    dummies, wide = _dummies(table, names), len(names) > IMAGE_COLUMNS
    ends = names[: len(names) - len(dummies)] or names
    places = {ends[0]: "first", ends[-1]: "last"} if ends else {}
    if len(ends) > 2 and len(table.columns[ends[-1]].texts) == 1 and not table.columns[ends[-1]].is_numeric:
        places[ends[-2]] = "last"  # behind it stands one remark, the same in each row
    coordinate = names[-2] if [name.casefold() for name in names[-3:-1]] == ["x", "y"] else None
    found = []
    for name in names:
        column, place = table.columns[name], places.get(name, "")
        called = "" if name == coordinate else _called(name)
        if name in dummies:
            found.append(Candidate(name, "", "0/1", "", 2))
        elif called or place or not (wide and column.is_numeric):
            found += _candidate(name, column, called, place, wide)
    return found


def _called(name: str) -> str:
    parts = name_words(name) or [""]
    if LABEL_WORDS.intersection(parts) or name.endswith(("类别", "标签")):
        return "label" if set(parts) <= LABEL_WORDS else "in part"
    return "hint" if name.casefold() == "y" or parts[-1] in HINT_WORDS or name.startswith("是否") else ""


def _dummies(table: Table, names: list[str]) -> list[str]:
    """pandas.get_dummies puts True/False columns such as "city_Paris" behind the label."""

    def is_dummy(name: str) -> bool:
        named_so = "_" in name and not name.casefold().startswith(("is_", "has_"))
        return named_so and not _called(name) and table.columns[name].truths is not None

    dummies = list(takewhile(is_dummy, reversed(names)))
    # Alone, "heart_disease" is likelier the label and "sex_male" is not.
    return dummies if len(dummies) != 1 or SEX_WORDS.intersection(name_words(dummies[0])) else []


def _candidate(name: str, column: Column, called: str, place: str, wide: bool) -> list[Candidate]:
    is_measured = column.is_numeric and called != "label" and not column.is_whole
    classes = None if is_measured or len(np.unique(column.numbers[:1000])) > 100 else find_classes(column)
    if not classes or not classes.names:
        return []
    names, count, rows = classes.names, len(classes.names), int((classes.of_row >= 0).sum())
    repeats, values = count <= max(2, rows / 2), ""
    if called == "label" and not repeats and (count > 10 or not column.is_whole):
        return []
    # In a long table, a column of ones is likelier a constant for the bias, or the corner of an image.
    if names in (["-1"], ["1"]) and rows <= FEW_ROWS and place == "last" and not wide:
        values = "few codes"
    elif count == 1:
        values = "constant" if names[0] in ("-1", "0", "1") or not column.is_numeric else ""
    elif not column.is_numeric:
        if (repeats or count == 3) and count <= 100:  # a word for each row may be naming the rows
            values = "words" if count < rows else "few codes"
    elif names in (["-1", "1"], ["0", "1"], ["1", "2"]):
        values = "±1" if names[0] == "-1" else "0/1"
    elif count <= min(30, rows if wide and place == "first" else rows / 2):
        values = "few codes" if count <= 10 else "codes"
    return [Candidate(name, called, values, place, count)]


def _toss_up(table: Table, best: Candidate, others: list[Candidate]) -> list[str]:
    """The columns that are as likely the label as the best one."""
    inputs, stems = len(table.names) - 1, {name: name.rstrip("0123456789") for name in table.names}
    uses = Counter(stems.values())
    numbered = {name for name in stems if uses[stems[name]] > 1 and table.options.header}  # x1, x2, …
    pairs = [other.name for other in others if other.classes == 2]
    ends = [other for other in others if other.place and other.classes > 1]

    odd_ones = [name for name in pairs if name not in numbered]
    if best.name in numbered and not best.called and len(odd_ones) == 1 and len(numbered) >= inputs - 1:
        return odd_ones  # the d of d, x1, x2
    is_binary = all(max(len(np.unique(c.numbers[:1000])), len(c.texts)) <= 2 for c in table.columns.values())
    if is_binary and best.place == "last" and (inputs <= 6 or 2 * len(table) >= 2**inputs):
        return []  # a truth table
    if partners := one_hot_partners(table, best.name):
        return partners + [end.name for end in ends]
    outputs = [name for name in pairs if stems[name] == stems[best.name]]
    if best.name in numbered and len(outputs) + 1 == uses[stems[best.name]] < inputs:
        return outputs  # the d1 of x1, x2, d1, d2
    if best.called or best.values == "±1" or (best.values == "words" and best.place != "last"):
        return []
    if not best.place:  # nothing speaks for one column in the middle over another
        return [other.name for other in others if replace(other, name=best.name) == best or other in ends]
    return [end.name for end in ends[:1] if _rivals_from_the_other_end(table, best, end, numbered)]


def _rivals_from_the_other_end(table: Table, best: Candidate, end: Candidate, numbered: set[str]) -> bool:
    own, other = table.columns[best.name], table.columns[end.name]
    if len(table.names) > IMAGE_COLUMNS and best.place == "last" and np.mean(own.numbers == 0) > 0.8:
        return True  # it may be an image's last pixel
    if end.classes != 2 or len(table) < FEWEST_FOR_A_PATTERN:
        return False
    if not any(column.is_numeric for column in table.columns.values()):
        # A textbook's table of words has a header, and ends with the class.
        return not table.options.header and best.classes != 3
    speaks_for_the_best = (
        best.classes != 2,
        best.values == "words" != end.values,
        end.name in numbered and best.name not in numbered,
        _changes(own) == 1 < _changes(other),  # the file is sorted by it
        SEX_WORDS.intersection(name_words(end.name)),
    )
    return not any(speaks_for_the_best)


def _changes(column: Column) -> int:
    return int(np.count_nonzero(np.diff(np.where(column.has_number, column.numbers, column.codes))))


def _is_transposed(table: Table) -> bool:
    """Wider than long, with a first or last row of two or three whole values, and the others varied."""
    first = table.column(table.names[0])
    initials = "".join(text.rstrip("_0123456789").casefold() for text in first.texts[:100])
    if len(table) > 1 and initials == "x" * (len(table) - 1) + "y":
        return True  # the rows are named x1, x2, … and y
    if table.sparse is not None or not 1 < len(table) < len(table.names) - 2:
        return False
    if table.notes and (first.text_counts == 1).sum() == len(table):
        return True  # each row has a name, and the row of class names was skipped
    X = table.matrix(table.names[1:], np.arange(len(table)))
    counts = [len(np.unique(row)) for row in X]
    varied = sorted(counts)[1] > max(min(counts), min(X.shape[1] / 2, 10))
    return varied and any(counts[end] in (2, 3) and (X[end] % 1 == 0).all() for end in (0, -1))


def one_hot_partners(table: Table, label: str) -> list[str]:
    """The columns at either end that, with the label, have one 1 in each row. They give it away."""
    if len(table) < FEWEST_FOR_A_PATTERN or table.sparse is not None or table.declared.positive:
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


def propose_features(table: Table, label: str, one_hot: Names) -> tuple[Names, Names]:
    """The columns of numbers, or without any, the categories. And which of them are one-hot."""

    def is_category(name: str) -> bool:
        is_text = name in table.columns and not table.feature(name).is_numeric
        return is_text and not names_rows(table, name) and 1 < len(table.columns[name].texts) < len(table)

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
    if parts & DATE_WORDS and "to" not in parts and np.nanmin(column.numbers) >= EARLIEST_DATE:
        return Message("It holds dates.")  # but "sales_to_date" is an amount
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
    column, is_first = table.columns[name], name == table.names[0]
    if not (table.options.header or is_first or name in table.row_names) or not column.is_whole:
        return None
    parts, is_roomy = name_words(name) or [""], len(table) >= FEW_ROWS and len(table.names) >= 4
    identifier, counter = Message("Its name marks it as an identifier."), Message("It numbers the rows.")
    word = parts[-1]
    if name in (*table.row_names, "...1", "level_0") or parts == ["unnamed"]:  # R's and pandas' saved index
        return counter
    if parts[0] == "id" or word in IDENTIFIER_WORDS or word.endswith(("编号", "序号", "学号", "工号")):
        return identifier
    is_from_r = name == "X" and name in table.names[:2] and is_roomy and not table.find("Y")
    if (is_from_r or (word in COUNTER_WORDS and (len(parts) == 1 or is_first))) and counts_up(column):
        return counter
    may_identify = "code" in parts or (word.endswith("id") and not word.endswith(WORDS_IN_ID))
    if may_identify and (counts_up(column) or is_serial(column)):
        return identifier
    if is_first and set(parts) <= COUNTER_WORDS and FEW_ROWS <= len(table) == len(np.unique(column.numbers)):
        return counter
    if is_first and is_roomy and not table.options.header:
        if counts_up(column) and np.nanmin(column.numbers) in (0, 1):
            return Message("It stands first, has no name and counts the rows.")
        if is_serial(column):
            return Message("It stands first, has no name and holds long numbers that hardly repeat.")
    return None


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
    return bool(long and len(np.unique(values)) >= 0.8 * len(values))
