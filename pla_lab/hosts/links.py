"""Where a link leads, and what is said of it. The site's links have the app's form, so that either opens the other's."""

from ipaddress import ip_address
from urllib.parse import urlsplit

from pla_core.messages import Message

WITH_TABLE = Message("Include my table in the link")
WITH_TABLE_HELP = Message(
    "The rows and columns in use, if they are few enough. Anyone who has the link can read them."
)
LACKS_TABLE = Message("This link has the settings only, and nothing of your upload. A saved set-up has both.")
RESTORES_ALL = Message("It restores this page, the data, the settings and the playhead.")
THIS_MACHINE_ONLY = Message("This link works on this machine only. To others, send a file from below.")


def site_link(site: str, page: str, query: str) -> str:
    """A static host has a folder for each page but the first."""
    parts = urlsplit(site if "://" in site else f"https://{site}")
    folder = "" if page == "Playground" else f"{page}/"
    path = parts.path.removesuffix("index.html").rstrip("/")
    return f"{parts.scheme}://{parts.netloc}{path}/{folder}?{query}"


def is_loopback(address: str) -> bool:
    """Whether the address leads each reader to their own machine."""
    host = urlsplit(address).hostname or ""
    try:
        return ip_address(host).is_loopback or ip_address(host).is_unspecified
    except ValueError:
        return host.rpartition(".")[2] == "localhost"
