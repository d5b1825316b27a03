"""What the Streamlit page adds to work that Python can do alone."""

import tempfile
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from statistics import median
from typing import Any

from playwright.sync_api import Locator, Page

from benchmarks.browser import generated, new_tab, open_ours
from benchmarks.files import csv_bytes
from benchmarks.timing import Result, seconds, timed
from pla_core import GeneratorSettings, generate, repeat
from pla_lab.analysis.experiments.settings import SWEEPS
from pla_lab.data.files import Upload
from pla_lab.exports.files import downloads
from pla_lab.exports.predictions import predict_table
from pla_lab.session.saving import link_query
from pla_lab.session.session import Session
from tests.browser.driver import Lab
from tests.server import serve

TURNS = 5
# Clicks, and resolves once the rerun that follows has ended and been painted.
# The quickest reruns begin and end within one of the page's updates. They go unseen, and give false.
RERUN = """(target) => new Promise((done) => {
  const app = document.querySelector(".stApp");
  const unseen = setTimeout(() => (observer.disconnect(), done(false)), 3000);
  const observer = new MutationObserver(() => {
    clearTimeout(unseen);
    if (app.dataset.testScriptState !== "notRunning") return;
    observer.disconnect();
    requestAnimationFrame(() => setTimeout(done, 0, true));
  });
  observer.observe(app, { attributeFilter: ["data-test-script-state"] });
  target.click();
})"""


def _median(page: Page, work: Callable[[], object]) -> float:
    times = []
    for _ in range(TURNS):
        page.wait_for_timeout(300)
        times.append(timed(work))
    return median(times)


def _reruns(page: Page, *targets: Locator) -> list[float]:
    """The median for a click on each target. They take turns, since a browser gets faster as it warms up."""
    times: list[list[float]] = [[] for _ in targets]
    for _ in range(2 * TURNS):
        for target, own in zip(targets, times, strict=True):
            page.wait_for_timeout(300)
            began = time.perf_counter()
            if target.evaluate(RERUN):
                own.append(time.perf_counter() - began)
    return list(map(median, times))


def _fetch(page: Page, name: str) -> None:
    with page.expect_download() as started:
        page.locator("button:visible", has_text=name).first.evaluate("(button) => button.click()")
    started.value.path()


def _row(job: str, ours: float, python: float, rerun: float) -> Result:
    return Result(
        job, seconds(ours), f"1.5 × {seconds(python)} + {seconds(rerun)}", (1.5 * python + rerun) / ours
    )


def page_experiments(seed: int) -> Iterator[Result]:
    """From a new seed to its chart, beside 1.5 times `pla_core.repeat` plus a rerun that only redraws the chart."""
    jobs = {
        "1,000 runs on 100 × 2": (GeneratorSettings(data_seed=seed), "repeat", 1000),
        "10,000 runs on 400 × 4": (
            GeneratorSettings(points=400, dimension=4, data_seed=seed),
            "repeat",
            10_000,
        ),
        "a sweep of x₀, 1,000 runs each": (GeneratorSettings(data_seed=seed), "sweep", 1000),
    }

    def in_python(data: Any, experiment: str, runs: int) -> None:
        for x0 in SWEEPS["x0"] if experiment == "sweep" else [1]:
            repeat(data.X, data.y, order="shuffled", runs=runs, x0=x0)

    with serve() as server, new_tab() as page:
        lab = Lab(page)
        for job, (recipe, experiment, runs) in jobs.items():
            lab.open(
                f"{server.url}/Experiments?{link_query(generated(recipe, experiment=experiment, runs=runs), 0)}"
            )
            page.locator(".js-plotly-plot").wait_for()
            main = page.get_by_test_id("stMain")
            next_seed = main.get_by_test_id("stNumberInputStepUp").nth(1)
            measures = main.get_by_role("radiogroup").last.get_by_role("radio")
            # Both times end with the histogram of updates.
            ours, _other, rerun = _reruns(page, next_seed, measures.nth(1), measures.nth(0))
            yield _row(
                job, ours, _median(page, partial(in_python, generate(recipe), experiment, runs)), rerun
            )


def page_files(seed: int) -> Iterator[Result]:
    """From a click to the saved file, beside 1.5 times making it in Python plus a rerun that opens a section."""
    setup = generated(GeneratorSettings(points=5000, dimension=10, noise=0.1, data_seed=seed))
    session = Session(setup)
    report = session.report()
    with serve() as server, new_tab() as page, tempfile.TemporaryDirectory() as folder:
        lab = open_ours(page, server.url, setup)
        (rerun,) = _reruns(page, page.locator("summary", has_text="Scaling"))
        lab.press("Save and share")
        for each in downloads(session, report, 0).values():
            ours = _median(page, partial(_fetch, page, each.label))
            yield _row(f"{each.label}, 10,000 updates of 10 features", ours, _median(page, each.make), rerun)
        page.keyboard.press("Escape")
        lab.settle().unfold("Test and predict")

        def on_page(file: Path) -> None:
            page.locator(".st-key-upload-predict input[type=file]").set_input_files(file)
            page.wait_for_function(
                "(name) => document.body.textContent.includes(name + '\\n')", arg=file.name
            )
            _fetch(page, "Download predictions")

        def in_python(file: Path) -> None:
            predict_table(
                report, Upload.of(file.name, file.read_bytes()).read_like(None, "predict").table, None
            ).csv()

        for rows in (1000, 100_000):
            files = [Path(folder) / f"{rows}-{turn}.csv" for turn in range(3)]
            for turn, file in enumerate(files):
                file.write_bytes(csv_bytes(generate(points=rows, dimension=10, data_seed=seed + turn)))
            ours, python = (
                median(timed(partial(work, file)) for file in files) for work in (on_page, in_python)
            )
            yield _row(f"upload, predict and save {rows:,} rows", ours, python, rerun)
