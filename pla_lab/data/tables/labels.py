"""Which column holds the classes, judged by its name, its values and its place."""

from collections.abc import Collection, Sequence
from itertools import takewhile

import numpy as np

from pla_core.messages import InputError, Message
from pla_lab.data.tables.classes import find_classes
from pla_lab.data.tables.column import Column
from pla_lab.data.tables.identifiers import why_identifier
from pla_lab.data.tables.quoting import clip, listing
from pla_lab.data.tables.table import Table
from pla_lab.data.tables.vocabulary import LABEL_WORDS, LIKELY_LABEL_WORDS, SEX_WORDS, name_words

MOST_PROPOSED_CLASSES = 100
MOST_NUMBERED_CLASSES = 30
MOST_ONE_CLASS_ROWS = 10

# Points for the name,
NAMED, NAMED_IN_PART, NAMED_LIKELY = 12.0, 5.0, 4.0
# for the values,
SIGNS, SHARED_SIGNS, WORDS, TWO_CODES, ONE_SIGN, FEW_CODES, MANY_CODES = 5.5, 3.5, 3.5, 3.0, 1.2, 1.0, 0.1
# and for the place.
LAST, FIRST = 3.0, 1.0


def propose_label(table: Table, features: Collection[str]) -> tuple[str, list[Message]]:
    scores = label_candidates(table, features)
    if not scores:
        raise InputError(
            "No column looks like a label, with a few values that repeat. Choose the label column."
        )
    label, *others = scores
    rivals = [name for name in others if scores[name] >= TWO_CODES]
    if not rivals and scores[label] < FEW_CODES + LAST:
        return label, [
            Message("Took {name} as the label. If it is not, choose the label column.", name=clip(label))
        ]
    if not rivals or scores[label] - scores[rivals[0]] >= NAMED_IN_PART or scores[label] >= NAMED + LAST:
        return label, []
    note = Message(
        "Took {name} as the label. If it is another ({others}), choose the label column.",
        name=clip(label),
        others=listing(rivals),
    )
    return label, [note]


def label_candidates(table: Table, features: Collection[str] = ()) -> dict[str, float]:
    """The columns that could be the label, with their points, best first."""
    if table.declared.label is not None:
        return {table.declared.label: NAMED}
    names = [
        name
        for name, column in table.columns.items()
        if (column.number_count or column.texts) and (_name_points(name) or not _names_rows(table, name))
    ]
    dummies = _dummies(table, names)
    names = [name for name in names if name not in dummies]
    # Where inputs are ±1 too, as in a logic gate, that says little more than 0/1 does.
    with_signs = sum(
        _first_values(table.columns[name]) == [-1, 1] for name in names if table.columns[name].is_whole
    )
    signs = SHARED_SIGNS if with_signs > 1 else SIGNS
    scores = {}
    for name in reversed(names):
        place = LAST if name == names[-1] else FIRST if name == names[0] else 0.0
        named = 0.0 if _is_coordinate(name, names) else _name_points(name)
        scores[name] = _score(table.columns[name], named, place, signs)
    # The label may have been turned into one as well, so they still count as rivals.
    scores |= dict.fromkeys(dummies, TWO_CODES)
    ranked = sorted(scores, key=lambda name: -scores[name])
    return {name: scores[name] for name in ranked if scores[name] and name not in features}


def _dummies(table: Table, names: Sequence[str]) -> list[str]:
    """pandas.get_dummies puts True/False columns such as "city_Paris" behind the label. The last is first."""

    def is_dummy(name: str) -> bool:
        named_so = "_" in name and not name.casefold().startswith(("is_", "has_"))
        return named_so and not _name_points(name) and table.columns[name].truths is not None

    dummies = list(takewhile(is_dummy, reversed(names)))
    # Alone, "heart_disease" is likelier the label and "sex_male" is not.
    return dummies if len(dummies) != 1 or SEX_WORDS.intersection(name_words(dummies[0])) else []


def _first_values(column: Column) -> list[float]:
    """The different numbers in the first rows, which tell most columns apart without sorting them whole."""
    first = column.numbers[:1000]
    return list(np.unique(first[~np.isnan(first)]).tolist())


def _is_coordinate(name: str, names: Sequence[str]) -> bool:
    """The "y" of "x, y, xor"."""
    return name.casefold() == "y" and [other.casefold() for other in names[-3:-1]] == ["x", "y"]


def _names_rows(table: Table, name: str) -> bool:
    """Identifiers, free text and sparse remarks, which do not count when a label stands first or last."""
    column = table.columns[name]
    if column.is_numeric:
        return why_identifier(table, name) is not None
    filled = column.text_counts.sum()
    return bool(2 * filled < len(table) or np.count_nonzero(column.text_counts) > max(6, 0.8 * filled))


def _name_points(name: str) -> float:
    words = name_words(name)
    if words and set(words) <= LABEL_WORDS:
        return NAMED
    if LABEL_WORDS.intersection(words) or name.endswith(("类别", "标签")):
        return NAMED_IN_PART
    # "y" may be the label, but "y1" and "pos_y" are coordinates.
    likely = name.casefold() == "y" or (words and words[-1] in LIKELY_LABEL_WORDS - {"y"})
    return NAMED_LIKELY if likely or name.startswith("是否") else 0.0


def _score(column: Column, named: float, place: float, signs: float) -> float:
    """Zero if the column cannot be proposed. `signs` are the points for ±1."""
    if column.is_numeric and named < NAMED and not column.is_whole:
        return 0.0
    if len(_first_values(column)) > MOST_PROPOSED_CLASSES:
        return 0.0
    classes = find_classes(column)
    if classes is None or not classes.names:
        return 0.0
    names, rows = classes.names, sum(classes.counts().values())
    repeats = len(names) <= max(2, rows / 2)

    if named == NAMED:
        plausible = repeats or (len(names) <= 10 and column.is_whole)
        return named + place + TWO_CODES * (len(names) == 2) if plausible else 0.0
    if len(names) == 1:
        if place != LAST or (column.is_numeric and names[0] not in ("-1", "0", "1")):
            return 0.0
        # In a long table it is likelier a constant for the bias, or the corner of an image.
        return ONE_SIGN + place if names[0] in ("-1", "1") and rows <= MOST_ONE_CLASS_ROWS else MANY_CODES
    if not column.is_numeric:
        plausible = (repeats or len(names) == 3) and len(names) <= MOST_PROPOSED_CLASSES
        # Few rows with two names each may as well be naming the rows.
        return named + place + (WORDS if len(names) < rows else FEW_CODES) if plausible else 0.0
    if names == ["-1", "1"]:
        return named + place + signs
    if names in (["0", "1"], ["1", "2"]):
        return named + place + TWO_CODES
    if len(names) > min(MOST_NUMBERED_CLASSES, rows / 2) or not (named or place or len(names) == 2):
        return 0.0
    # A "y" of several whole values is a coordinate, unless nothing else could be the label.
    return (
        place
        + (FEW_CODES if len(names) <= 10 else MANY_CODES)
        + (named if named > NAMED_LIKELY else named / 10)
    )
