"""Which column is the label, and which are no features. Each is a list of named rules, tried in order."""

from collections import Counter
from collections.abc import Callable, Collection
from dataclasses import dataclass, replace
from itertools import takewhile

import numpy as np

from pla_core.messages import InputError, Message
from pla_lab.data.tables.cells import IDENTIFIER_WORDS, LABEL_WORDS, clip, listing, name_words, words
from pla_lab.data.tables.classes import find_classes
from pla_lab.data.tables.table import Column, Table

LIKELY_LABEL_WORDS = words(
    "result response output category variety type kind status churn quality group decision "
    "admit admitted purchased 结果 类型 种类 品种"
)
# These also name measurements ("index", "number"), so the values must look like a count as well.
COUNTER_WORDS = words(
    "# № i no nr num number index idx row line obs observation sample case record serial sn sno "
    "item instance entry patient subject participant student example point 样本 样例 索引"
)
SEX_WORDS = words("sex gender 性别")
FEW_ROWS = 10  # without a name to go by, a shorter run of 1, 2, 3 is as likely a coordinate
IMAGE_COLUMNS = 50  # in a wider table, a column of few numbers is likelier a pixel than the label


class AmbiguousLabelError(InputError):
    """Several columns could be the label. `candidates` has the likeliest first."""

    candidates: tuple[str, ...] = ()


@dataclass(frozen=True)
class Candidate:
    name: str
    named: str  # as a label: "exactly", "in part", "likely" or ""
    place: str  # "last", "first" or "", not counting identifiers and remarks
    values: str  # "signs", "words", "0/1", "few codes", "many codes", "two numbers", "one class" or ""
    classes: int


LABEL_RULES: dict[str, Callable[[Candidate], bool]] = {
    "named as the label": lambda c: c.named == "exactly" and c.place == "last",
    "named so, with two classes": lambda c: c.named == "exactly" and c.classes == 2,
    "named so, anywhere": lambda c: c.named == "exactly",
    "last, and its name suggests it": lambda c: c.place == "last" and _name_suggests(c),
    "last, with ±1": lambda c: c.place == "last" and c.values == "signs",
    "its name suggests it": lambda c: _name_suggests(c),
    "last, with words": lambda c: c.place == "last" and c.values == "words",
    "first, with ±1": lambda c: c.place == "first" and c.values == "signs",
    "last, with 0/1": lambda c: c.place == "last" and c.values == "0/1",
    "±1": lambda c: c.values == "signs",
    "first, with words": lambda c: c.place == "first" and c.values == "words",
    "last, with a few codes": lambda c: c.place == "last" and c.values in ("few codes", "two numbers"),
    "first, with 0/1": lambda c: c.place == "first" and c.values == "0/1",
    "words": lambda c: c.values == "words",
    "last, with many codes": lambda c: c.place == "last" and c.values == "many codes",
    "0/1": lambda c: c.values == "0/1",
    "first, with codes": lambda c: (
        c.place == "first" and c.values in ("few codes", "many codes", "two numbers")
    ),
    "two numbers": lambda c: c.values == "two numbers" or (bool(c.named) and c.values.endswith("codes")),
    "last, with one class": lambda c: c.place == "last" and c.values == "one class",
}


def _name_suggests(c: Candidate) -> bool:
    # A "y" or a "type" with several whole values may as well be a coordinate or a feature.
    return (bool(c.named) and c.values in ("signs", "words", "0/1")) or (
        c.named == "in part" and c.values == "few codes"
    )


