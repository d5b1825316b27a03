"""What the app serves beside Streamlit: its page and scripts, gestures and downloads."""

import secrets
from collections.abc import Callable
from weakref import WeakValueDictionary

from starlette.concurrency import run_in_threadpool
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.routing import Route
from streamlit import config
from streamlit.url_util import make_url_path

from pla_lab.data.paths import HOME
from pla_lab.hosts.streamlit.internals.assets import PLAYER_SCRIPT, PLOTLY, respond_with_page

MOST_GESTURE_BYTES = 20 * 2**20  # well above all that a tab can store
_AS_IT_IS = {"Content-Encoding": "identity"}  # compressing would take longer than sending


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
    answers: dict[str, Callable[[Request], object]] = dict.fromkeys(pages, respond_with_page)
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
