"""What Streamlit knows of the rerun that is under way."""

from contextlib import AbstractContextManager

from streamlit.runtime.scriptrunner import ScriptRunContext, get_script_run_ctx
from streamlit.runtime.uploaded_file_manager import UploadedFile


def _context() -> ScriptRunContext:
    context = get_script_run_ctx()
    assert context
    return context


def on_every_page() -> AbstractContextManager[None]:
    """What is drawn inside stays through a page switch. The browser would otherwise build it again."""
    return _context().run_with_active_hash(_context().pages_manager.main_script_hash)


def stop_if_outdated() -> None:
    """Ends this rerun if the visitor has asked for another."""
    _context().yield_check()


def take(file: UploadedFile) -> bytes:
    """An uploaded file's content. Streamlit would keep its own copy for as long as the session lasts."""
    _context().uploaded_file_mgr.remove_file(_context().session_id, file.file_id)  # type: ignore[attr-defined]
    return file.getvalue()
