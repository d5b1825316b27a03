"""What separates the cells: each mark is tried on a sample of the lines."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from pla_lab.data.tables.cells import commonest, is_number, is_quantity, is_word
from pla_lab.data.tables.table import SEPARATORS
from pla_lab.data.tables.text.lines import split


class Trial:
    """A sample split at one separator.

    `alike` counts the lines of the commonest width. Of the lines of the width that holds the most numbers,
    `numbers` counts those numbers, and `rows` are the lines that have any.
    """

    def __init__(self, sample: Sequence[str], separator: str) -> None:
        texts = (" ".join(text.split()) for text in sample) if separator == "space" else sample
        self.separator, lines = separator, [split(text, SEPARATORS[separator]) for text in texts]
        self.alike = commonest(len(cells) - 1 for cells in lines)[1]
        numbers_at: Counter[int] = Counter()
        for cells in (cells for cells in lines if len(cells) > 1):
            # Digits between blanks may be one number grouped in thousands, but between tabs are likelier two.
            numbers_at[len(cells)] += sum(is_quantity(c) for c in cells if separator != "tab" or " " not in c)
        width, self.numbers = (numbers_at.most_common(1) or [(0, 0)])[0]
        fitting = [cells for cells in lines if len(cells) == width > 1]
        self.rows = [cells for cells in fitting if self.numbers and any(map(is_quantity, cells))]
        first, *rest = fitting[0] if fitting else ["0"]
        self.has_header = all(map(is_word, rest)) and not any(map(is_number, first.split()))
        # A title such as "Run 2, Monday" does not make a table of a single column below it.
        if sum(len(cells) == 1 and is_number(cells[0]) for cells in lines) > len(self.rows):
            self.numbers, self.rows, self.alike = 0, [], 0


def find_separator(sample: Sequence[str]) -> str:
    """The mark that gives the most numbers in rows of one width, unless blanks do better."""
    trials = [Trial(sample, name) for name in ("semicolon", "tab", "pipe", "comma")]  # the first wins a tie
    marked, spaced = max(trials, key=lambda trial: (trial.numbers, trial.alike)), Trial(sample, "space")
    if not marked.numbers:
        is_table_of_words = 2 * marked.alike > len(sample) and len(spaced.rows) < marked.alike
        is_spaced = spaced.numbers or 2 * spaced.alike > len(sample) > 3
        return "space" if is_spaced and not is_table_of_words else marked.separator
    # Blanks also stand inside cells ("class 2"), so more numbers are not enough.
    more_numbers, more_rows = spaced.numbers - marked.numbers, len(spaced.rows) - len(marked.rows)
    pairs = (pair for cells in marked.rows for cell in cells for pair in pairwise(cell.split()))
    parts_numbers = any(all(map(is_number, pair)) for pair in pairs)
    if more_numbers > 0 and (more_rows > 0 or (parts_numbers and spaced.has_header >= marked.has_header)):
        return "space"
    # In "0,5 no 1,5" both give two numbers, but only blanks leave none stuck to a word.
    decimal = {is_number(cell) for cells in spaced.rows for cell in cells if "," in cell} == {True}
    as_good = more_rows >= 0 and not marked.has_header and (more_numbers >= 0 or spaced.has_header)
    return "space" if marked.separator == "comma" and decimal and as_good else marked.separator
