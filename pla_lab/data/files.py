"""What people upload, and the data set that was read from it."""

import hashlib
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import PurePath

import numpy as np

from pla_core import InputError
from pla_core.checks import check_no_underflow, check_points
from pla_lab.data.dataset import Dataset
from pla_lab.data.tables import (
    MAX_BYTES,
    ColumnChoices,
    ReadOptions,
    Selection,
    Table,
    columns_csv,
    join_labels,
    join_tables,
    read_table,
    select,
    select_like,
)
from pla_lab.data.tables.sheets import Role
from pla_lab.data.tables.table import unique_names
from pla_lab.text.i18n import language

Names = dict[str, str]


@dataclass(frozen=True)
class File:
    name: str
    content: bytes = field(repr=False)


@dataclass(frozen=True, eq=False)
class Upload:
    """The files that make one table, and how they are to be read."""

    files: tuple[File, ...]
    options: ReadOptions = field(default_factory=ReadOptions)
    has_labels: bool = False  # the last file holds the labels. Otherwise the files' shapes tell.
    language: str = field(default_factory=language.get)  # of whoever brought it, which hints at the encoding
    role: Role = "train"
    taken: str | None = None  # the sheet that training uses, if it has the same file

    @staticmethod
    def of(name: str, content: bytes) -> "Upload":
        return Upload((File(name, content),))

    @staticmethod
    def of_dataset(dataset: Dataset) -> "Upload":
        """A table for rows that came without their file. The ids of its rows count from 2, as its lines do."""
        classes = [dataset.classes[place] for place in dataset.class_of.tolist()]
        content = columns_csv(
            {**dict(zip(dataset.features, dataset.X.T, strict=True)), dataset.label: classes}
        )
        return Upload((File("table.csv", content),), ReadOptions(header=True))

    @property
    def name(self) -> str:
        return ", ".join(file.name for file in self.files)

    @property
    def size(self) -> int:
        return sum(len(file.content) for file in self.files)

    @cached_property
    def digest(self) -> str:
        return hashlib.sha256(b"".join(file.content for file in self.files)).hexdigest()[:16]

    @cached_property
    def table(self) -> Table:
        if len(self.files) == 1:
            return read_table(self.files[0].content, self.options, self.role, self.taken, self.language)
        if self.size > MAX_BYTES:
            raise InputError(
                "Together the files are larger than the limit of {limit} MB.", limit=MAX_BYTES // 2**20
            )
        if self.has_labels:
            labels = self._part(self.files[-1], ReadOptions(encoding=self.options.encoding))
            return join_labels(self._part(self.files[0], self.options), labels)
        stems = unique_names([PurePath(file.name.removesuffix(".gz")).stem for file in self.files])
        return join_tables(
            {stem: self._part(file, self.options) for stem, file in zip(stems, self.files, strict=True)}
        )

    def _part(self, file: File, options: ReadOptions) -> Table:
        try:
            return replace(self, files=(file,), options=options).table
        except InputError as error:
            raise InputError("In {file}: {why}", file=file.name, why=error.message) from error

    def read_like(self, training: "Reading | None", role: Role) -> "Upload":
        """A test or prediction file starts from the training file's options, but has a sheet of its own."""
        options = replace(training.upload.options, sheet=None) if training else self.options
        taken = training.sheet if training and training.upload.digest == self.digest else None
        return replace(self, options=options, role=role, taken=taken)


@dataclass(eq=False)
class Reading:
    """A data set that can be trained on, with the upload and the choices that gave it.

    One from a saved file is not read again until something needs the table itself.
    """

    upload: Upload
    asked: ColumnChoices  # what the visitor chose; the rest was proposed
    choices: ColumnChoices  # the same, with the proposals filled in
    dataset: Dataset
    sheet: str | None
    training: "Reading | None" = None  # of a test set: what its columns were matched to

    @staticmethod
    def of(upload: Upload, asked: ColumnChoices, training: "Reading | None" = None) -> "Reading":
        selection = _select(upload, asked, training)
        check_no_underflow(check_points(selection.dataset.X))
        reading = Reading(
            upload, asked, selection.choices, selection.dataset, upload.table.options.sheet, training
        )
        reading.selection = selection
        return reading

    @cached_property
    def selection(self) -> Selection:
        return _select(self.upload, self.choices, self.training)

    @cached_property
    def selection_if_unchanged(self) -> Selection | None:
        """None if the rows came from a saved file, and reading that file today gives others."""
        try:
            today = self.selection.dataset
        except InputError:
            return None
        same = np.array_equal(today.X, self.dataset.X) and np.array_equal(today.y, self.dataset.y)
        return self.selection if same else None

    @cached_property
    def of_every_class(self) -> "Reading":
        """Also the rows of classes that are on neither side, and any features that only they use."""
        if self.training:
            training = self.training.of_every_class
            return self if training is self.training else training.test_set(self.upload)
        if all(map(self.dataset.sign_of, self.dataset.classes)):
            return self
        return Reading.of(
            self.upload, replace(self.asked, label=self.choices.label, positive=None, negative=None)
        )

    def test_set(self, upload: Upload) -> "Reading":
        try:
            return Reading.of(upload, self.choices, self)
        except InputError as error:
            raise InputError("The test file does not fit: {cause}", cause=error.message) from error

    def read_again(self, upload: Upload) -> tuple["Reading", Names, Names]:
        """The same choices under other reading options, with the new names of its columns and classes.

        Another encoding or header spells names differently, so columns go by place and classes by their rows.
        """
        before, after = self.upload.table, upload.table
        if len(before.names) != len(after.names):
            return Reading.of(upload, ColumnChoices()), {}, {}
        columns = dict(zip(before.names, after.names, strict=True))
        unsided = replace(self.choices, positive=None, negative=None)
        old, new = select(before, unsided).dataset, select(after, _renamed(unsided, columns, {})).dataset
        _, in_old, in_new = np.intersect1d(old.ids, new.ids, assume_unique=True, return_indices=True)
        places, first = np.unique(old.class_of[in_old], return_index=True)
        classes = {
            old.classes[place]: new.classes[new.class_of[row]]
            for place, row in zip(places, in_new[first], strict=True)
        }
        return Reading.of(upload, _renamed(self.asked, columns, classes)), columns, classes


def _select(upload: Upload, choices: ColumnChoices, training: Reading | None) -> Selection:
    return select_like(upload.table, training.selection) if training else select(upload.table, choices)


def _renamed(choices: ColumnChoices, columns: Names, classes: Names) -> ColumnChoices:
    return replace(
        choices,
        label=choices.label and columns.get(choices.label, choices.label),
        features=choices.features and tuple(columns.get(name, name) for name in choices.features),
        one_hot=tuple(columns.get(name, name) for name in choices.one_hot),
        positive=choices.positive and classes.get(choices.positive, choices.positive),
        negative=choices.negative and classes.get(choices.negative, choices.negative),
    )
