"""How much of a set-up goes into a browser's copy, a saved file and a link."""

import json
from dataclasses import replace
from itertools import takewhile

import numpy as np

from pla_core import InputError
from pla_lab.data.dataset import Dataset
from pla_lab.data.files import Reading, Upload
from pla_lab.data.samples import SAMPLES
from pla_lab.data.tables import ColumnChoices
from pla_lab.session.handwork import EditHistory, Handwork
from pla_lab.session.pages import PAGES
from pla_lab.session.results import Results
from pla_lab.session.setup import SMALL_UPLOAD_BYTES, Setup, Uploaded

MOST_LINKED_NUMBERS = 100_000  # past this, no table has a chance of fitting in a link


def for_browser(setup: Setup) -> Setup:
    """Everything but a large upload. Its choices and edits stay, and return when it comes again."""
    large = setup.uploaded is not None and setup.uploaded.size > SMALL_UPLOAD_BYTES
    return replace(setup, uploaded=None, replay=None) if large else setup


def for_file(setup: Setup) -> Setup:
    """Everything but what came from earlier uploads, which whoever gets the file was never meant to see."""
    digest = setup.uploaded.train.upload.digest if setup.uploaded else None
    return replace(
        setup,
        earlier_uploads=[],
        earlier_printed="",
        readings={name: each for name, each in setup.readings.items() if name in SAMPLES},
        histories={
            key: each
            for key, each in setup.histories.items()
            if json.loads(key).get("file") in (None, digest)
        },
    )


def for_link(setup: Setup, *, with_table: bool) -> Setup:
    """What is on show and no more. Of an upload that is nothing, unless `with_table`."""
    chosen = setup.chosen | (setup.shown_replay.settings if setup.shown_replay else {})
    linked, shown = Setup(chosen, setup.page, pinned=setup.pinned), setup.history.present
    # A trace spells out the rows that it updates on.
    if not PAGES[setup.page].checks or (setup.source == "upload" and not with_table):
        linked.change(printed="", updates=None)
    if setup.source == "sample":
        linked.readings = {
            name: each for name, each in setup.readings.items() if name == setup.value("sample")
        }
    if setup.source == "upload":
        if not (with_table and setup.uploaded):
            linked.change(probe=None)
            return linked
        results = Results(setup)
        edited, test = results.dataset(), results.test_set()
        table = _table_alone(edited, None)
        linked.uploaded = Uploaded(table, _table_alone(test, table) if test else None)
        new_ids = dict(zip(edited.ids.tolist(), table.dataset.ids.tolist(), strict=True))
        followed = takewhile(new_ids.__contains__, shown.picks.rows if shown.picks else ())
        rows = tuple(new_ids[row] for row in followed)
        shown = Handwork(picks=shown.picks and replace(shown.picks, rows=rows))
    linked.histories = {linked.source_key: EditHistory(shown)}
    return linked


def _table_alone(dataset: Dataset, training: Reading | None) -> Reading:
    """The rows, columns and classes in use, without the rest of their file."""
    if dataset.X.size > MOST_LINKED_NUMBERS:
        raise InputError("There are too many points for a link. Save the set-up as a file instead.")
    used, class_of = np.unique(dataset.class_of, return_inverse=True)
    classes = tuple(dataset.classes[place] for place in used)
    dataset = replace(dataset, class_of=class_of, classes=classes, ids=np.arange(len(class_of)) + 2)
    choices = ColumnChoices(
        label=dataset.label,
        features=dataset.features,
        positive=dataset.positive if dataset.positive in classes else None,
        negative=dataset.negative if dataset.negative in classes else None,
    )
    return Reading(Upload.of_dataset(dataset), choices, choices, dataset, None, training)
