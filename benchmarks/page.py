"""The page, in headless Chromium without a graphics card. Times are taken inside the browser."""

import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from random import Random
from statistics import median
from typing import Any

from playwright.sync_api import Page, sync_playwright

from benchmarks.files import csv_bytes
from benchmarks.memory import peak_megabytes
from benchmarks.timing import Result, compared, seconds
from pla_core import GeneratorSettings, generate
from pla_lab.data.paths import HOME
from pla_lab.session.saving import link_query
from pla_lab.session.setup import Setup
from tests.browser.driver import Lab, launch, serve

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
# Frames a second in which the watched text has changed.
FRAMES = """(selector) => new Promise((done) => {
  let [frames, shown, start] = [0, null, null];
  const look = (now) => {
    const text = document.querySelector(selector)?.textContent;
    if (text && text !== shown && start !== null) frames++;
    [shown, start] = [text, start ?? now];
    now - start < 4000 ? requestAnimationFrame(look) : done((1000 * frames) / (now - start));
  };
  requestAnimationFrame(look);
})"""


@contextmanager
def _peer(script: str) -> Iterator[Any]:
    """With Streamlit's default settings, but on loopback and without usage statistics."""
    command = [sys.executable, "-m", "streamlit", "run", str(PEERS / script)]
    private = ["--server.address", "127.0.0.1", "--browser.gatherUsageStats", "false"]
    with tempfile.TemporaryDirectory() as elsewhere, serve([*command, *private], cwd=elsewhere) as server:
        yield server


@contextmanager
def _tab() -> Iterator[Page]:
    with sync_playwright() as playwright:
        page = launch(playwright).new_page(viewport={"width": 1366, "height": 768})
        page.set_default_timeout(180_000)
        yield page


def _open_ours(page: Page, url: str, setup: Setup) -> Any:
    lab = Lab(page)
    page.goto(f"{url}?{link_query(setup, 0)}")
    page.locator(".pla svg.main-svg").first.wait_for()
    page.wait_for_timeout(1000)
    return lab


def _open_peer(page: Page, url: str, recipe: GeneratorSettings) -> None:
    page.goto(f"{url}?points={recipe.points}&noise={recipe.noise}&seed={recipe.data_seed}")
    page.locator(PEER_TITLE).wait_for()
    page.wait_for_timeout(1000)


def _generated(generator: GeneratorSettings, **settings: Any) -> Setup:
    return Setup({"source": "generate", **generator.changes(), **settings})


def _latency(page: Page, watched: str, button: str | None, pause: int) -> float:
    """Clicks a button, or else the plane, fifteen times."""
    times = []
    for turn in range(15):
        target = page.get_by_role("button", name=button) if button else page.get_by_test_id("plane")
        page.evaluate(WATCH, watched)
        # The button is held for differing times, so that its release falls anywhere within a frame.
        target.click(position=None if button else page.evaluate("window.spot"), delay=60 + 2.3 * turn)
        times.append(page.evaluate("window.measured"))
        page.wait_for_timeout(pause)
    return median(times)


def steps(seed: int) -> Iterator[Result]:
    """From a click on Step forward to its paint, beside rerun and redraw of `st.plotly_chart`."""
    with serve() as ours, _peer("redraw.py") as peer, _tab() as page:
        for points in (200, 5000):
            recipe = GeneratorSettings(points=points, noise=0.1, data_seed=seed)
            _open_ours(page, ours.url, _generated(recipe))
            mine = _latency(page, UPDATE, "Step forward", 100)
            _open_peer(page, peer.url, recipe)
            yield compared(f"{points:,} points", mine, _latency(page, PEER_TITLE, "Step forward", 400))


def clicks(seed: int) -> Iterator[Result]:
    """From a click that adds a point to the paint of the retrained run, beside the same peer."""
    with serve() as ours, _peer("redraw.py") as peer, _tab() as page:
        for noise, job in ((0.0, "200 points, separable"), (0.1, "200 points, noisy: 10,000 updates")):
            recipe = GeneratorSettings(points=200, noise=noise, data_seed=seed)
            lab, data = _open_ours(page, ours.url, _generated(recipe)), generate(recipe)
            box, (left, top) = lab.plane.bounding_box(), lab.pixel(*data.X[data.y > 0][0])
            page.evaluate("(spot) => (window.spot = spot)", {"x": left - box["x"], "y": top - box["y"]})
            mine = _latency(page, POINTS, None, 500)
            _open_peer(page, peer.url, recipe)
            yield compared(job, mine, _latency(page, PEER_TITLE, "Add a point", 500))


