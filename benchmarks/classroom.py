"""A class on one server. The visitors share the machine with it, which counts against the server."""

import threading
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from typing import Any

import numpy as np

from benchmarks.memory import megabytes
from benchmarks.timing import Result, seconds, timed
from pla_lab.session.saving import link_query
from pla_lab.session.setup import Setup
from tests.browser.driver import serve
from tests.visitor import Visitor

VISITORS, EDITS, PAUSE_SECONDS = 30, 6, 3


def _edit(visitor: Any, rng: np.random.Generator) -> float:
    """Adds a point that leaves data1 separable, and returns the wait for the new run."""
    return timed(lambda: (visitor.add(rng.uniform(0, 2), rng.uniform(6, 8), 1), visitor.wait()))


def _class_edits(visitors: list[Any], seed: int) -> str:
    def student(number: int) -> list[float]:
        rng, waits = np.random.default_rng([seed, number]), []
        for _ in range(EDITS):
            time.sleep(rng.uniform(0, 2 * PAUSE_SECONDS))
            waits.append(_edit(visitors[number], rng))
        return waits

    with ThreadPoolExecutor(len(visitors)) as pool:
        middle, slow = np.quantile(list(pool.map(student, range(len(visitors)))), [0.5, 0.95])
    return f"median {seconds(middle)}, 95% within {seconds(slow)}"


def classroom(seed: int) -> Iterator[Result]:
    """The wait for an edit's answer, with 30 visitors who each edit about every three seconds."""
    noisy = {"source": "generate", "points": 100, "noise": 0.2, "data_seed": seed, "runs": 10_000}
    heaviest = {
        "10,000 fresh runs of 10,000 updates": ("Experiments", Setup(noisy | {"fresh": True})),
        "10,000 Pocket runs of 10,000 updates": ("Experiments", Setup(noisy | {"algorithm": "pocket"})),
        "1,000,000 × 20 × 10,000 updates": ("", Setup(noisy | {"points": 10**6, "dimension": 20})),
    }
    with serve() as server, ExitStack() as stack:
        visitors = [stack.enter_context(Visitor(server.url)).open() for _ in range(VISITORS)]
        yield Result("nobody else", _class_edits(visitors, seed))
        for job, (page, setup) in heaviest.items():
            with Visitor(server.url) as heavy:
                heavy.page = page
                heavy.ask(link_query(setup, 0))
                threading.Thread(target=lambda socket: list(socket), args=[heavy.socket], daemon=True).start()
                yield Result(f"one more runs {job}", _class_edits(visitors, seed))

    with serve() as server, Visitor(server.url) as visitor:
        visitor.open().add(0, 8, -1)  # no longer separable, so that every edit costs 10,000 updates
        rng, sizes = np.random.default_rng(seed), []
        for edit in range(1, 1001):
            _edit(visitor, rng)
            if edit in (100, 500, 1000):
                sizes.append(f"{megabytes(server.process.pid):.0f}")
        yield Result("server memory after 100, 500 and 1,000 edits", ", ".join(sizes) + " MB")
