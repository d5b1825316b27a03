"""The sidebar's boxes for a data file and a test file, and what it says of each."""

from collections.abc import Iterable
from dataclasses import replace
from functools import partial

import streamlit as st

from pla_core import InputError
from pla_core.messages import Message
from pla_lab.data.dataset import class_name
from pla_lab.data.files import Upload
from pla_lab.data.tables import ColumnChoices, class_counts
from pla_lab.data.tables.cells import clip, listing
from pla_lab.hosts.streamlit.reading_controls import reading_controls, reading_popover
from pla_lab.hosts.streamlit.uploads import bring_in, try_upload, uploader
from pla_lab.hosts.streamlit.visit import Unsettled, Visit
from pla_lab.hosts.streamlit.widgets import act, act_on, note
from pla_lab.session.panel import earlier_tables, return_to_table
from pla_lab.text.formatting import as_markdown
from pla_lab.text.i18n import _, say

MOST_CANDIDATES = 12


def _new_upload(visit: Visit, upload: Upload) -> None:
    try_upload(visit, *visit.setup.as_last_read(upload))


def upload_controls(visit: Visit) -> None:
    about = _(
        "CSV, text, Excel, LIBSVM, ARFF, JSON, numpy or MATLAB. Choose several files together for one "
        "class in each, or for features and their labels."
    )
    uploader(visit, "data", _("A table, up to 50 MB"), partial(_new_upload, visit), help=about)

    def use_pasted() -> None:
        pasted = Upload.of("pasted.txt", st.session_state["pasted"].encode())
        visit.acts.append(partial(_new_upload, visit, pasted))
        st.session_state["paste-box"] = False  # it would cover what there is to say about the table

    box = st.popover(_("Paste a table"), width="stretch", key="paste-box", on_change="rerun")
    with box, st.form("paste", border=False):
        st.text_area(_("Rows from a spreadsheet or a text file"), key="pasted", height=180)
        st.form_submit_button(_("Use this table"), on_click=use_pasted)
    _earlier_uploads(visit)


def _earlier_uploads(visit: Visit) -> None:
    earlier = {key: say(title) for key, title in earlier_tables(visit.setup).items()}

    def go_back(table: str) -> None:
        return_to_table(visit.setup, table)
        visit.unsettled, visit.wants_upload = None, False

    if earlier:
        key, label = f"earlier-{hash(tuple(earlier))}", _("Back to an earlier table")
        st.selectbox(
            label,
            earlier,
            None,
            earlier.__getitem__,
            key,
            on_change=act_on(key, go_back),
            placeholder=label,
            label_visibility="collapsed",
        )


def show_unsettled(visit: Visit, unsettled: Unsettled) -> None:
    upload = unsettled.upload
    if not unsettled.candidates:
        note(f"{upload.name}: {say(unsettled.problem)}", "bad")
        return
    note(_("{file}: which column is the label?", file=upload.name), "warn")
    with st.container(horizontal=True, gap="small"):
        for place, name in enumerate(unsettled.candidates[:MOST_CANDIDATES]):
            text = f"{clip(name, 24)} ({listing(list(class_counts(upload.table, name)), 3)})"
            st.button(
                as_markdown(text),  # a button reads Markdown
                key=f"candidate-{place}",
                on_click=act(try_upload, visit, upload, replace(unsettled.choices, label=name)),
            )


def describe_file(visit: Visit) -> None:
    """Which class is which, always; and anything that was left out."""
    setup, reading = visit.setup, visit.session.reading
    if visit.unsettled and setup.page != "Data":
        show_unsettled(visit, visit.unsettled)
        st.page_link("pages/Data.py", label=_("Settle it on the Data page"), icon=":material/arrow_forward:")
    if reading is None or (setup.source == "sample" and len(reading.dataset.classes) <= 2):
        return
    data, selection = reading.dataset, reading.selection_if_unchanged
    parts = [reading.upload.name, _("{setting}: {value}", setting=_("Label column"), value=data.label)]
    if setup.settings.multiclass:
        parts.append(_("Classes: {names}", names=listing(list(visit.session.dataset().class_counts()), 10)))
    else:
        parts += [f"+1: {class_name(data.positive)}", f"−1: {class_name(data.negative)}"]
    if reading.choices.first_rows:
        parts.append(_("Only the first {count:,} rows", count=reading.choices.first_rows))
    if selection is None:
        parts.append(_("These are the rows as they were saved. This release would read the file otherwise."))
    else:
        if selection.left_out:
            parts.append(_("Left out: {names}", names=", ".join(selection.left_out)[:80]))
        if selection.dropped:
            parts.append(_("Rows dropped: {count:,}", count=selection.dropped))
        if setup.page != "Data":
            parts += [say(each) for each in selection.notes[:2]]
            if len(selection.table.sheets) > 1:
                parts.insert(1, _("{setting}: {value}", setting=_("Sheet"), value=reading.sheet))
    note("\n".join(parts))
    guessed = selection and selection.table.options.encoding not in (None, "ascii")
    if guessed and setup.source == "upload" and setup.page != "Data":
        reading_controls("sidebar", reading.upload, partial(try_upload, visit), only="encoding")


def test_file_controls(visit: Visit) -> None:
    setup = visit.setup

    def use(upload: Upload | None) -> None:
        try:
            setup.use_test(upload)
        except InputError as error:
            visit.unsettled_test = Unsettled(upload, ColumnChoices(), error.message) if upload else None
        else:
            visit.unsettled_test = None

    def try_test(upload: Upload) -> None:
        bring_in(visit, upload, partial(use, upload))

    test, unsettled = visit.session.test_reading, visit.unsettled_test
    if test is None:
        uploader(
            visit,
            "test",
            _("Test on a file"),
            lambda upload: try_test(upload.read_like(setup.reading, "test")),
        )
    else:
        st.button(_("Remove the test file"), on_click=act(use, None))
        parts = [test.upload.name, _("Rows used: {count:,}", count=len(test.dataset.X))]
        if selection := test.selection_if_unchanged:
            parts.append(_("Rows dropped: {count:,}", count=selection.dropped))
            parts += by_line(selection.dropped_lines(3))
            parts += [say(each) for each in selection.all_notes]
        note("\n".join(parts))
    if unsettled:
        note(f"{unsettled.upload.name}: {say(unsettled.problem)}", "bad")
    if shown := unsettled or test:
        reading_popover("test", shown.upload, try_test)


def by_line(reasons: Iterable[tuple[int, Message]]) -> list[str]:
    return [_("Line {line}", line=line) + f": {say(why)}" for line, why in reasons]
