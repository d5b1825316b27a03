"""Opening the Streamlit page, beside the least that a page with a Plotly chart can be."""

import time
from collections.abc import Iterator
from statistics import median
from typing import Any

from playwright.sync_api import Page

from benchmarks.browser import PEER_TITLE, WATCH, new_tab, peer_server
from benchmarks.timing import Result, compared
from tests.browser.driver import Lab
from tests.server import serve

OURS = {
    "points, lines and readouts": ".pla-surface canvas[width]",
    "with Plotly's axes": ".pla-axes .xtick",
    "with the sidebar": "[data-testid=stSidebar] [role=combobox]",
}
PEER_POINT = ".point"

# Seconds from the start of a page's loading until the frame in which each part is first drawn.
NOTE_ARRIVALS = f"""{{
  window.arrived = {{}};
  const waiting = new Set({[*OURS.values(), PEER_POINT]});
  const look = () => {{
    for (const part of waiting) {{
      if (!document.querySelector(part)) continue;
      waiting.delete(part);
      scheduler.postTask(() => (arrived[part] = performance.now() / 1000), {{ priority: "user-blocking" }});
    }}
    if (waiting.size > 1 && !arrived["{PEER_POINT}"]) requestAnimationFrame(look);
  }};
  requestAnimationFrame(look);
}}"""


def first_plot(seed: int) -> Iterator[Result]:
    """From starting a server to its first plot in a new browser, beside a one-chart Streamlit page."""

    def wait(server: Any, *parts: str) -> list[float]:
        times = []
        with new_tab() as page:
            start = time.perf_counter()
            with server() as running:
                page.goto(running.url)
                for part in parts:
                    page.wait_for_function("(part) => document.querySelector(part)", arg=part)
                    times.append(time.perf_counter() - start)
        return times

    turns = [
        wait(serve, *OURS.values()) + wait(lambda: peer_server("one_chart.py"), PEER_POINT) for _ in range(5)
    ]
    yield from _medians(turns)


def _reload(page: Page, *parts: str) -> list[float]:
    page.reload()
    times = [page.wait_for_function("(part) => arrived[part]", arg=part).json_value() for part in parts]
    page.wait_for_timeout(700)
    return times


def reloads(seed: int) -> Iterator[Result]:
    """From a reload to the visitor's own edited run, ready to play, beside a reload of the one-chart page."""
    with serve() as ours, peer_server("one_chart.py") as peer, new_tab() as page:
        theirs = page.context.browser.new_page(viewport=page.viewport_size)  # type: ignore[union-attr]
        for tab, url in ((page, ours.url), (theirs, peer.url)):
            tab.add_init_script(NOTE_ARRIVALS)
            tab.goto(url)
        lab = Lab(page).open(ours.url)
        lab.click_at(1, 7)
        lab.settle()
        turns = [_reload(page, *OURS.values()) + _reload(theirs, PEER_POINT) for _ in range(7)]
        assert lab.readout("points").inner_text() == "101"
    yield from _medians(turns)


def _medians(turns: list[list[float]]) -> Iterator[Result]:
    *ours, peer = map(median, zip(*turns, strict=True))
    for job, mine in zip(OURS, ours, strict=True):
        yield compared(job, mine, peer)


def page_switches(seed: int) -> Iterator[Result]:
    """From a click on a page's link to its run, ready to play, beside two one-chart pages."""

    def switch(page: Page, watched: str, name: str) -> float:
        page.wait_for_timeout(600)
        page.evaluate(WATCH, watched)
        page.get_by_role("link", name=name, exact=True).click()
        return page.evaluate("window.measured")

    with serve() as ours, peer_server("two_pages.py") as peer, new_tab() as page:
        Lab(page).open(ours.url)
        theirs = page.context.browser.new_page(viewport=page.viewport_size)  # type: ignore[union-attr]
        theirs.add_init_script(NOTE_ARRIVALS)
        theirs.goto(peer.url)
        theirs.locator(PEER_TITLE).wait_for()
        reloading = median(_reload(theirs, PEER_POINT)[0] for _ in range(5))
        turns = [
            (switch(page, ".pla-tabs", our_link), switch(theirs, PEER_TITLE, their_link))
            for our_link, their_link in [("Proof", "Two"), ("Playground", "One")] * 7
        ]
    mine, switching = map(median, zip(*turns, strict=True))
    yield compared("beside a reload of one", mine, reloading)
    yield compared("beside a switch between them", mine, switching)
