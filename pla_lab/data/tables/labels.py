"""Which column is the label: the first of `LABEL_RULES` that any column meets, unless it is a toss-up."""

from collections import Counter
from collections.abc import Callable, Collection
from dataclasses import dataclass, replace
from itertools import takewhile
from typing import Literal

import numpy as np

from pla_core.messages import InputError, Message
from pla_lab.data.tables.cells import HINT_WORDS, LABEL_WORDS, clip, listing, name_words, word_set
from pla_lab.data.tables.classes import class_names
from pla_lab.data.tables.features import FEW_ROWS, FEWEST_FOR_A_PATTERN, identifies_rows, one_hot_partners
from pla_lab.data.tables.table import Column, Table

SEX_WORDS = word_set("sex gender 性别")
IMAGE_COLUMNS = 50  # in a wider table, a column of few numbers is likelier a pixel than the label
TOOK_AS_LABEL = Message("Took {name} as the label. If it is not, choose the label column.")

Naming = Literal["label", "in part", "hint", ""]  # as are class, class_code, result and width
Values = Literal["±1", "words", "0/1", "few codes", "codes", "constant", ""]  # 1 and 2 count as 0/1
Place = Literal["first", "last", ""]


@dataclass(frozen=True)
class Candidate:
    """A column whose values could be classes."""

    name: str
    naming: Naming
    values: Values
    place: Place
    classes: int

    @property
    def is_class_like(self) -> bool:
        return self.values in ("±1", "words", "0/1")

    @property
    def is_class_code(self) -> bool:
        return self.naming == "in part" and self.values == "few codes"

    @property
    def is_hinted(self) -> bool:
        """A "y" or a "type" with several whole values may as well be a coordinate or a feature."""
        return bool(self.naming and self.is_class_like) or bool(self.is_class_code and self.place)

    def has(self, values: Values, place: Place) -> bool:
        return (self.values, self.place) == (values, place)


LABEL_RULES: dict[str, Callable[[Candidate], object]] = {
    "named as a label": lambda c: c.naming == "label",
    "last, with ±1 or a hint in its name": lambda c: c.place == "last" and (c.values == "±1" or c.is_hinted),
    "a hint in its name": lambda c: c.is_hinted,
    "words last, or ±1 first": lambda c: c.has("words", "last") or c.has("±1", "first"),
    "0/1 last, or ±1 anywhere": lambda c: c.has("0/1", "last") or c.values == "±1" or c.is_class_code,
    "words first": lambda c: c.has("words", "first"),
    "a few codes last, or 0/1 first": lambda c: c.has("few codes", "last") or c.has("0/1", "first"),
    "words anywhere": lambda c: c.values == "words",
    "codes last, or 0/1 anywhere": lambda c: c.has("codes", "last") or c.values == "0/1",
    "other codes": lambda c: "codes" in c.values and (c.place or c.classes == 2 or c.naming),
    "one class, last": lambda c: c.has("constant", "last"),
}


class AmbiguousLabelError(InputError):
    """Several columns could be the label. `candidates` has the likeliest first."""

    candidates: tuple[str, ...] = ()


def propose_label(table: Table, features: Collection[str]) -> tuple[str, list[Message]]:
    """With a note if the choice is in any doubt."""
    if table.declared.label is not None:
        return table.declared.label, []
    ranked = [candidate for candidate in label_candidates(table) if candidate.name not in features]
    if not (ranked and (ranked[0].naming == "label" or ranked[0].is_hinted)) and _is_transposed(table):
        raise InputError(
            "The table looks transposed, with a column for each point and the classes in a row. "
            "Give each point a row, or choose the label column."
        )
    if not ranked:
        raise InputError(
            "No column of the table looks like a label, with a few values that repeat. Choose the label column."
        )
    best, *others = ranked
    if equals := [name for name in _as_likely(table, best, others) if name not in (*features, best.name)]:
        candidates = tuple(dict.fromkeys([best.name, *equals]))
        error = AmbiguousLabelError(
            "The label could be any of these columns: {names}. Choose the label column.",
            names=listing(candidates),
        )
        error.candidates = candidates
        raise error
    return best.name, _doubts(best, [other.name for other in others if other.is_class_like])


