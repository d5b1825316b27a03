"""The widget in JupyterLab, beside Plotly's FigureWidget. Times are taken inside the browser."""

from collections.abc import Iterator
from statistics import median
from typing import Any

from benchmarks.browser import PEER_TITLE, POINTS, latency, new_tab
from benchmarks.timing import Result, compared
from pla_core import generate
from tests.browser.jupyter import jupyter_lab

IMPORTS = {"ours": "from pla_lab import show", "peer": "from benchmarks.peers.figure_widget import show"}
DRAWN = {"ours": ".pla-axes .xtick", "peer": ".point"}
CLICKS, PAUSE_MS = 7, 500

# The peer is an anywidget, which goes deaf if it takes over two seconds to start. Its plotly.js can take longer.
PATIENCE = "AbortSignal.timeout = () => new AbortController().signal"
# Seconds from running the chosen cell until its output has such an element, and that frame has been drawn.
RUN_CELL = """(selector) => new Promise((done) => {
  const [start, cell] = [performance.now(), jupyterapp.shell.currentWidget.content.activeCell.node];
  const painted = () => scheduler.postTask(() => done((performance.now() - start) / 1000), { priority: "user-blocking" });
  const look = () => (cell.querySelector(selector) ? painted() : requestAnimationFrame(look));
  jupyterapp.commands.execute("notebook:run-cell");
  requestAnimationFrame(look);
})"""


def _cell(who: str, noise: float, seed: int) -> str:
    data = f"data = pla_core.generate(points=200, noise={noise}, data_seed={seed})"
    return f"import pla_core\n{IMPORTS[who]}\n{data}\nshow(data.X, data.y)"


def _shown(notebook: Any, cell: int, who: str) -> float:
    notebook.select(cell)
    notebook.page.wait_for_timeout(500)
    return notebook.page.evaluate(RUN_CELL, DRAWN[who])


def notebook_start(seed: int) -> Iterator[Result]:
    """From running a cell to 200 points with their axes, beside a FigureWidget. The first has imports to make."""
    times, sent = {}, {}
    with jupyter_lab() as jupyter:
        for who in IMPORTS:
            with new_tab() as page:
                notebook = jupyter.open(page, [_cell(who, 0, seed)] * 4)
                notebook.ask("None", after="import numpy")
                first = _shown(notebook, 0, who)
                notebook.received.clear()
                times[who] = first, median(_shown(notebook, cell, who) for cell in (1, 2, 3))
                sent[who] = sum(notebook.received) / 3
    for place, job in enumerate(("a kernel's first widget", "each further widget")):
        yield compared(job, times["ours"][place], times["peer"][place])
    ours, peer = sent["ours"] / 1000, sent["peer"] / 1000
    yield Result("sent for each further widget", f"{ours:,.0f} kB", f"{peer:,.0f} kB", peer / ours)


def notebook_clicks(seed: int) -> Iterator[Result]:
    """From a click that adds a point to the paint of the retrained run. The peer has a button, and draws its end alone."""
    with jupyter_lab() as jupyter, new_tab() as page:
        page.add_init_script(PATIENCE)
        jobs = {0.0: "200 points, separable", 0.1: "200 points, noisy: 10,000 updates"}
        notebook = jupyter.open(page, [_cell(who, noise, seed) for noise in jobs for who in IMPORTS])
        for turn, (noise, job) in enumerate(jobs.items()):
            _shown(notebook, 2 * turn, "ours")
            widget, data = notebook.widget(2 * turn), generate(points=200, noise=noise, data_seed=seed)
            widget.plane.hover()
            box, (left, top) = widget.plane.bounding_box(), widget.pixel(*data.X[data.y > 0][0])
            page.evaluate("(spot) => (window.spot = spot)", {"x": left - box["x"], "y": top - box["y"]})
            ours = latency(page, POINTS, None, PAUSE_MS, CLICKS)
            notebook.command("notebook:clear-all-cell-outputs")
            _shown(notebook, 2 * turn + 1, "peer")
            yield compared(job, ours, latency(page, PEER_TITLE, "Add a point", PAUSE_MS, CLICKS))
            notebook.command("notebook:clear-all-cell-outputs")
