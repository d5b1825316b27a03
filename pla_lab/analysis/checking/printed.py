"""From printed text to rows of weights. Which column is the bias may still be open."""

import re
from collections import Counter
from dataclasses import dataclass
from itertools import groupby

from pla_core import InputError
from pla_lab.analysis.checking.tokens import Group, Number, groups, normalized

LONGEST_TEXT = 1_000_000
COUNT = re.compile(
    r"(?:updates|更新次数)(?: is|为|是)? *[:=]? *(\d{1,9})(?![\d.])"
    r"|(?<![\w.,-])(\d{1,9}) +updates|共?更新了? *(\d{1,9}) *次"
    r"|\A\s*(\d{1,9})\s*\Z",
    re.I,
)

Row = list[Number]


@dataclass(frozen=True)
class Printed:
    rows: list[Row]  # all of one length
    biases: Row | None  # one for each row, if the text names them
    updates: int | None


def read_printed(text: str, features: int) -> Printed:
    """
    >>> printed = read_printed("w = [ 1.  -2.5]\\nb = 3\\n7 updates", 2)
    >>> [each.value for each in printed.rows[0]], printed.biases[0].value, printed.updates
    ([1.0, -2.5], 3.0, 7)
    """
    if len(text) > LONGEST_TEXT:
        raise InputError("The limit for a printed answer is {limit:,} characters.", limit=LONGEST_TEXT)
    text = normalized(text)
    counts = [int("".join(each)) for each in COUNT.findall(text)]
    found = groups(COUNT.sub(" ", text), features)
    biases = [each for each in found if each.role == "bias" and len(each.numbers) == 1]
    others = [each for each in found if each.role != "bias" or len(each.numbers) != 1]
    named = [each for each in others if each.role == "weight"]
    rows = _named_rows(named, features) if _size(named) >= features else _bare_rows(others, features)
    if sum(len(row) for _, row in rows) <= features + 1 and rows:  # one vector, over several lines
        rows = [(rows[0][0], [each for _, row in rows for each in row])]

    usual = Counter(len(row) for _, row in rows).most_common(1)
    for line, row in rows:
        if len(row) != usual[0][0]:
            raise InputError(
                "Line {line} has {count:,} numbers, but most lines have {usual:,}.",
                line=line,
                count=len(row),
                usual=usual[0][0],
            )
    last_of_row = [*{each.row: each.numbers[0] for each in biases}.values()]
    if biases and len(last_of_row) != len(rows):
        raise InputError(
            "There are {biases:,} values of b, but {rows:,} of w. Give them in pairs.",
            biases=len(last_of_row),
            rows=len(rows),
        )
    return Printed([row for _, row in rows], last_of_row or None, counts[0] if len(counts) == 1 else None)


def _size(some: list[Group]) -> int:
    return sum(len(each.numbers) for each in some)


def _named_rows(named: list[Group], features: int) -> list[tuple[int, Row]]:
    """A vector ends where its name comes again, or where a whole new one begins."""
    vectors: list[tuple[int, Row]] = []
    names, row = set[str](), 0
    for group in named:
        whole = vectors and min(len(group.numbers), len(vectors[-1][1])) >= max(2, features)
        if not vectors or whole or group.name in names:
            if group.row == row:  # of "w = … → w = …", the later one counts
                vectors.pop()
            vectors.append((group.line, []))
            names.clear()
        vectors[-1][1].extend(group.numbers)
        names.add(group.name)
        row = group.row
    return vectors


def _bare_rows(found: list[Group], features: int) -> list[tuple[int, Row]]:
    """The numbers of each row that no other name claims. Remarks such as "epoch 3" are passed over."""
    rows, remarks = [], []
    for _, parts in groupby(found, lambda each: each.row):
        row = list(parts)
        free = [each for each in row if each.role != "other"]
        listed = [each for each in row if each.role != "other" or each.bracketed]
        chosen = next((some for some in (free, listed) if _size(some) >= features), free)
        remarks.append((row[0].line, [each for part in row for each in part.numbers]))
        if chosen:
            rows.append((row[0].line, [each for part in chosen for each in part.numbers]))
    # In "answer: 1 2 3", the word does not name the 1 alone.
    return remarks if len(remarks) == 1 and len(remarks[0][1]) <= features + 1 else rows
