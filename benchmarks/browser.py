"""Headless Chromium without a graphics card, on our page or a peer's. Times are taken inside the browser."""

import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import median
from typing import Any

from playwright.sync_api import Page, sync_playwright

from pla_core import GeneratorSettings
from pla_lab.session.saving import link_query
from pla_lab.session.setup import Setup
from tests.browser.driver import Lab, launch
from tests.server import serve

PEERS = Path(__file__).parent / "peers"
PEER_TITLE, UPDATE, POINTS = ".gtitle", "[data-testid=readout-update]", "[data-testid=readout-points]"

# Seconds from the next pointer release until the watched text has changed and that frame has been drawn.
WATCH = """(selector) => {
  const text = () => document.querySelector(selector)?.textContent;
  const before = text();
  window.measured = new Promise((done) => addEventListener("pointerup", ({ timeStamp }) => {
    const report = () => done((performance.now() - timeStamp) / 1000);
    const painted = () => scheduler.postTask(report, { priority: "user-blocking" });
    const look = () => (text() && text() !== before ? painted() : requestAnimationFrame(look));
    requestAnimationFrame(look);
  }, { once: true, capture: true }));
}"""


@contextmanager
def peer_server(script: str) -> Iterator[Any]:
    """With Streamlit's default settings, but on loopback and without usage statistics."""
    command = [sys.executable, "-m", "streamlit", "run", str(PEERS / script)]
    private = ["--server.address", "127.0.0.1", "--browser.gatherUsageStats", "false"]
    with tempfile.TemporaryDirectory() as elsewhere, serve([*command, *private], cwd=elsewhere) as server:
        yield server


@contextmanager
def new_tab() -> Iterator[Page]:
    with sync_playwright() as playwright:
        page = launch(playwright).new_page(viewport={"width": 1366, "height": 768})
        page.set_default_timeout(60_000)
        yield page


def open_ours(page: Page, url: str, setup: Setup) -> Any:
    lab = Lab(page)
    page.goto(f"{url}?{link_query(setup, 0)}")
    page.locator(".pla svg.main-svg").first.wait_for()
    page.wait_for_timeout(1000)
    return lab


def open_peer(page: Page, url: str, recipe: GeneratorSettings) -> None:
    page.goto(f"{url}?points={recipe.points}&noise={recipe.noise}&seed={recipe.data_seed}")
    page.locator(PEER_TITLE).wait_for()
    page.wait_for_timeout(1000)


def generated(generator: GeneratorSettings, **settings: Any) -> Setup:
    return Setup({"source": "generate", **generator.changes(), **settings})


def latency(page: Page, watched: str, button: str | None, pause: int, clicks: int = 15) -> float:
    """Clicks a button, or else the plane, which takes two clicks within 500 ms for one."""
    times = []
    for turn in range(clicks):
        target = page.get_by_role("button", name=button) if button else page.get_by_test_id("plane")
        page.evaluate(WATCH, watched)
        # The button is held for differing times, so that its release falls anywhere within a frame.
        target.click(position=None if button else page.evaluate("window.spot"), delay=60 + 2.3 * turn)
        times.append(page.evaluate("window.measured"))
        page.wait_for_timeout(pause)
    return median(times)