def propose_label(table: Table, features: Collection[str]) -> tuple[str, list[Message]]:
    if table.declared.label is not None:
        return table.declared.label, []
    ranked = [candidate for candidate in label_candidates(table) if candidate.name not in features]
    if not (ranked and ranked[0].named) and _is_transposed(table):
        raise InputError(
            "The table looks transposed, with a column for each point and the classes in a row. "
            "Give each point a row, or choose the label column."
        )
    if not ranked:
        raise InputError(
            "No column of the table looks like a label, with a few values that repeat. Choose the label column."
        )
    best, *others = ranked
    if rivals := [name for name in _toss_up(table, best, others) if name not in (best.name, *features)]:
        candidates = tuple(dict.fromkeys([best.name, *rivals]))
        error = AmbiguousLabelError(
            "The label could be any of these columns: {names}. Choose the label column.",
            names=listing(candidates),
        )
        error.candidates = candidates
        raise error
    rivals = [other.name for other in others if other.values in ("signs", "words", "0/1")]
    if rivals and best.named != "exactly" and (best.place, best.values) != ("last", "signs"):
        note = Message(
            "Took {name} as the label. If it is another ({others}), choose the label column.",
            name=clip(best.name),
            others=listing(rivals),
        )
        return best.name, [note]
    if (
        best.named
        or best.values == "signs"
        or (best.place and best.values in ("words", "0/1"))
        or (best.place, best.values) == ("last", "few codes")
    ):
        return best.name, []
    return best.name, [
        Message("Took {name} as the label. If it is not, choose the label column.", name=clip(best.name))
    ]


def label_candidates(table: Table) -> list[Candidate]:
    """By the first rule that each meets, and then from the right."""
    names = [
        n
        for n, c in table.columns.items()
        if (c.texts or c.has_number.any()) and (_named(n) or not names_rows(table, n))
    ]
    # pandas.get_dummies puts True/False columns such as "city_Paris" behind the label.
    dummies = list(
        takewhile(
            lambda n: (
                "_" in n
                and not (_named(n) or n.casefold().startswith(("is_", "has_")))
                and table.columns[n].truths
            ),
            names[::-1],
        )
    )
    if len(dummies) == 1 and not SEX_WORDS.intersection(name_words(dummies[0])):
        dummies = []  # alone, "heart_disease" is likelier the label and "sex_male" is not
    ends = names[: len(names) - len(dummies)] or names
    places = {ends[0]: "first", ends[-1]: "last"} if ends else {}
    if len(ends) > 2 and len(table.columns[ends[-1]].texts) == 1 and not table.columns[ends[-1]].is_numeric:
        places[ends[-2]] = "last"  # behind it stands one remark, the same in each row
    found = []
    for name in reversed(names):
        coordinate = name.casefold() == "y" and [other.casefold() for other in names[-3:-1]] == ["x", "y"]
        named, place = "" if coordinate else _named(name), places.get(name, "")
        column, wide = table.columns[name], len(names) > IMAGE_COLUMNS
        if not (wide and column.is_numeric and not (named or place)):
            found.append(_describe(name, column, named, place, wide))
    # Where inputs are ±1 too, as in a logic gate, that says no more than words do.
    if sum(each.values == "signs" for each in found) > 1:
        found = [replace(c, values="words") if c.values == "signs" else c for c in found]
    found = [replace(c, values="0/1") if c.name in dummies else c for c in found]
    return list({c.name: c for rule in LABEL_RULES.values() for c in found if rule(c)}.values())


def _named(name: str) -> str:
    parts = name_words(name) or [""]
    if LABEL_WORDS.intersection(parts) or name.endswith(("类别", "标签")):
        return "exactly" if set(parts) <= LABEL_WORDS else "in part"
    return "likely" * (name.casefold() == "y" or parts[-1] in LIKELY_LABEL_WORDS or name.startswith("是否"))


def _describe(name: str, column: Column, named: str, place: str, wide: bool) -> Candidate:
    measured = (column.is_numeric and named != "exactly" and not column.is_whole) or len(
        np.unique(column.numbers[:1000])
    ) > 100
    classes = None if measured else find_classes(column)
    names, rows = (classes.names, int((classes.of_row >= 0).sum())) if classes else ([], 0)
    count, values = len(names), ""
    repeats = 0 < count <= max(2, rows / 2)
    if count == 1 and (not column.is_numeric or names[0] in ("-1", "0", "1")):
        # In a long table it is likelier a constant for the bias, or the corner of an image.
        values = (
            "few codes"
            if names[0] in ("-1", "1") and rows <= FEW_ROWS and place == "last" and not wide
            else "one class"
        )
    elif count > 1 and not column.is_numeric and (repeats or count == 3) and count <= 100:
        values = "words" if count < rows else "two numbers"  # a word for each row may be naming the rows
    elif names in (["-1", "1"], ["0", "1"], ["1", "2"]):
        values = "signs" if names[0] == "-1" else "0/1"
    elif column.is_numeric and 1 < count <= min(30, rows if wide and place == "first" else rows / 2):
        values = "two numbers" if count == 2 else "few codes" if count <= 10 else "many codes"
    plausible = named != "exactly" or repeats or (0 < count <= 10 and column.is_whole)
    return Candidate(name, named * plausible, place, values * plausible, count)


