import gc

import pytest
from hypothesis import HealthCheck, settings

from tests.server import serve

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


def pytest_collection_finish():
    gc.freeze()  # or every full collection would walk through all the libraries that the tests import


@pytest.fixture(scope="session")
def server():
    with serve() as running:
        yield running
        assert "Traceback" not in running.log