def _doubts(best: Candidate, rivals: list[str]) -> list[Message]:
    if best.naming == "label" or best.has("±1", "last"):
        return []
    if rivals:
        note = Message("Took {name} as the label. If it is another ({others}), choose the label column.")
        return [note.filled(name=clip(best.name), others=listing(rivals))]
    is_usual = best.values == "±1" or (best.place and best.is_class_like) or best.has("few codes", "last")
    return [] if is_usual or best.is_hinted else [TOOK_AS_LABEL.filled(name=clip(best.name))]


def label_candidates(table: Table) -> list[Candidate]:
    """By the first rule that each meets. Within a rule the last column goes first, then the rest from the right."""
    found = _candidates(table)[::-1]
    found.sort(key=lambda each: (each.place != "last", each.naming == "label" and each.classes != 2))
    # Where inputs are ±1 too, as in a logic gate, that says no more than words do.
    if sum(each.values == "±1" for each in found) > 1:
        found = [replace(each, values="words") if each.values == "±1" else each for each in found]
    return list(dict.fromkeys(each for rule in LABEL_RULES.values() for each in found if rule(each)))


def _candidates(table: Table) -> list[Candidate]:
    filled = (name for name, column in table.columns.items() if not column.is_empty)
    namings = {name: _naming(name) for name in filled}
    names = [name for name in namings if namings[name] or not identifies_rows(table, name)]
    if [name.casefold() for name in names[-3:-1]] == ["x", "y"]:
        namings[names[-2]] = ""  # this y is a coordinate
    dummies, is_wide = _dummies(table, names), len(names) > IMAGE_COLUMNS
    places = _places(table, names[: len(names) - len(dummies)] or names)
    found: list[Candidate | None] = []
    for name in names:
        column, place = table.columns[name], places.get(name, "")
        if name in dummies:
            found.append(Candidate(name, "", "0/1", "", 2))
        elif namings[name] or place or not (is_wide and column.is_numeric):
            found.append(_candidate(name, column, namings[name], place, is_wide))
    return list(filter(None, found))


def _naming(name: str) -> Naming:
    words = name_words(name) or [""]
    if LABEL_WORDS.intersection(words) or name.endswith(("类别", "标签")):
        return "label" if set(words) <= LABEL_WORDS else "in part"
    return "hint" if name.casefold() == "y" or words[-1] in HINT_WORDS or name.startswith("是否") else ""


def _places(table: Table, names: list[str]) -> dict[str, Place]:
    """A word that is the same in each row, such as the "class" of "class a", takes no end from its neighbour."""
    varied = [name for name in names if table.columns[name].is_numeric or len(table.columns[name].texts) > 1]
    ends = varied if len(varied) > 1 else names
    return {ends[0]: "first", ends[-1]: "last", names[-1]: "last"} if names else {}


def _dummies(table: Table, names: list[str]) -> list[str]:
    """pandas.get_dummies puts True/False columns such as "city_Paris" behind the label."""

    def is_dummy(name: str) -> bool:
        named_so = "_" in name and not name.casefold().startswith(("is_", "has_"))
        return named_so and not _naming(name) and table.columns[name].truths is not None

    dummies = list(takewhile(is_dummy, reversed(names)))
    # Alone, "heart_disease" is likelier the label and "sex_male" is not.
    return dummies if len(dummies) != 1 or SEX_WORDS.intersection(name_words(dummies[0])) else []


def _candidate(name: str, column: Column, naming: Naming, place: Place, is_wide: bool) -> Candidate | None:
    is_measured = column.is_numeric and naming != "label" and not column.is_whole
    if is_measured or len(np.unique(column.numbers[:1000])) > 100 or not (classes := class_names(column)):
        return None
    count, rows = len(classes), int(np.count_nonzero(column.has_number | column.has_word))
    if naming == "label" and count > max(2, rows / 2) and (count > 10 or not column.is_whole):
        return None
    return Candidate(name, naming, _kind_of(classes, rows, column.is_numeric, place, is_wide), place, count)


