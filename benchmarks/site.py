"""The static site, from a plain file server on loopback, beside the same peers as the page."""

import gzip
import time
from collections.abc import Iterator
from statistics import median

from playwright.sync_api import Page

from benchmarks.browser import PEER_TITLE, POINTS, generated, latency, new_tab, open_peer, peer_server
from benchmarks.timing import Result, compared, seconds
from pla_core import GeneratorSettings, generate
from pla_lab.session.saving import link_query
from tests.site.serving import host_site
from tests.site.tab import READY, SiteTab

FIRST_FRAME, AXES = ".pla-surface canvas[width]", ".pla-axes .xtick"


def _times_until(page: Page, url: str, *parts: str) -> list[float]:
    start, times = time.perf_counter(), []
    page.goto(url, wait_until="commit")
    for part in parts:
        page.wait_for_function("(part) => document.querySelector(part)", arg=part)
        times.append(time.perf_counter() - start)
    return times


def site_start(seed: int) -> Iterator[Result]:
    """From the address to the first frame in a new browser, beside a one-chart Streamlit page. Both servers are warm."""
    turns = []
    with host_site() as host, peer_server("one_chart.py") as peer:
        with new_tab() as page:
            _times_until(page, peer.url, ".point")
        for _ in range(3):
            host.sent.clear()
            with new_tab() as page:
                first = _times_until(page, host.url, FIRST_FRAME, AXES, READY)
                SiteTab(page).wait_until_kept()
                sent, host.sent = set(host.sent), []
                again = _times_until(page, host.url, READY)
            with new_tab() as page:
                turns.append(first + again + _times_until(page, peer.url, ".point"))
    frame, axes, python, python_again, theirs = map(median, zip(*turns, strict=True))
    yield compared("first playable frame", frame, theirs)
    yield compared("with Plotly's axes", axes, theirs)
    yield Result("Python is ready", seconds(python))
    yield Result("the same, on a later visit", seconds(python_again))
    contents = [file.read_bytes() for file in sent]
    yield Result("downloaded", f"{sum(map(len, contents)) / 1e6:.1f} MB")
    compressed = sum(len(gzip.compress(content, 6)) for content in contents)
    yield Result("the same, from a host that compresses", f"{compressed / 1e6:.1f} MB")
    yield Result("downloaded on a later visit", f"{sum(file.stat().st_size for file in host.sent)} bytes")


def site_clicks(seed: int) -> Iterator[Result]:
    """From a click that adds a point to the paint of the retrained run, beside rerun and redraw."""
    with host_site() as host, peer_server("redraw.py") as peer, new_tab() as page:
        for noise, job in ((0.0, "200 points, separable"), (0.1, "200 points, noisy: 10,000 updates")):
            recipe = GeneratorSettings(points=200, noise=noise, data_seed=seed)
            page.goto(f"{host.url}?{link_query(generated(recipe), 0)}")
            tab, data = SiteTab(page).wait_for_python(), generate(recipe)
            page.wait_for_timeout(1000)
            box, (left, top) = tab.plane.bounding_box(), tab.pixel(*data.X[data.y > 0][0])
            page.evaluate("(spot) => (window.spot = spot)", {"x": left - box["x"], "y": top - box["y"]})
            mine = latency(page, POINTS, None, 500)
            open_peer(page, peer.url, recipe)
            yield compared(job, mine, latency(page, PEER_TITLE, "Add a point", 500))