def _toss_up(table: Table, best: Candidate, others: list[Candidate]) -> list[str]:
    """The columns that are as likely the label as the best one."""
    inputs, stems = len(table.names) - 1, {name: name.rstrip("0123456789") for name in table.names}
    uses = Counter(stems.values())
    numbered = {name for name, stem in stems.items() if uses[stem] > 1 and table.options.header}
    pairs = [other for other in others if other.classes == 2]
    odd_one_out = [other.name for other in pairs if other.name not in numbered]
    if best.name in numbered and not best.named and len(odd_one_out) == 1 and inputs - len(numbered) < 2:
        return odd_one_out  # the d of x1, x2, d, x3
    binary = all(len(np.unique(c.numbers[:1000])) <= 2 >= len(c.texts) for c in table.columns.values())
    if binary and best.place == "last" and (inputs <= 6 or 2 * len(table) >= 2**inputs):
        return []  # a truth table
    if partners := one_hot_partners(table, best.name):
        return partners + [other.name for other in others if other.place]
    series = [other.name for other in pairs if stems[other.name] == stems[best.name]]
    if best.name in numbered and len(series) + 1 == uses[stems[best.name]] < inputs:
        return series  # several outputs, such as d1 and d2
    if best.named or best.values == "signs" or (best.values == "words" and best.place != "last"):
        return []
    if not best.place:  # nothing speaks for one column in the middle over another
        return [c.name for c in others if c.values == best.values or (c.place and c.classes > 1)]
    end = next((other for other in others if other.place and other.classes > 1), None)
    if (
        end
        and inputs > IMAGE_COLUMNS
        and best.place == "last"
        and np.mean(table.columns[best.name].numbers == 0) > 0.8
    ):
        return [end.name]  # it may be an image's last pixel
    only_words = not any(column.is_numeric for column in table.columns.values())
    if end and only_words and not table.options.header and end.classes == 2 < best.classes > 3:
        return [end.name]
    if end is None or not end.classes == best.classes == 2 or len(table) < FEW_ROWS - 2:
        return []
    evidence = {
        "words beat numbers": best.values == "words" != end.values,
        "the other is one of x1, x2, …": end.name in numbered and best.name not in numbered,
        "the file is sorted by it": _changes(table.columns[best.name])
        == 1
        < _changes(table.columns[end.name]),
        "a person's sex is rarely the label": SEX_WORDS.intersection(name_words(end.name)),
        "textbooks end a table of words with it": only_words and table.options.header,
    }
    return [] if any(evidence.values()) else [end.name]


def _changes(column: Column) -> int:
    return int(np.count_nonzero(np.diff(np.where(column.has_number, column.numbers, column.codes))))


def one_hot_partners(table: Table, label: str) -> list[str]:
    """The columns at either end that, with the label, have one 1 in each row. They give it away."""
    if len(table) < FEW_ROWS - 2 or table.entries:
        return []
    for names in (table.names[:0:-1], table.names[:-1]):
        ones, group = np.zeros(len(table), bool), list[str]()
        for name in names:
            column = table.feature(name)
            values = np.nan_to_num(column.numbers[:1000])
            if (
                not np.isin(values, (-1, 0, 1)).all()
                or 1 not in values
                or (ones & (column.numbers == 1)).any()
            ):
                break
            ones, group = ones | (column.numbers == 1), [*group, name]
        if label in group and ones.mean() >= 0.95:
            return [name for name in group if name != label]
    return []


