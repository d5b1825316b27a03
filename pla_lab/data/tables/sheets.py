"""Which of a file's tables is read: a workbook has one on each sheet, and an archive one for each matrix."""

import re
from collections.abc import Callable
from dataclasses import replace
from typing import Literal, NamedTuple

from pla_core.messages import InputError, Message
from pla_lab.data.tables.cells import clip, folded, listing
from pla_lab.data.tables.labels import label_candidates
from pla_lab.data.tables.table import ReadOptions, Table

Role = Literal["train", "test", "predict"]

TEST_NAME, TRAINING_NAME = "(?i)test|val|dev|测试|測試|验证", "(?i)train|训练|訓練"
# The names that a role looks for, the best first.
_WANTED = {
    "train": (),
    "test": (TEST_NAME,),
    "predict": ("(?i)predict|new|unlabel|unknown|预测|預測", TEST_NAME),
}


class Sheet(NamedTuple):
    read: Callable[[ReadOptions], Table]
    is_visible: bool = True


# A file without sheets has one, named "".
Sheets = dict[str, Sheet]


def read_sheet(sheets: Sheets, options: ReadOptions, role: Role, taken: str | None) -> Table:
    if "" in sheets:
        return sheets[""].read(replace(options, sheet=None))
    names, visible = tuple(sheets), {name: sheet for name, sheet in sheets.items() if sheet.is_visible}
    if options.sheet is None:
        name, table = _default_sheet(visible, options, role, taken)
    else:
        name = _sheet_meant(options.sheet, names)
        table = sheets[name].read(options)
    if name == taken:
        table = table.with_note(Message("The sheet {name} is the one that is trained on.", name=clip(name)))
    if options.sheet is None and len(visible) > 1:
        note = Message("Read the sheet {name}. The sheets are: {names}.")
        table = table.with_note(note.filled(name=clip(name), names=listing(names)))
    return replace(table, options=replace(table.options, sheet=name), sheets=names)


def _sheet_meant(choice: str, names: tuple[str, ...]) -> str:
    """By its name, or by its number from 1."""
    meant = {str(n): name for n, name in enumerate(names, 1)} | {folded(name): name for name in names}
    if name := choice if choice in names else meant.get(folded(choice)):
        return name
    raise InputError(
        "There is no sheet {name}. The sheets are: {names}.", name=clip(choice), names=listing(names)
    )


def _default_sheet(sheets: Sheets, options: ReadOptions, role: Role, taken: str | None) -> tuple[str, Table]:
    """The first that is named for the role or has classes, or else the longest. So covers are passed over."""
    wanted = [name for pattern in _WANTED[role] for name in sheets if re.search(pattern, name)]
    last_resorts = [name for name in sheets if role != "train" and re.search(TRAINING_NAME, name)]
    tables, errors = dict[str, Table](), []
    for name in sorted(
        dict.fromkeys([*wanted, *sheets]), key=lambda name: (name == taken, name in last_resorts)
    ):
        if tables and name in (taken, *last_resorts):
            break
        try:
            tables[name] = table = sheets[name].read(options)
        except InputError as error:
            errors.append(error)
            continue
        if len(sheets) == 1 or name in wanted or (len(table) > 3 and label_candidates(table)):
            return name, table
    if not tables:
        raise errors[0] if errors else InputError("The file holds no table.")
    return max(tables.items(), key=lambda named: len(named[1]))