def _kind_of(classes: list[str], rows: int, is_numeric: bool, place: Place, is_wide: bool) -> Values:
    count = len(classes)
    # In a long table, a column of ones is likelier a constant for the bias, or the corner of an image.
    if classes in (["-1"], ["1"]) and rows <= FEW_ROWS and place == "last" and not is_wide:
        return "few codes"
    if count == 1:
        return "constant" if classes[0] in ("-1", "0", "1") or not is_numeric else ""
    if not is_numeric:  # a word for each row may be naming the rows
        return ("words" if count < rows else "few codes") if count <= min(100, max(3, rows / 2)) else ""
    if classes in (["-1", "1"], ["0", "1"], ["1", "2"]):
        return "±1" if classes[0] == "-1" else "0/1"
    most = min(30, rows if is_wide and place == "first" else rows / 2)
    return "" if count > most else "few codes" if count <= 10 else "codes"


def _as_likely(table: Table, best: Candidate, others: list[Candidate]) -> list[str]:
    """The columns that are as likely the label as the best one."""
    inputs, stems = len(table.names) - 1, {name: name.rstrip("0123456789") for name in table.names}
    uses = Counter(stems.values())
    numbered = {name for name in stems if uses[stems[name]] > 1 and table.options.header}  # x1, x2, …
    two_valued = [other.name for other in others if other.classes == 2]
    ends = [other for other in others if other.place and other.classes > 1]

    unnumbered = [name for name in two_valued if name not in numbered]
    if best.name in numbered and not best.naming and len(unnumbered) == 1 and len(numbered) >= inputs - 1:
        return unnumbered  # in d, x1, x2 the best is x2, but d stands out
    if best.place == "last" and _is_truth_table(table):
        return []
    if partners := one_hot_partners(table, best.name):
        return partners + [end.name for end in ends]
    siblings = [name for name in two_valued if stems[name] == stems[best.name]]
    if best.name in numbered and len(siblings) + 1 == uses[stems[best.name]] < inputs:
        return siblings  # x1, x2, d1, d2 has two outputs
    if best.has("", "first"):  # its values hardly repeat, so its name may be a word of a title
        return [end.name for end in ends if end.is_class_like]
    if best.naming or best.values == "±1" or (best.values == "words" and best.place != "last"):
        return []
    if not best.place:  # nothing speaks for one column in the middle over another
        return [other.name for other in others if replace(other, name=best.name) == best or other in ends]
    return [end.name for end in ends[:1] if _rivals_from_the_other_end(table, best, end, numbered)]


def _is_truth_table(table: Table) -> bool:
    inputs = len(table.names) - 1
    is_binary = all(max(len(np.unique(c.numbers[:1000])), len(c.texts)) <= 2 for c in table.columns.values())
    return is_binary and (inputs <= 6 or 2 * len(table) >= 2**inputs)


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
        _is_in_two_blocks(own) and not _is_in_two_blocks(other),
        SEX_WORDS.intersection(name_words(end.name)),
    )
    return not any(speaks_for_the_best)


def _is_in_two_blocks(column: Column) -> bool:
    """As the label is in a file that is sorted by class."""
    return int(np.count_nonzero(np.diff(np.where(column.has_number, column.numbers, column.codes)))) == 1


def _is_transposed(table: Table) -> bool:
    first = table.column(table.names[0])
    initials = "".join(text.rstrip("_0123456789").casefold() for text in first.texts[:100])
    if len(table) > 1 and initials == "x" * (len(table) - 1) + "y":
        return True  # the rows are named x1, x2, … and y
    if table.sparse is not None or not 1 < len(table) < len(table.names) - 2:
        return False
    if table.notes and (first.text_counts == 1).sum() == len(table):
        return True  # each row has a name, and the row of class names was skipped
    # The first or last row has two or three whole values, and the other rows have many.
    X = table.matrix(table.names[1:], np.arange(len(table)))
    counts = [len(np.unique(row)) for row in X]
    others_vary = sorted(counts)[1] > max(min(counts), min(X.shape[1] / 2, 10))
    return others_vary and any(counts[end] in (2, 3) and (X[end] % 1 == 0).all() for end in (0, -1))
