"""Bringing in a file. One that cannot be used never replaces the current data."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

import streamlit as st

from pla_core import InputError
from pla_lab.data.files import File, Upload
from pla_lab.data.tables import MAX_BYTES, AmbiguousLabelError, ColumnChoices
from pla_lab.hosts.streamlit.internals.reruns import stop_if_outdated, take
from pla_lab.hosts.streamlit.visit import Unsettled, Visit


def bring_in(visit: Visit, upload: Upload, use: Callable[[], None]) -> None:
    """Reads the file when there is room for it, and then calls `use`, unless that was cancelled meanwhile."""
    with visit.quota.reading(upload.size, is_held=any(upload.files == each.files for each in visit.uploads)):
        with suppress(InputError):  # `use` says what is wrong with it
            upload.table  # noqa: B018 (reads the file)
        stop_if_outdated()
        use()
        visit.count_files()


def try_upload(visit: Visit, upload: Upload, choices: ColumnChoices | None = None) -> None:
    """Without `choices`, the current ones carry over if it is the current file."""
    bring_in(visit, upload, partial(_use_upload, visit, upload, choices))


def _use_upload(visit: Visit, upload: Upload, choices: ColumnChoices | None) -> None:
    setup = visit.setup
    try:
        if choices and setup.reading and upload is setup.reading.upload:
            setup.choose_columns(choices)
        else:
            setup.use_upload(upload, choices)
    except InputError as error:
        candidates = error.candidates if isinstance(error, AmbiguousLabelError) else ()
        visit.unsettled = Unsettled(upload, choices or ColumnChoices(), error.message, candidates)
    else:
        visit.unsettled, visit.wants_upload = None, False


def uploader(
    visit: Visit, name: str, label: str, use: Callable[[Upload], None], *, several: bool = True, **how: Any
) -> None:
    """Files that are chosen together make one table."""
    edition = visit.widget_editions[f"upload-{name}"]
    key = f"upload-{name}-{edition}"

    def arrived() -> None:
        # A browser that is behind reports the old box again, whose files have been taken.
        if edition == visit.widget_editions[f"upload-{name}"] and (uploaded := st.session_state[key]):
            # An empty box takes its place, or the next file would be added to these.
            visit.widget_editions[f"upload-{name}"] += 1
            files = [File(each.name, take(each)) for each in (uploaded if several else [uploaded])]
            upload = Upload(tuple(sorted(files, key=lambda file: file.name)), language=visit.language)
            visit.acts.append(partial(use, upload))

    how |= {"accept_multiple_files": several, "max_upload_size": round(MAX_BYTES / 2**20)}
    st.container(key=f"upload-{name}").file_uploader(label, key=key, on_change=arrived, **how)
