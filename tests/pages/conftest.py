from contextlib import ExitStack
from urllib.parse import urlsplit

import pytest

from pla_lab.session.saving import link_query
from pla_lab.session.setup import Setup
from tests.pages.visitor import Visitor


@pytest.fixture
def arrive(server):
    """Opens a link as a new visitor."""
    with ExitStack() as visits:

        def open_link(link="", **how):
            _, _, path, query, _ = urlsplit(link)
            return visits.enter_context(Visitor(server.url, **how)).open(query, path.strip("/"))

        yield open_link


@pytest.fixture
def visitor(arrive):
    return arrive()


@pytest.fixture
def visitor_with(arrive):
    return lambda page="", **settings: arrive(f"/{page}?{link_query(Setup(settings), 0)}")


@pytest.fixture
def reloaded(arrive):
    return lambda earlier: arrive(f"/{earlier.page}").resume(earlier)
