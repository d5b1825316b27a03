"""Which line names the columns, among the titles, units and comments above the rows."""

import re
from itertools import compress, pairwise, takewhile

from pla_core.messages import InputError
from pla_lab.data.tables.cells import (
    COMMENT_MARKS,
    HINT_WORDS,
    LABEL_WORDS,
    TRUTHS,
    clip,
    folded,
    has_letter,
    is_comment,
    is_number,
    is_quantity,
    is_word,
    listing,
)
from pla_lab.data.tables.table import AmbiguousTextError, ReadOptions, Record
from pla_lab.data.tables.text.lines import Lines
from pla_lab.data.tables.text.typical import Typical, filled_width

NO_HEADER: Record = 0, []
_UNIT = re.compile(
    r"(?i)[(\[（<].*[)\]）>]|units?:?|单位|[-–—%°]|°?[cf]|[kcmµμn]?(?:m|g|s|l|v|w|hz|pa)[23²³]?(?:/\w+)?"
    r"|in|ft|lbs?|min|h|years?|days?|deg|usd|eur|厘米|毫米|米|千克|克|秒"
)


def find_header(typical: Typical, lines: Lines, options: ReadOptions) -> Record:
    """The line, and a name for each column from the first."""
    if options.header is False:
        return NO_HEADER
    above = list(takewhile(lambda record: not _is_surely_row(typical, record[1]), typical.head))
    for line, cells in typical.head[: len(above) + 1]:
        if not typical.is_prose(cells) and _are_numbered_names(typical, line, cells, options):
            return line, cells

    worded, ranked = {line: cells for line, cells in above if has_letter(cells)}, []
    for line, cells in worded.items():
        if not cells[0].startswith(COMMENT_MARKS) or _starts_with_number_sign(typical, cells):
            if names := _names_in(typical, cells, lines[line]):
                ranked.append((True, _merit(typical, names, line - 1 in worded), line, names))
        elif line == max(worded) and (names := _names_in_comment(typical, cells)):
            ranked.append((False, (), line, names))
    if ranked:
        line, names = max(ranked)[2:]
        if options.header is None:
            _check_side_by_side(line, list(filter(None, names)))
        return line, names
    if options.header:
        return next((record for record in typical.head if len(record[1]) == typical.width), NO_HEADER)
    if above and options.separator == "comma":
        _check_split_decimals(typical, *above[-1])
    return NO_HEADER


