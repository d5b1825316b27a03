"""The scripts and styles that all the widgets of one kernel share."""

import hashlib
from functools import cache

from ipywidgets import Widget
from traitlets import Unicode

from pla_lab.player import STATIC, bundle, plotly_script


class Library(Widget):  # type: ignore[misc]
    """A widget that is never displayed. Jupyter sends its state once, and again after a reload of the page,
    whichever cells are cleared and however busy the kernel is by then.
    """

    script = Unicode().tag(sync=True)
    plotly = Unicode().tag(sync=True)
    styles = Unicode().tag(sync=True)
    digest = Unicode().tag(sync=True)  # a page that has these from another kernel does not run them again


@cache
def _library() -> Library:
    parts = {
        "script": bundle("hosts/notebook.js"),
        "plotly": plotly_script(),
        "styles": "".join((STATIC / name).read_text("utf-8") for name in ("player.css", "front/front.css")),
    }
    return Library(**parts, digest=hashlib.sha256("".join(parts.values()).encode()).hexdigest())


def shared_library() -> Library:
    if _library().comm is None:  # Widget.close_all() has closed it
        _library.cache_clear()
    return _library()
