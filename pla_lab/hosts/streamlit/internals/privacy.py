"""The one outside request that Streamlit has no setting for."""

from functools import cache

from streamlit import net_util


def never_look_up_public_address() -> None:
    """Streamlit asks an outside service for this machine's address: when it listens on every interface,
    and when a connection comes from an origin that it does not know."""
    net_util.get_external_ip = cache(lambda: None)
