"""The player's scripts, which a browser keeps, and Streamlit's page with a head start on them."""

import gzip
import hashlib
import json
import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, cached_property
from importlib.metadata import version
from pathlib import Path

from starlette.requests import Request
from starlette.responses import HTMLResponse, Response
from streamlit import file_util

from pla_lab.player import STATIC, bundle, modules, plotly_script

STREAMLIT = Path(file_util.get_static_dir())
# Streamlit would fetch the code of these only when the first run asks for them.
FIRST_WIDGETS = ("BidiComponent", "Html", "PageLink", "Button", "ButtonGroup", "Selectbox")

STYLES = [STATIC / "player.css", Path(__file__).with_name("frame.css")]

# Any change gives the files new addresses.
_SOURCES = [*modules().values(), *STYLES, *STATIC.parent.glob("*.py")]
_EDITION = hashlib.sha256(
    b"".join([version("plotly").encode(), *map(Path.read_bytes, _SOURCES)])
).hexdigest()[:12]


@dataclass(frozen=True)
class Script:
    name: str
    make: Callable[[], str]

    @property
    def path(self) -> str:
        return f"files/{_EDITION}/{self.name}"

    @cached_property
    def _zipped(self) -> bytes:
        return gzip.compress(self.make().encode(), 1)

    def respond(self, _request: Request) -> Response:
        headers = {"Content-Encoding": "gzip", "Cache-Control": "public, max-age=31536000, immutable"}
        return Response(self._zipped, headers=headers, media_type="text/javascript")


def _player() -> str:
    """It brings the styles, so that it also works in Streamlit's plain page, as for a mistyped address."""
    style = json.dumps("".join(file.read_text("utf-8") for file in STYLES))
    # In the body, they come after Streamlit's own.
    styling = f'document.body.appendChild(document.createElement("style")).textContent = {style};'
    return "\n".join([styling, bundle("hosts/streamlit.js")])


PLAYER_SCRIPT = Script("player.js", _player)
PLOTLY = Script("plotly.js", lambda: plotly_script() + "\nexport default window.Plotly;")


def _chunks() -> list[str]:
    """Streamlit's files for the first widgets, and those that they import."""
    scripts = STREAMLIT / "static" / "js"
    names = [file.name for widget in FIRST_WIDGETS for file in scripts.glob(f"{widget}.*.js")]
    for name in names:
        if not name.startswith("index."):  # the page has that one already
            imported = re.findall(r'from"\./([^"]+)"', (scripts / name).read_text("utf-8"))
            names += [each for each in dict.fromkeys(imported) if each not in names]
    return [f"static/js/{name}" for name in names]


@cache
def _page() -> str:
    early = [*_chunks(), PLOTLY.path]
    additions = [
        f'<script>import("./{PLAYER_SCRIPT.path}")</script>',
        *(f'<link rel="modulepreload" crossorigin href="./{path}">' for path in early),
    ]
    streamlits = (STREAMLIT / "index.html").read_text("utf-8")
    return streamlits.replace("</body>", "\n".join([*additions, "</body>"]))


async def respond_with_page(_request: Request) -> Response:
    return HTMLResponse(_page(), headers={"Cache-Control": "no-cache"})
