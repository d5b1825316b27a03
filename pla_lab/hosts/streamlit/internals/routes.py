"""What the app serves beside Streamlit: the player's files, a page with a head start on them, gestures and downloads."""

import gzip
import hashlib
import json
import re
import secrets
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, cached_property
from importlib.metadata import version
from pathlib import Path
from weakref import WeakValueDictionary

from starlette.concurrency import run_in_threadpool
from starlette.requests import ClientDisconnect, Request
from starlette.responses import HTMLResponse, Response
from starlette.routing import Route
from streamlit import config, file_util
from streamlit.url_util import make_url_path

from pla_lab.data.paths import HOME
from pla_lab.player import STATIC, bundle, modules, plotly_script

MOST_GESTURE_BYTES = 20 * 2**20  # well above all that a tab can store
_AS_IT_IS = {"Content-Encoding": "identity"}  # compressing would take longer than sending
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


class Download:
    """A file at an address that nobody can guess, for as long as something else holds this object."""

    def __init__(self, content: bytes | str) -> None:
        self.content, token = content, secrets.token_hex()
        self.path, _DOWNLOADS[token] = f"downloads/{token}", self


_DOWNLOADS: WeakValueDictionary[str, Download] = WeakValueDictionary()


async def _send_download(request: Request) -> Response:
    if not (download := _DOWNLOADS.get(request.path_params["token"])):
        return Response(status_code=404)
    headers = _AS_IT_IS | {"Content-Disposition": "attachment", "Cache-Control": "no-store"}
    return Response(download.content, headers=headers, media_type="application/octet-stream")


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


async def _respond_with_page(_request: Request) -> Response:
    return HTMLResponse(_page(), headers={"Cache-Control": "no-cache"})


async def _take_gestures(request: Request) -> Response:
    # Imported late, so that the server listens sooner.
    from pla_lab.hosts.streamlit.bridge import MalformedError, answer

    try:
        parcel = await run_in_threadpool(answer, await request.body())
    except (ClientDisconnect, MalformedError):
        return Response(status_code=400)
    return Response(parcel, 404 if parcel is None else 200, _AS_IT_IS)


def routes() -> list[Route]:
    pages = ["", *(script.stem for script in (HOME / "pages").glob("*.py"))]
    answers: dict[str, Callable[[Request], object]] = dict.fromkeys(pages, _respond_with_page)
    answers["downloads/{token}"] = _send_download
    answers |= {file.path: file.respond for file in (PLAYER_SCRIPT, PLOTLY)}
    base = config.get_option("server.baseUrlPath")
    return [
        *(Route(make_url_path(base, path), answer) for path, answer in answers.items()),
        Route(
            make_url_path(base, "gestures"),
            _take_gestures,
            methods=["POST"],
            max_body_size=MOST_GESTURE_BYTES,
        ),
    ]
