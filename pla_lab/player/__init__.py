"""The browser's side: plain JavaScript modules that draw a scene, keep the playhead and report gestures."""

from importlib.util import find_spec
from pathlib import Path

STATIC = Path(__file__).parent / "static"


def plotly_folder() -> Path:
    """Where the `plotly` package keeps its own copy of plotly.js."""
    spec = find_spec("plotly")
    assert spec and spec.origin
    return Path(spec.origin).parent / "package_data"