def _views(points: int, seed: int) -> Iterator[tuple[str, str, Setup, str | None]]:
    """A name, a page, a set-up and a tab. Each run makes 10,000 updates."""
    noisy = GeneratorSettings(points=points, noise=0.1, data_seed=seed)
    narrow = replace(noisy, shape="square", margin=0, noise=0)
    yield "Playground", "", _generated(noisy), None
    yield "Pocket with the table", "", _generated(noisy, algorithm="pocket"), "table"
    yield "Proof", "Proof", _generated(narrow, x0=1000), None
    yield "Dual form", "Dual_form", _generated(noisy), None
    for features in (3, 20):
        yield f"{features} features", "", _generated(replace(noisy, dimension=features)), None
    if points > 5000:
        return
    circles, blobs = replace(noisy, shape="circles"), replace(noisy, shape="blobs", classes=10)
    yield "Averaged with the matrix", "", _generated(noisy, algorithm="averaged"), "errors"
    yield "Weight space", "", _generated(noisy, x0=0), "vectors"
    yield "The future hidden", "", _generated(noisy, hide_future=True), None
    yield "Voted", "", _generated(noisy, algorithm="voted"), None
    yield "Threshold", "", _generated(noisy, threshold=1.0), None
    yield "Lift 3 with a threshold", "", _generated(circles, lift=3, threshold=1.0), None
    yield "Lift 3, voted", "", _generated(circles, lift=3, algorithm="voted"), None
    yield "10 classes with the matrix", "", _generated(blobs, multiclass=True, algorithm="averaged"), "errors"
    yield "10 classes, lift 2", "", _generated(blobs, multiclass=True, lift=2), None
    yield (
        "10 classes, 20 features, ranked",
        "",
        _generated(replace(blobs, dimension=20), multiclass=True),
        "weights",
    )


def _frames_a_second(lab: Any, tab: str | None = None, speed: str = "2000") -> str:
    if tab:
        lab.tool(tab)
    lab.page.get_by_role("slider", name="Speed").fill({"500": "9", "2000": "11"}[speed])
    lab.page.wait_for_timeout(300)
    lab.press("Play")
    frames = lab.page.evaluate(FRAMES, UPDATE)
    assert int(lab.readout("update").inner_text()) > 3 * int(speed), "the run must outlast the measurement"
    return f"{frames:.1f} fps"


def _noisy_digits(seed: int) -> bytes:
    """5,000 rows drawn from the 8 × 8 digits, a tenth of them with a random label."""
    head, *rows = (HOME / "data" / "digits.csv").read_text().splitlines()
    random = Random(seed)
    drawn = [
        row if random.random() > 0.1 else f"{row[:-1]}{random.randrange(10)}"
        for row in random.choices(rows, k=5000)
    ]
    return "\n".join([head, *drawn]).encode()


def playback(seed: int) -> Iterator[Result]:
    """Frames a second while a run plays at 2,000 updates a second. The peer goes as fast as it can."""
    with serve() as ours, _peer("redraw.py") as peer, _tab() as page:
        _open_peer(page, peer.url, GeneratorSettings(points=5000, noise=0.1, data_seed=seed))
        page.get_by_text("Play").click()
        theirs = f"{page.evaluate(FRAMES, PEER_TITLE):.1f} fps"
        for points in (5000, 100_000):
            for name, path, setup, tab in _views(points, seed):
                lab = _open_ours(page, f"{ours.url}/{path}", setup)
                yield Result(f"{name}, {points:,} points", _frames_a_second(lab, tab), theirs)
                theirs = ""
        circles = GeneratorSettings(shape="circles", points=2000, noise=0.05, data_seed=seed)
        lab = _open_ours(page, f"{ours.url}/Dual_form", _generated(circles, kernel="rbf"))
        yield Result("RBF kernel, 2,000 points", _frames_a_second(lab))
        lab = _open_ours(page, ours.url, Setup({"multiclass": True, "max_updates": 3000}))
        lab.upload("digits.csv", _noisy_digits(seed))
        yield Result("Digits as images at 500 a second, 5,000 points", _frames_a_second(lab, "images", "500"))


def first_plot(seed: int) -> Iterator[Result]:
    """From starting a server to its first plot in a new browser, beside a one-chart Streamlit page."""

    def wait(server: Any, *parts: str) -> list[float]:
        times = []
        with _tab() as page:
            start = time.perf_counter()
            with server() as running:
                page.goto(running.url)
                for part in parts:
                    page.wait_for_function("(part) => document.querySelector(part)", arg=part)
                    times.append(time.perf_counter() - start)
        return times

    turns = [
        wait(serve, ".pla-surface canvas[width]", ".pla-axes .xtick")
        + wait(lambda: _peer("one_chart.py"), ".point")
        for _ in range(5)
    ]
    points, axes, peer = map(median, zip(*turns, strict=True))
    yield compared("points, lines and readouts", points, peer)
    yield compared("with Plotly's axes", axes, peer)


def large_upload(seed: int) -> Iterator[Result]:
    """From choosing a file to a run of 10,000 updates ready to play, with the server's peak memory."""
    for points, features in ((100_000, 2), (100_000, 20), (1_000_000, 2)):
        content = csv_bytes(generate(points=points, dimension=features, noise=0.1, data_seed=seed))
        with serve() as server, _tab() as page, tempfile.TemporaryDirectory() as folder:
            file = Path(folder) / "large.csv"
            file.write_bytes(content)
            lab = Lab(page).open(server.url)
            lab.switch("Upload")
            start = time.perf_counter()
            page.locator("input[type=file]").set_input_files(file)
            page.locator(POINTS, has_text=str(points)).wait_for()
            took = seconds(time.perf_counter() - start)
            yield Result(f"{points:,} × {features}", f"{took}, {peak_megabytes(server.process.pid):.0f} MB")
