"""Bringing in a file. One that cannot be used never replaces the current data."""

from collections.abc import Callable

import streamlit as st

from pla_core import InputError
from pla_core.messages import Message
from pla_lab.data.dataset import class_name
from pla_lab.data.files import File
from pla_lab.data.tables import MAX_BYTES, ColumnChoices, select_like
from pla_lab.hosts.streamlit.visit import Unsettled, Visit
from pla_lab.hosts.streamlit.widgets import note
from pla_lab.text.i18n import _, say


def try_file(visit: Visit, file: File, choices: ColumnChoices) -> None:
    try:
        visit.setup.use_file(file, choices)
    except InputError as error:
        visit.unsettled = Unsettled(file, choices, error.message)
    else:
        visit.unsettled, visit.wants_upload = None, False


def _new_file(visit: Visit, file: File) -> None:
    try_file(visit, *visit.setup.as_last_edited(file))


def uploader(visit: Visit, name: str, label: str, use: Callable[[File], None]) -> None:
    key = f"upload-{name}"

    def arrived() -> None:
        if uploaded := st.session_state[key]:
            with visit.reporting():
                use(File(uploaded.name, uploaded.getvalue()))

    st.file_uploader(label, key=key, on_change=arrived, max_upload_size=round(MAX_BYTES / 2**20))


def upload_controls(visit: Visit) -> None:
    uploader(
        visit,
        "data",
        _("CSV, text, Excel or LIBSVM, up to 50 MB"),
        lambda file: _new_file(visit, file),
    )

    def use_pasted() -> None:
        _new_file(visit, File("pasted.txt", st.session_state["pasted"].encode()))

    with st.popover(_("Paste a table"), width="stretch"), st.form("paste", border=False):
        st.text_area(_("Rows from a spreadsheet or a text file"), key="pasted", height=180)
        st.form_submit_button(_("Use this table"), on_click=use_pasted)


def describe_file(visit: Visit) -> None:
    """Which class is which, always; and anything that was left out."""
    if visit.unsettled and visit.page != "Data":
        note(f"{visit.unsettled.file.name}: {say(visit.unsettled.problem)}", "bad")
        st.page_link("pages/Data.py", label=_("Settle it on the Data page"), icon=":material/arrow_forward:")
    file, selection = visit.setup.file, visit.session.original().selection
    if (
        file is None
        or selection is None
        or (visit.setup.source.kind == "sample" and len(selection.classes) <= 2)
    ):
        return
    data = selection.dataset
    parts = [
        file.name,
        f"{_('Label column')}: {data.label}",
        f"+1: {class_name(data.positive)}",
        f"−1: {class_name(data.negative)}",
    ]
    if selection.left_out:
        parts.append(_("Left out: {names}", names=", ".join(selection.left_out)[:80]))
    if selection.dropped:
        parts.append(_("Rows dropped: {count:,}", count=selection.dropped))
    if visit.page != "Data":
        parts += [say(each) for each in selection.notes[:2]]
    note("\n".join(parts))


def test_file_controls(visit: Visit) -> None:
    setup = visit.setup

    def use(file: File) -> None:
        with visit.reporting(Message("The test file does not fit: {cause}")):
            if training := visit.session.original().selection:
                matched = file.read_like(visit.setup.file)
                select_like(matched.table, training)
                setup.test_upload = matched

    if setup.test_upload is None:
        uploader(visit, "test", _("Or a test file"), use)
        return
    st.button(_("Remove the test file"), on_click=setattr, args=(setup, "test_upload", None))
    if test := visit.session.test_selection():
        used = _("Rows used: {count:,}", count=len(test.dataset.y))
        dropped = [_("Line {line}", line=line) + f": {say(why)}" for line, why in test.dropped_lines(3)]
        counts = [used, _("Rows dropped: {count:,}", count=test.dropped)]
        note("\n".join([setup.test_upload.name, *counts, *dropped]))
