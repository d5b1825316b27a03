"""A set-up written down: as a JSON file, or squeezed into a link. `docs/formats.md` describes both."""

import base64
import io
import json
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from urllib.parse import parse_qsl, urlencode, urlsplit

from pla_core import InputError
from pla_lab.session.pages import PAGES
from pla_lab.session.saving import schema, version1
from pla_lab.session.saving.scope import for_browser, for_file, for_link
from pla_lab.session.saving.uploads import Document
from pla_lab.session.setup import Setup

FORMAT, VERSION = "perceptron-lab", 2
READERS = {"1": version1.read, "2": schema.read}
LARGEST_SAVED_BYTES = 400 * 2**20  # two files at their limit, each beside its numbers
LONGEST_LINK = 7_500  # common proxies refuse a request line past 8 KB
LONGEST_LINK_TEXT = 1_000_000


@dataclass(frozen=True)
class Opened:
    setup: Setup
    step: int = 0


def _whole(setup: Setup, step: int) -> Document:
    return {"format": FORMAT, "version": VERSION, "page": setup.page, "step": step, **schema.write(setup)}


def save(setup: Setup, step: int = 0) -> bytes:
    out = io.TextIOWrapper(io.BytesIO(), "utf-8")  # as one text, large uploads would take twice the memory
    json.dump(_whole(for_file(setup), step), out, ensure_ascii=False)
    return out.detach().getvalue()


def browser_copy(setup: Setup) -> str:
    """What a tab stores, to carry on from after a reload."""
    return json.dumps(_whole(for_browser(setup), 0), ensure_ascii=False)


def link_query(setup: Setup, step: int, *, with_table: bool = False) -> str:
    """The part of a link after the "?"."""
    document = schema.write(for_link(setup, with_table=with_table), brief=True)
    text = json.dumps(document, ensure_ascii=False, separators=(",", ":")).encode()
    packed = base64.urlsafe_b64encode(zlib.compress(text, 9)).decode().rstrip("=")
    if len(packed) > LONGEST_LINK or len(text) > LONGEST_LINK_TEXT:
        raise InputError("There are too many points for a link. Save the set-up as a file instead.")
    return urlencode({"v": VERSION, "s": packed, "t": step})


def open_saved(text: str | bytes) -> Opened:
    with _damage_reported():
        document = json.loads(text)
        if not isinstance(document, dict) or document.get("format") != FORMAT:
            raise InputError("It was not saved by Perceptron Lab.")
        return _open(document, document["version"], document["page"], document["step"])


def open_link(query: Mapping[str, str], page: str = "Playground") -> Opened:
    with _damage_reported():
        _check_version(query["v"])
        unpacker = zlib.decompressobj()
        text = unpacker.decompress(base64.urlsafe_b64decode(query["s"] + "=="), LONGEST_LINK_TEXT)
        if not unpacker.eof:
            raise ValueError("the checksum was not reached")
        return _open(json.loads(text), query["v"], page, query.get("t", 0))


def open_file_or_link(content: bytes) -> Opened:
    """A saved set-up, or a text file that holds a link."""
    with _damage_reported():
        text = content.decode(json.detect_encoding(content)).strip()
        if text.startswith("{"):
            return open_saved(text)
        address = next((word for word in text.split() if "v=" in word and "s=" in word), None)
        if address is None:
            raise InputError("It is neither a saved set-up nor a link.")
        parts = urlsplit(address.removeprefix("URL="))  # as in a Windows shortcut
        page = parts.path.rstrip("/").rpartition("/")[2]
        return open_link(dict(parse_qsl(parts.query or parts.path)), page if page in PAGES else "Playground")


def _check_version(version: object) -> None:
    if str(version) not in READERS:
        raise InputError(
            "It has format version {version}, and this release reads up to version {known}.",
            version=str(version)[:20],
            known=VERSION,
        )


def _open(document: Document, version: object, page: str, step: int | str) -> Opened:
    _check_version(version)
    json.dumps(document, ensure_ascii=False).encode()  # half a surrogate pair could never be shown or saved
    if page not in PAGES:
        raise ValueError("no such page")
    setup = READERS[str(version)](document, page)
    if setup.chosen["algorithm"] == PAGES["Dual_form"].fixes["algorithm"]:
        raise InputError("The dual form has a page of its own, and cannot be the algorithm of the others.")
    return Opened(setup, max(0, int(step)))


@contextmanager
def _damage_reported() -> Iterator[None]:
    try:
        yield
    except InputError:
        raise
    except (
        ValueError,
        TypeError,
        LookupError,
        AttributeError,
        ArithmeticError,
        RecursionError,
        zlib.error,
    ) as error:
        raise InputError("It is damaged or cut short.") from error
