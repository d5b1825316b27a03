"""The browser's side: plain JavaScript modules that draw a scene, keep the playhead and report gestures."""

from importlib.util import find_spec
from pathlib import Path

STATIC = Path(__file__).parent / "static"


def modules() -> dict[str, Path]:
    """Every JavaScript file, by its path within `STATIC`."""
    return {file.relative_to(STATIC).as_posix(): file for file in sorted(STATIC.rglob("*.js"))}


def plotly_folder() -> Path:
    """Where the `plotly` package keeps its own copy of plotly.js."""
    spec = find_spec("plotly")
    assert spec and spec.origin
    return Path(spec.origin).parent / "package_data"
