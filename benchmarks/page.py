"""Playing, editing and uploading on the Streamlit page."""

import tempfile
import time
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from random import Random
from typing import Any

from benchmarks.browser import (
    PEER_TITLE,
    POINTS,
    UPDATE,
    generated,
    latency,
    new_tab,
    open_ours,
    open_peer,
    peer_server,
)
from benchmarks.files import csv_bytes
from benchmarks.memory import peak_megabytes
from benchmarks.timing import Result, compared, seconds
from pla_core import GeneratorSettings, generate
from pla_lab.data.paths import HOME
from pla_lab.session.setup import Setup
from tests.browser.driver import Lab
from tests.server import serve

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


def steps(seed: int) -> Iterator[Result]:
    """From a click on Step forward to its paint, beside rerun and redraw of `st.plotly_chart`."""
    with serve() as ours, peer_server("redraw.py") as peer, new_tab() as page:
        for points in (200, 5000):
            recipe = GeneratorSettings(points=points, noise=0.1, data_seed=seed)
            open_ours(page, ours.url, generated(recipe))
            mine = latency(page, UPDATE, "Step forward", 100)
            open_peer(page, peer.url, recipe)
            yield compared(f"{points:,} points", mine, latency(page, PEER_TITLE, "Step forward", 400))


def clicks(seed: int) -> Iterator[Result]:
    """From a click that adds a point to the paint of the retrained run, beside the same peer."""
    with serve() as ours, peer_server("redraw.py") as peer, new_tab() as page:
        for noise, job in ((0.0, "200 points, separable"), (0.1, "200 points, noisy: 10,000 updates")):
            recipe = GeneratorSettings(points=200, noise=noise, data_seed=seed)
            lab, data = open_ours(page, ours.url, generated(recipe)), generate(recipe)
            box, (left, top) = lab.plane.bounding_box(), lab.pixel(*data.X[data.y > 0][0])
            page.evaluate("(spot) => (window.spot = spot)", {"x": left - box["x"], "y": top - box["y"]})
            mine = latency(page, POINTS, None, 500)
            open_peer(page, peer.url, recipe)
            yield compared(job, mine, latency(page, PEER_TITLE, "Add a point", 500))


def _views(points: int, seed: int) -> Iterator[tuple[str, str, Setup, str | None]]:
    """A name, a page, a set-up and a tab. Each run makes 10,000 updates."""
    noisy = GeneratorSettings(points=points, noise=0.1, data_seed=seed)
    narrow = replace(noisy, shape="square", margin=0, noise=0)
    yield "Playground", "", generated(noisy), None
    yield "Pocket with the table", "", generated(noisy, algorithm="pocket"), "table"
    yield "Proof", "Proof", generated(narrow, x0=1000), None
    yield "Dual form", "Dual_form", generated(noisy), None
    for features in (3, 20):
        yield f"{features} features", "", generated(replace(noisy, dimension=features)), None
    if points > 5000:
        return
    circles, blobs = replace(noisy, shape="circles"), replace(noisy, shape="blobs", classes=10)
    yield "Averaged with the matrix", "", generated(noisy, algorithm="averaged"), "errors"
    yield "Weight space", "", generated(noisy, x0=0), "vectors"
    yield "The future hidden", "", generated(noisy, hide_future=True), None
    yield "Voted", "", generated(noisy, algorithm="voted"), None
    yield "Threshold", "", generated(noisy, threshold=1.0), None
    yield "Lift 3 with a threshold", "", generated(circles, lift=3, threshold=1.0), None
    yield "Lift 3, voted", "", generated(circles, lift=3, algorithm="voted"), None
    yield "10 classes with the matrix", "", generated(blobs, multiclass=True, algorithm="averaged"), "errors"
    yield "10 classes, lift 2", "", generated(blobs, multiclass=True, lift=2), None
    yield (
        "10 classes, 20 features, ranked",
        "",
        generated(replace(blobs, dimension=20), multiclass=True),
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
    with serve() as ours, peer_server("redraw.py") as peer, new_tab() as page:
        open_peer(page, peer.url, GeneratorSettings(points=5000, noise=0.1, data_seed=seed))
        page.get_by_text("Play").click()
        theirs = f"{page.evaluate(FRAMES, PEER_TITLE):.1f} fps"
        for points in (5000, 100_000):
            for name, path, setup, tab in _views(points, seed):
                lab = open_ours(page, f"{ours.url}/{path}", setup)
                yield Result(f"{name}, {points:,} points", _frames_a_second(lab, tab), theirs)
                theirs = ""
        circles = GeneratorSettings(shape="circles", points=2000, noise=0.05, data_seed=seed)
        lab = open_ours(page, f"{ours.url}/Dual_form", generated(circles, kernel="rbf"))
        yield Result("RBF kernel, 2,000 points", _frames_a_second(lab))
        lab = open_ours(page, ours.url, Setup({"multiclass": True, "max_updates": 3000}))
        lab.upload("digits.csv", _noisy_digits(seed))
        yield Result("Digits as images at 500 a second, 5,000 points", _frames_a_second(lab, "images", "500"))


def large_upload(seed: int) -> Iterator[Result]:
    """From choosing a file to a run of 10,000 updates ready to play, with the server's peak memory."""
    for points, features in ((100_000, 2), (100_000, 20), (1_000_000, 2)):
        content = csv_bytes(generate(points=points, dimension=features, noise=0.1, data_seed=seed))
        with serve() as server, new_tab() as page, tempfile.TemporaryDirectory() as folder:
            file = Path(folder) / "large.csv"
            file.write_bytes(content)
            lab = Lab(page).open(server.url)
            lab.switch("Upload")
            start = time.perf_counter()
            page.locator("input[type=file]").set_input_files(file)
            page.locator(POINTS, has_text=str(points)).wait_for()
            took = seconds(time.perf_counter() - start)
            yield Result(f"{points:,} × {features}", f"{took}, {peak_megabytes(server.process.pid):.0f} MB")