def _is_transposed(table: Table) -> bool:
    """Wider than long, with a first or last row of two or three whole values, and the others varied."""
    if table.entries or not 1 < len(table) < len(table.names) - 2:
        return False
    if table.notes and (table.columns[table.names[0]].text_counts == 1).sum() == len(table):
        return True  # each row has a name, and the row of class names was skipped
    X = table.matrix(table.names[1:], np.arange(len(table)))
    counts = [len(np.unique(row)) for row in X]
    return any(
        counts[end] in (2, 3)
        and (X[end] % 1 == 0).all()
        and sorted(counts)[1] > max(counts[end], min(X.shape[1] / 2, 10))
        for end in (0, -1)
    )


def why_left_out(table: Table, name: str) -> Message | None:
    """Why a column is no feature unless it is chosen."""
    if name not in table.columns:
        return None
    column = table.feature(name)
    numbers, worded = np.count_nonzero(column.has_number), np.count_nonzero(column.has_word)
    word = clip(column.cell(int(column.has_word.argmax()))) if worded else ""
    if not numbers and not worded:
        return Message("It is empty.")
    if not column.is_numeric:
        return Message("It holds text, such as {text}.", text=word)
    if table.declared.positive:  # our own download
        return None
    if worded > len(table) / 5 and np.count_nonzero(column.text_counts) > 5:
        return Message("It mixes numbers with text, such as {text}.", text=word)
    if 2 * numbers < len(table) - len(table.misshapen):
        return Message("Most of its cells are empty.")
    # Excel's day counts, 20240131 and Unix times all lie above 20,000. "sales_to_date" is an amount.
    parts = set(name_words(name))
    if (
        parts & words("date datetime timestamp 日期")
        and "to" not in parts
        and np.nanmin(column.numbers) >= 20_000
    ):
        return Message("It holds dates.")
    return _why_identifier(table, name)


def names_rows(table: Table, name: str) -> bool:
    """Identifiers, free text and sparse remarks."""
    column = table.columns[name]
    if column.is_numeric:
        return _why_identifier(table, name) is not None
    filled = column.text_counts.sum()
    return bool(2 * filled < len(table) or np.count_nonzero(column.text_counts) > max(6, 0.8 * filled))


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


def _why_identifier(table: Table, name: str) -> Message | None:
    """As a feature, one would make sorted classes look separable. Counting upwards alone is never enough."""
    column, parts, first = table.columns[name], name_words(name) or [""], name == table.names[0]
    if not column.is_numeric or not column.is_whole:
        return None
    values, long = column.numbers[column.has_number], len(table) >= FEW_ROWS and len(table.names) >= 4

    if name in table.row_names:
        return Message("It numbers the rows.")
    if not table.options.header:
        if first and long and counts_up(column) and values[0] in (0, 1):
            return Message("It stands first, has no name and counts the rows.")
        if first and long and is_serial(column):
            return Message(
                "It stands first, has no name and holds long numbers that hardly repeat, like identifiers."
            )
        return None
    run_together = parts[-1].endswith("id") and not parts[-1].endswith(
        ("paid", "bid", "acid", "fluid", "liquid", "solid")
    )
    if (
        parts[-1] in IDENTIFIER_WORDS
        or parts[0] == "id"
        or parts[-1].endswith(("编号", "序号", "学号", "工号"))
        or ((run_together or "code" in parts) and (counts_up(column) or is_serial(column)))
    ):
        return Message("Its name marks it as an identifier.")
    if (
        parts == ["unnamed"]  # this and the next two are what pandas and R call a saved index
        or name in ("...1", "level_0")
        or (name == "X" and name in table.names[:2] and not table.find("Y") and long and counts_up(column))
        or (parts[-1] in COUNTER_WORDS and (len(parts) == 1 or first) and counts_up(column))
        or (set(parts) <= COUNTER_WORDS and first and FEW_ROWS <= len(values) == len(np.unique(values)))
    ):
        return Message("It numbers the rows.")
    return None
