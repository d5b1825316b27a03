"""Bringing in a file. One that cannot be used never replaces the current data."""

from collections.abc import Callable
from functools import partial

import streamlit as st

from pla_core import InputError
from pla_lab.data.dataset import class_name
from pla_lab.data.files import Upload
from pla_lab.data.tables import MAX_BYTES, ColumnChoices
from pla_lab.hosts.streamlit.reading_controls import reading_popover
from pla_lab.hosts.streamlit.visit import Unsettled, Visit
from pla_lab.hosts.streamlit.widgets import note
from pla_lab.text.i18n import _, say


def try_upload(visit: Visit, upload: Upload, choices: ColumnChoices | None = None) -> None:
    """Without `choices`, the current ones carry over if it is the current file."""
    setup = visit.setup
    try:
        if choices and setup.reading and upload is setup.reading.upload:
            setup.choose_columns(choices)
        else:
            setup.use_upload(upload, choices)
    except InputError as error:
        visit.unsettled = Unsettled(upload, choices or ColumnChoices(), error.message)
    else:
        visit.unsettled, visit.wants_upload = None, False


def _new_upload(visit: Visit, upload: Upload) -> None:
    try_upload(visit, *visit.setup.as_last_read(upload))


def uploader(visit: Visit, name: str, label: str, use: Callable[[Upload], None]) -> None:
    key = f"upload-{name}"

    def arrived() -> None:
        if uploaded := st.session_state[key]:
            with visit.reporting():
                use(Upload.of(uploaded.name, uploaded.getvalue()))

    st.file_uploader(label, key=key, on_change=arrived, max_upload_size=round(MAX_BYTES / 2**20))


def upload_controls(visit: Visit) -> None:
    uploader(visit, "data", _("CSV, text, Excel or LIBSVM, up to 50 MB"), partial(_new_upload, visit))

    def use_pasted() -> None:
        _new_upload(visit, Upload.of("pasted.txt", st.session_state["pasted"].encode()))

    with st.popover(_("Paste a table"), width="stretch"), st.form("paste", border=False):
        st.text_area(_("Rows from a spreadsheet or a text file"), key="pasted", height=180)
        st.form_submit_button(_("Use this table"), on_click=use_pasted)
    _earlier_uploads(visit)


def _earlier_uploads(visit: Visit) -> None:
    earlier = {each.key: each for each in reversed(visit.setup.earlier_uploads)}

    def go_back() -> None:
        visit.setup.show_upload(earlier[st.session_state[key]])
        visit.unsettled, visit.wants_upload = None, False

    def title(key: str) -> str:
        train = earlier[key].train
        return _("{name}, rows: {count:,}", name=train.upload.name, count=len(train.dataset.X))

    if earlier:
        key, label = f"earlier-{hash(tuple(earlier))}", _("Back to an earlier table")
        st.selectbox(
            label,
            earlier,
            None,
            title,
            key,
            on_change=go_back,
            placeholder=label,
            label_visibility="collapsed",
        )


def describe_file(visit: Visit) -> None:
    """Which class is which, always; and anything that was left out."""
    setup, reading = visit.setup, visit.setup.reading
    if visit.unsettled and setup.page != "Data":
        note(f"{visit.unsettled.upload.name}: {say(visit.unsettled.problem)}", "bad")
        st.page_link("pages/Data.py", label=_("Settle it on the Data page"), icon=":material/arrow_forward:")
    if reading is None or (setup.source == "sample" and len(reading.dataset.classes) <= 2):
        return
    data, selection = reading.dataset, reading.selection_if_unchanged
    parts = [
        reading.upload.name,
        f"{_('Label column')}: {data.label}",
        f"+1: {class_name(data.positive)}",
        f"−1: {class_name(data.negative)}",
    ]
    if selection is None:
        parts.append(_("These are the rows as they were saved. This release would read the file otherwise."))
    else:
        if selection.left_out:
            parts.append(_("Left out: {names}", names=", ".join(selection.left_out)[:80]))
        if selection.dropped:
            parts.append(_("Rows dropped: {count:,}", count=selection.dropped))
        if setup.page != "Data":
            parts += [say(each) for each in selection.notes[:2]]
    note("\n".join(parts))


def test_file_controls(visit: Visit) -> None:
    setup = visit.setup

    def use(upload: Upload | None) -> None:
        try:
            setup.use_test(upload)
        except InputError as error:
            visit.unsettled_test = Unsettled(upload, ColumnChoices(), error.message) if upload else None
        else:
            visit.unsettled_test = None

    test, unsettled = setup.test, visit.unsettled_test
    if test is None:
        uploader(visit, "test", _("Or a test file"), lambda upload: use(upload.read_like(setup.reading)))
    else:
        st.button(_("Remove the test file"), on_click=use, args=(None,))
        parts = [test.upload.name, _("Rows used: {count:,}", count=len(test.dataset.X))]
        if selection := test.selection_if_unchanged:
            parts.append(_("Rows dropped: {count:,}", count=selection.dropped))
            parts += [
                _("Line {line}", line=line) + f": {say(why)}" for line, why in selection.dropped_lines(3)
            ]
            parts += [say(each) for each in (*test.upload.table.notes, *selection.notes)]
        note("\n".join(parts))
    if unsettled:
        note(f"{unsettled.upload.name}: {say(unsettled.problem)}", "bad")
    if shown := unsettled or test:
        reading_popover("test", shown.upload, use)
