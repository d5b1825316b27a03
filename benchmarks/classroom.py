"""A class on one server. The visitors share the machine with it, which counts against the server."""

import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from typing import Any

import numpy as np

from benchmarks.files import csv_bytes
from benchmarks.memory import megabytes, peak_megabytes
from benchmarks.timing import Result, seconds, timed
from pla_core import generate
from pla_core.arrays import Floats
from pla_lab.session.saving import link_query
from pla_lab.session.setup import Setup
from tests.pages.visitor import Visitor
from tests.server import serve

VISITORS, EDITS, PAUSE_SECONDS = 30, 6, 3


def _edit(visitor: Any, rng: np.random.Generator) -> float:
    """Adds a point that leaves data1 separable, and returns the wait for the new run."""
    wait = timed(lambda: visitor.add(rng.uniform(0, 2), rng.uniform(6, 8), 1))
    visitor.catch_up()
    return wait


def _waits(visitors: list[Any], seed: int, edits: int = EDITS, pause: float = PAUSE_SECONDS) -> Floats:
    """Visitors who have not opened the page yet all do so at once."""

    def student(number: int) -> list[float]:
        visitor, rng, waits = visitors[number], np.random.default_rng([seed, number]), []
        if not visitor.parts:
            visitor.open()
        for _ in range(edits):
            time.sleep(rng.uniform(0, 2 * pause))
            waits.append(_edit(visitor, rng))
        return waits

    with ThreadPoolExecutor(len(visitors)) as pool:
        return np.ravel(list(pool.map(student, range(len(visitors)))))


def _spread(waits: Floats, lone: float) -> str:
    middle, slow = np.quantile(waits, [0.5, 0.95])
    return (
        f"median {seconds(middle)}, 95% within {seconds(slow)}: {slow / lone:.1f} times a lone visitor's wait"
    )


def classroom(seed: int) -> Iterator[Result]:
    """The wait for an edit's answer, with 30 visitors who arrive at once and each edit about every three seconds."""
    noisy = {"source": "generate", "points": 100, "noise": 0.2, "data_seed": seed, "runs": 3000}
    heaviest = {
        "3,000 fresh runs of 10,000 updates": ("Experiments", Setup(noisy | {"fresh": True})),
        "1,000,000 × 20 × 10,000 updates": ("", Setup(noisy | {"points": 10**6, "dimension": 20})),
    }
    with serve() as server, ExitStack() as stack:
        alone, *visitors = [stack.enter_context(Visitor(server.url)) for _ in range(1 + VISITORS)]
        lone = float(np.median(_waits([alone], seed, edits=15, pause=0.2)))
        yield Result("a lone visitor", f"median {seconds(lone)}")
        yield Result("thirty", _spread(_waits(visitors, seed), lone))
        for job, (page, setup) in heaviest.items():
            with Visitor(server.url) as heavy:
                heavy.page = page
                heavy.ask(link_query(setup, 0))
                threading.Thread(target=lambda socket: list(socket), args=[heavy.socket], daemon=True).start()
                yield Result(f"one more runs {job}", _spread(_waits(visitors, seed, edits=3), lone))


def class_memory(seed: int) -> Iterator[Result]:
    """The server's memory under many edits, and when 30 visitors at once upload or generate data at the limit."""
    with serve() as server, Visitor(server.url) as visitor:
        visitor.open().add(0, 8, -1)  # no longer separable, so that every edit costs 10,000 updates
        rng, sizes = np.random.default_rng(seed), []
        for edit in range(1, 301):
            _edit(visitor, rng)
            if edit in (100, 200, 300):
                sizes.append(f"{megabytes(server.process.pid):.0f}")
        yield Result("after 100, 200 and 300 edits", ", ".join(sizes) + " MB")

    rows = 590_000
    content = csv_bytes(generate(points=rows, dimension=10, margin=0.2, data_seed=seed))
    job = f"30 uploads of {len(content) / 2**20:.0f} MB"
    yield _all_at_once(job, rows, lambda visitor: visitor.upload({"large.csv": content}))
    largest = {"source": "generate", "points": 10**6, "dimension": 20, "data_seed": seed, "max_updates": 1000}
    yield _all_at_once(
        "30 generate 1,000,000 × 20", 10**6, lambda visitor: visitor.send("set", changes=largest)
    )


def _all_at_once(job: str, rows: int, ask: Callable[[Any], object]) -> Result:
    with serve() as server, ExitStack() as stack, ThreadPoolExecutor(VISITORS) as pool:
        visitors = [stack.enter_context(Visitor(server.url)).open() for _ in range(VISITORS)]
        took = timed(lambda: list(pool.map(ask, visitors)))
        served = sum(each.scene["plane"]["count"] == rows for each in visitors)
        refused = sum("The server is full" in f"{each.text} {each.scene['verdict']}" for each in visitors)
        outcome = f"{served} served and {refused} refused in {seconds(took)}"
        return Result(job, f"{outcome}; peak {peak_megabytes(server.process.pid):,.0f} MB")
