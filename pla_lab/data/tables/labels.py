"""Which column is the label: the first to meet one of an ordered list of rules, unless it is a toss-up."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass, replace
from itertools import takewhile

import numpy as np

from pla_core.messages import InputError, Message
from pla_lab.data.tables.cells import LABEL_WORDS, clip, listing, name_words, words
from pla_lab.data.tables.classes import class_counts, find_classes
from pla_lab.data.tables.features import FEW_ROWS, FEWEST_FOR_A_PATTERN, names_rows, one_hot_partners
from pla_lab.data.tables.table import Column, Table

LIKELY_LABEL_WORDS = words(
    "result response output category variety type kind status churn quality group decision "
    "admit admitted purchased 结果 类型 种类 品种"
)
SEX_WORDS = words("sex gender 性别")
IMAGE_COLUMNS = 50  # in a wider table, a column of few numbers is likelier a pixel than the label

# Each rule is the traits that a column must have; `_candidates` and `_value_traits` give them.
LABEL_RULES = [
    {"named", "last"},
    {"named", "two classes"},
    {"named"},
    {"hinted", "last"},
    {"±1", "last"},
    {"hinted"},
    {"words", "last"},
    {"±1", "first"},
    {"0/1", "last"},
    {"named in part", "few codes"},
    {"±1"},
    {"words", "first"},
    {"few codes", "last"},
    {"0/1", "first"},
    {"words"},
    {"codes", "last"},
    {"0/1"},
    {"codes", "first"},
    {"codes", "two classes"},
    {"codes", "name hints"},
    {"one class", "last"},
]
CLASS_LIKE, AT_AN_END = {"±1", "words", "0/1"}, {"first", "last"}


class AmbiguousLabelError(InputError):
    """Several columns could be the label. `candidates` has the likeliest first."""

    candidates: tuple[str, ...] = ()


@dataclass(frozen=True)
class Candidate:
    name: str
    traits: set[str]


def propose_label(table: Table, features: Collection[str]) -> tuple[str, list[Message]]:
    if table.declared.label is not None:
        return table.declared.label, []
    ranked = [candidate for candidate in label_candidates(table) if candidate.name not in features]
    if not (ranked and ranked[0].traits & {"named", "hinted"}) and _is_transposed(table):
        raise InputError(
            "The table looks transposed, with a column for each point and the classes in a row. "
            "Give each point a row, or choose the label column."
        )
    if not ranked:
        raise InputError(
            "No column of the table looks like a label, with a few values that repeat. Choose the label column."
        )
    best, *others = ranked
    equals = [name for name in _toss_up(table, best, others) if name not in features]
    if len(candidates := tuple(dict.fromkeys([best.name, *equals]))) > 1:
        error = AmbiguousLabelError(
            "The label could be any of these columns: {names}. Choose the label column.",
            names=listing(candidates),
        )
        error.candidates = candidates
        raise error
    rivals, traits = [other.name for other in others if other.traits & CLASS_LIKE], best.traits
    if "named" in traits or {"±1", "last"} <= traits:
        return best.name, []
    if rivals:
        note = Message("Took {name} as the label. If it is another ({others}), choose the label column.")
    elif (
        traits & {"hinted", "±1"}
        or (traits & AT_AN_END and traits & CLASS_LIKE)
        or {"few codes", "last"} <= traits
    ):
        return best.name, []
    else:
        note = Message("Took {name} as the label. If it is not, choose the label column.")
    return best.name, [note.filled(name=clip(best.name), others=listing(rivals))]


def label_candidates(table: Table) -> list[Candidate]:
    """By the first rule that each meets, and then from the right."""
    found = _candidates(table)[::-1]
    # Where inputs are ±1 too, as in a logic gate, that says no more than words do.
    if sum("±1" in each.traits for each in found) > 1:
        found = [replace(each, traits={"words" if t == "±1" else t for t in each.traits}) for each in found]
    return list({each.name: each for rule in LABEL_RULES for each in found if rule <= each.traits}.values())


def _candidates(table: Table) -> list[Candidate]:
    """Identifiers, remarks and dummy columns do not count when a label stands first or last."""
    filled = (name for name, column in table.columns.items() if column.texts or column.has_number.any())
    names = [name for name in filled if _name_trait(name) or not names_rows(table, name)]
    dummies, wide = _dummies(table, names), len(names) > IMAGE_COLUMNS
    ends = names[: len(names) - len(dummies)] or names
    places = {ends[0]: "first", ends[-1]: "last"} if ends else {}
    if len(ends) > 2 and len(table.columns[ends[-1]].texts) == 1 and not table.columns[ends[-1]].is_numeric:
        places[ends[-2]] = "last"  # behind it stands one remark, the same in each row
    coordinate = names[-2] if [name.casefold() for name in names[-3:-1]] == ["x", "y"] else None
    found = []
    for name in names:
        column, place = table.columns[name], places.get(name, "")
        named = "" if name == coordinate else _name_trait(name)
        if name in dummies:
            found.append(Candidate(name, {"0/1", "two classes"}))
        elif named or place or not (wide and column.is_numeric):
            traits = _value_traits(column, named == "named", place, wide)
            # A "y" or a "type" with several whole values may as well be a coordinate or a feature.
            if named and (
                traits & CLASS_LIKE or (place and named == "named in part" and "few codes" in traits)
            ):
                traits.add("hinted")
            if named and named != "named":
                traits |= {named, "name hints"}
            found.append(Candidate(name, traits | {place}))
    return found


def _name_trait(name: str) -> str:
    parts = name_words(name) or [""]
    if LABEL_WORDS.intersection(parts) or name.endswith(("类别", "标签")):
        return "named" if set(parts) <= LABEL_WORDS else "named in part"
    likely = name.casefold() == "y" or parts[-1] in LIKELY_LABEL_WORDS or name.startswith("是否")
    return "likely" if likely else ""


def _dummies(table: Table, names: list[str]) -> list[str]:
    """pandas.get_dummies puts True/False columns such as "city_Paris" behind the label."""

    def is_dummy(name: str) -> bool:
        named_so = "_" in name and not name.casefold().startswith(("is_", "has_"))
        return named_so and not _name_trait(name) and table.columns[name].truths is not None

    dummies = list(takewhile(is_dummy, reversed(names)))
    # Alone, "heart_disease" is likelier the label and "sex_male" is not.
    return dummies if len(dummies) != 1 or SEX_WORDS.intersection(name_words(dummies[0])) else []


def _value_traits(column: Column, named: bool, place: str, wide: bool) -> set[str]:
    measured = column.is_numeric and not named and not column.is_whole
    classes = None if measured or len(np.unique(column.numbers[:1000])) > 100 else find_classes(column)
    if not classes or not classes.names:
        return set()
    names, count, rows = classes.names, len(classes.names), int((classes.of_row >= 0).sum())
    repeats, traits = count <= max(2, rows / 2), {"two classes"} if count == 2 else set()
    if named:
        if not repeats and (count > 10 or not column.is_whole):
            return set()
        traits.add("named")
    if count == 1:
        # In a long table it is likelier a constant for the bias, or the corner of an image.
        if names[0] in ("-1", "1") and rows <= FEW_ROWS and place == "last" and not wide:
            traits.add("few codes")
        if names[0] in ("-1", "0", "1") or not column.is_numeric:
            traits.add("one class")
    elif not column.is_numeric:
        if (repeats or count == 3) and count <= 100:  # a word for each row may be naming the rows
            traits |= {"words"} if count < rows else {"codes", "few codes"}
    elif names in (["-1", "1"], ["0", "1"], ["1", "2"]):
        traits.add("±1" if names[0] == "-1" else "0/1")
    elif count <= min(30, rows if wide and place == "first" else rows / 2):
        traits |= {"codes", "few codes"} if count <= 10 else {"codes"}
    return traits


def _toss_up(table: Table, best: Candidate, others: list[Candidate]) -> list[str]:
    """The columns that are as likely the label as the best one."""
    inputs, traits = len(table.names) - 1, best.traits
    stems = {name: name.rstrip("0123456789") for name in table.names}
    uses = Counter(stems.values())
    numbered = {name for name in stems if uses[stems[name]] > 1 and table.options.header}  # x1, x2, …
    pairs = [other.name for other in others if "two classes" in other.traits]
    ends = [other for other in others if other.traits & AT_AN_END and "one class" not in other.traits]

    odd_one_out = [name for name in pairs if name not in numbered]
    if (
        best.name in numbered
        and not traits & {"named", "name hints"}
        and len(odd_one_out) == 1
        and len(numbered) >= inputs - 1
    ):
        return odd_one_out  # the d of d, x1, x2
    binary = all(max(len(np.unique(c.numbers[:1000])), len(c.texts)) <= 2 for c in table.columns.values())
    if binary and "last" in traits and (inputs <= 6 or 2 * len(table) >= 2**inputs):
        return []  # a truth table
    if partners := one_hot_partners(table, best.name):
        return partners + [end.name for end in ends]
    outputs = [name for name in pairs if stems[name] == stems[best.name]]
    if best.name in numbered and len(outputs) + 1 == uses[stems[best.name]] < inputs:
        return outputs  # the d1 of x1, x2, d1, d2
    if traits & {"named", "name hints", "±1"} or ("words" in traits and "last" not in traits):
        return []
    if not traits & AT_AN_END:  # nothing speaks for one column in the middle over another
        return [other.name for other in others if other.traits == traits or other in ends]
    return [end.name for end in ends[:1] if _rivals_from_the_other_end(table, best, end, numbered)]


def _rivals_from_the_other_end(table: Table, best: Candidate, end: Candidate, numbered: set[str]) -> bool:
    own, other = table.columns[best.name], table.columns[end.name]
    if len(table.names) > IMAGE_COLUMNS and "last" in best.traits and np.mean(own.numbers == 0) > 0.8:
        return True  # it may be an image's last pixel
    if "two classes" not in end.traits or len(table) < FEWEST_FOR_A_PATTERN:
        return False
    if not any(column.is_numeric for column in table.columns.values()):
        # A textbook's table of words has a header, and ends with the class.
        return not table.options.header and len(class_counts(table, best.name)) != 3
    speaks_for_the_best = (
        "two classes" not in best.traits,
        "words" in best.traits - end.traits,
        end.name in numbered and best.name not in numbered,
        _changes(own) == 1 < _changes(other),  # the file is sorted by it
        SEX_WORDS.intersection(name_words(end.name)),
    )
    return not any(speaks_for_the_best)


def _changes(column: Column) -> int:
    return int(np.count_nonzero(np.diff(np.where(column.has_number, column.numbers, column.codes))))


def _is_transposed(table: Table) -> bool:
    """Wider than long, with a first or last row of two or three whole values, and the others varied."""
    *inputs, output = (name_words(text) for text in table.column(table.names[0]).texts[:100] or [""])
    if len(inputs) + 1 == len(table) > 1 and output == ["y"] and all(each == ["x"] for each in inputs):
        return True  # the rows are named x1, x2, … and y
    if table.entries or not 1 < len(table) < len(table.names) - 2:
        return False
    if table.notes and (table.columns[table.names[0]].text_counts == 1).sum() == len(table):
        return True  # each row has a name, and the row of class names was skipped
    X = table.matrix(table.names[1:], np.arange(len(table)))
    counts = [len(np.unique(row)) for row in X]
    varied = sorted(counts)[1] > max(min(counts), min(X.shape[1] / 2, 10))
    return varied and any(counts[end] in (2, 3) and (X[end] % 1 == 0).all() for end in (0, -1))