def _is_surely_row(typical: Typical, cells: list[str]) -> bool:
    rows, width = typical.rows, typical.filled_width
    if typical.is_prose(cells) or filled_width(cells) < width:
        return False
    if not any(typical.numeric):  # in a table of words, the names stand first and hardly recur below
        first = next((row for row in rows if all(row[:width])), rows[0])
        is_below = cells in rows[rows.index(first) + 1 :] or {*map(folded, cells)} <= {*TRUTHS}
        return is_below or 3 * typical.familiar(cells) > sum(map(bool, cells))
    # Above a table of two columns, "Rows,150" may be followed by the header.
    if width == 2 and is_word(cells[0]) and typical.columns[0][cells[0]] < 2:
        return typical.may_have_row_names and not typical.numeric[0]
    # So may "Lab 3 data". And above plain numbers, "400nm" is a name.
    pairs = compress(zip(cells, rows[len(rows) // 2], strict=False), typical.numeric)
    return not any(is_word(a) or (is_quantity(a) and not is_number(a) and is_number(b)) for a, b in pairs)


def _starts_with_number_sign(typical: Typical, cells: list[str]) -> bool:
    """Whether "#" is the name of a column that numbers the rows, and so starts no comment."""
    return cells[0] == "#" and filled_width(cells) == typical.filled_width and typical.mark != " "


def _names_in_comment(typical: Typical, cells: list[str]) -> list[str]:
    """numpy writes its header as the last comment above the rows."""
    first = cells[0].lstrip("#%/ ")
    names = [first, *cells[1:]] if first else cells[1:]
    if cells[0] == "#" and filled_width(cells) == typical.filled_width and typical.may_have_row_names:
        names = cells
    is_sentence = re.search(r"^\d+[.)] |: |[.:!?]$", " ".join(names))
    is_row = 2 * sum(map(is_number, names)) >= len(names)
    fits = filled_width(names) == typical.filled_width and not typical.class_named(cells)
    return names if fits and not (is_sentence or is_row) else []


def _names_in(typical: Typical, cells: list[str], text: str) -> list[str]:
    """The names that a line above the rows would give. None if it is a title, a sentence or a row."""
    # In "sepal length  sepal width", the wider gaps part the names.
    if typical.mark == " " and len(cells) > len(parted := re.split(" {2,}", text.strip())) == typical.width:
        cells = parted
    width, given = typical.filled_width, [cell for cell in cells if cell]
    is_count = cells[0].isdecimal() and cells[1:2] == [str(width - 1)]  # "150,4,setosa,…"
    is_row = not typical.is_prose(cells) and (any(map(is_number, given)) or typical.familiar(cells))
    if is_count or (is_row and any(typical.numeric)) or typical.class_named(cells) or typical.is_title(cells):
        return []
    if len(cells) + 1 == typical.width == width and _first_column_needs_no_name(typical, text):
        cells = ["", *cells]
    if typical.mark == " ":
        return cells if len(cells) == typical.width else []
    is_sentence = len(given) < width and any(len(cell.split()) > 5 for cell in given)
    names_most = len(given) >= min(2, width) and 2 * len(given) > sum(map(any, typical.columns))
    return cells if names_most and not is_sentence and filled_width(cells) >= width - 1 else []


def _first_column_needs_no_name(typical: Typical, header: str) -> bool:
    """R and pandas give row names no cell in the header, and some files give their classes none."""
    if not typical.numeric[0]:
        return typical.may_have_row_names or "." in typical.rows[0][-1]
    # A title that is one word short must not make row names of a feature. R quotes names, and pandas indents them.
    is_header = (
        typical.mark != " " or header[0] in '" ' or header.split()[-1].casefold() in ("y", *LABEL_WORDS)
    )
    firsts = [int(row[0][:9]) for row in typical.rows[:3] if row[0].isdecimal()]
    return typical.may_have_row_names and (is_header or all(b == a + 1 for a, b in pairwise(firsts)))


def _merit(typical: Typical, names: list[str], follows_words: bool) -> tuple[int, ...]:
    """Ranks the names above a title, a row of units, and names for groups of columns."""
    given = [name for name in names if name]
    names_label = any(name.casefold() in LABEL_WORDS for name in given)
    units = sum(bool(_UNIT.fullmatch(name)) for name in given)
    return (
        not any(map(is_number, given)),
        names_label or units < max(len(given) - 1, 1),
        filled_width(names) <= typical.width,
        len(set(given)),
        # Between blanks, "class" before the last word is likelier a title's.
        names_label and (typical.mark != " " or given[-1].casefold() in LABEL_WORDS),
        # Among people's names, "eve,sick,away" below the header is a row.
        typical.may_have_row_names and not typical.numeric[0] and not follows_words,
    )


def _are_numbered_names(typical: Typical, line: int, cells: list[str], options: ReadOptions) -> bool:
    """Names can be numbers: pandas writes 0,1,2 for an array, and spectra have wavelengths."""
    columns = list(zip(*(row for row in typical.rows if row != cells), strict=True))
    if len(cells) != typical.width or not columns:
        return False
    words = [(cell, column) for cell, column in zip(cells, columns, strict=True) if is_word(cell)]
    numbers = [(cell, column) for cell, column in zip(cells, columns, strict=True) if is_quantity(cell)]
    if any(cell in column for cell, column in words):
        return False
    if any(cell.casefold() in ("id", *LABEL_WORDS) for cell, _ in words):
        return True
    if not numbers or not all(cell.isdecimal() and len(cell) < 10 for cell, _ in numbers):
        return False
    if not cells[0] and columns[0][0] == "0" and typical.may_have_row_names:  # above pandas' index
        return True

    steps = [int(right) - int(left) for (left, _), (right, _) in pairwise(numbers)]
    stand_out = [_stands_out(cell, column) for cell, column in numbers]
    is_long_series = len(numbers) > 3
    if numbers[0][0] == "0" and set(steps) <= {1}:  # as pandas counts
        cannot_be_cells = [all(map(is_word, column)) for _, column in numbers]
        cannot_be_cells += [
            cell.casefold() in HINT_WORDS or all(map(is_number, column)) for cell, column in words
        ]
        if any(cannot_be_cells) or (len(cells) > 2 and (not cells[0] or is_long_series or any(stand_out))):
            return True
        # A 0 is at home in a column of 0 and 1, and before 1, 2, 3.
        is_at_home = set(columns[0]) <= {"0", "1"} or columns[0][:3] == ("1", "2", "3")
        is_in_doubt = len(numbers) > 2 or (steps and (any(stand_out) or not (words or is_at_home)))
    elif words:
        names_classes = any(min(map(column.count, column)) > 1 for _, column in words)
        return len(set(steps)) == 1 and steps[0] != 0 and (is_long_series or all(stand_out)) and names_classes
    else:
        # pandas.concat counts each part from 0, as in 0,1,0.
        starts = [cell for (cell, _), step in zip(numbers, [0, *steps], strict=True) if step != 1]
        are_joined = starts == ["0", "0"] and 1 in steps
        is_in_doubt = any(stand_out) if are_joined else len(steps) > 1 and min(steps) > 0 and all(stand_out)
    if is_in_doubt and options.header is None:
        raise AmbiguousTextError(
            "Line {line} ({text}) may name the columns, or be a row. Say whether there is a header.",
            line=line,
            text=clip(" ".join(cells)),
        ).likeliest_with(header=False)
    return False


def _stands_out(integer: str, column: tuple[str, ...]) -> bool:
    """It is the only whole number in the column, or a third value where many rows have two."""
    if not any(cell.lstrip("+-").isdecimal() for cell in column):
        return len(column) > 1
    return integer not in column and len(set(column)) <= 2 < len(column) - 1


def _check_side_by_side(line: int, names: list[str]) -> None:
    """Books fold a long table into two halves. Read as one, the first half's label would be a feature."""
    once = list(dict.fromkeys(names))
    if 1 < len(once) < len(names) and names == once * (len(names) // len(once)):
        raise AmbiguousTextError(
            "Line {line} repeats its names ({names}), as tables side by side do. "
            "Put them one below the other, or give each column a name of its own.",
            line=line,
            names=listing(once),
        ).likeliest_with(header=True)


def _check_split_decimals(typical: Typical, line: int, names: list[str]) -> None:
    """In "5,1,3,5" below two names, the commas are both separators and decimal marks."""
    is_header = len(names) > 1 and all(map(is_word, names)) and not is_comment(names[0])
    has_points = any("." in cell for cells in typical.rows for cell in cells)
    extra_cells = typical.filled_width - len(names)
    if is_header and not has_points and int(typical.may_have_row_names) < extra_cells <= len(names):
        raise InputError(
            "Line {line} has {names} names ({text}) but the rows have {cells} cells. If commas are also "
            "decimal marks, save the file with semicolons. Otherwise turn the header off.",
            line=line,
            names=len(names),
            text=clip(",".join(names)),
            cells=typical.filled_width,
        )
