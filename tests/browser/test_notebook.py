"""The widget in a real JupyterLab, whose kernel has the wheel in place of this checkout."""

import numpy as np
import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from pla_core import train
from tests.browser.jupyter import jupyter_lab
from tests.server import ROOT
from tests.wheel import unpacked_wheel

DATA1 = ROOT / "data" / "data1.csv"
SHOW_DATA1 = f"""import numpy as np, pla_lab
table = np.loadtxt({str(DATA1)!r}, delimiter=",", skiprows=1)
first = pla_lab.show(table[:, :2], table[:, 2])
first"""
LIBRARY_BYTES = 500_000  # more than any scene here, and less than plotly.js
UNUSED_EXTENSIONS = """cell-toolbar celltags completer console csvviewer debugger documentsearch extensionmanager fileeditor
help htmlviewer hub imageviewer inspector launcher logconsole lsp markdownviewer mathjax mermaid metadataform
pluginmanager running settingeditor statusbar terminal toc tooltip"""


@pytest.fixture(scope="module")
def jupyter(browser, tmp_path_factory):
    with jupyter_lab(unpacked_wheel(tmp_path_factory.mktemp("wheel")), UNUSED_EXTENSIONS.split()) as running:
        yield running


@pytest.fixture(scope="module")
def profile(browser, jupyter):
    """It keeps JupyterLab's scripts from one test to the next."""
    with browser.new_context(viewport={"width": 1366, "height": 900}) as context:
        context.new_page().goto(f"{jupyter.url}/api")
        yield context


@pytest.fixture
def open_notebook(profile, jupyter):
    """No notebook may reach for another host, and none of our scripts may throw while the kernel lives."""
    opened = []

    def open_cells(*cells, locale="en-US"):
        page = profile.new_page()
        page.add_init_script(f"Object.defineProperty(navigator, 'language', {{ value: '{locale}' }})")
        opened.append(jupyter.open(page, cells))
        return opened[-1]

    yield open_cells
    for notebook in opened:
        notebook.page.close()
        assert [url for url in notebook.requests if not url.startswith((jupyter.url, "blob:", "data:"))] == []
        assert [error for error in notebook.errors if "blob:" in error and "Cannot send" not in error] == []


def test_a_homework_session_with_two_widgets_and_a_reload(open_notebook):
    notebook = open_notebook(
        SHOW_DATA1, "import ipywidgets\nsecond = pla_lab.show()\nipywidgets.HBox([second])"
    )
    page = notebook.page
    notebook.run(0)
    first = notebook.widget(0)
    assert not notebook.ask("pla_lab.__file__").startswith(str(ROOT))
    first.root.get_by_role("slider", name="Speed").fill("9")
    first.press("Play")
    expect(first.readout("update")).to_have_text("70")
    expect(first.readout("angle")).to_have_text("18.47")
    assert notebook.ask("first.step") == 70
    first.root.get_by_role("slider", name="Speed").fill("3")
    first.press("Play")  # its reports queue up behind the cell, and must not undo what that does
    notebook.ask("None", after="import time; time.sleep(0.6); first.change(rate=2); first.step = 12")
    assert notebook.ask("first.step") == 12
    expect(first.readout("update")).to_have_text("12")

    first.click_at(2, 7)
    expect(first.readout("points")).to_have_text("101")
    first.press("Settings")
    first.root.get_by_text("Learning rate, order and epochs").click()
    first.type("Epochs", "many")
    expect(first.root.get_by_role("alert").filter(has_text="Epochs must be a whole number")).to_be_visible()
    assert Axe().run(page, context=".pla-front").response["violations"] == []
    first.type("Epochs", "3")
    expect(first.root.locator("summary", has_text="Epochs: 3")).to_be_visible()
    X, y, weights = notebook.ask("[first.X.tolist(), first.y.tolist(), first.run.weights.tolist()]")
    assert np.array_equal(np.column_stack([X, y])[:100], np.loadtxt(DATA1, delimiter=",", skiprows=1))
    assert (X[100], y[100]) == (pytest.approx([2, 7], abs=0.05), 1)
    run = train(X, y, epochs=3, rate=2)
    assert weights == run.weights.tolist()
    first.press("Go to end")
    expect(first.readout("update")).to_have_text(str(run.updates))
    expect(first.readout("mistakes")).to_have_text(str(run.mistakes[-1]))
    first.press("Save and share")
    table = first.download(lambda: first.press("Iteration table"))
    assert len(table.splitlines()) == run.updates + 2

    notebook.run(1)
    second = notebook.widget(1)
    second.click_at(1, 2)
    second.root.get_by_title("Add −1 points").click()
    second.click_at(-2, -1)
    expect(second.readout("points")).to_have_text("2")
    assert notebook.ask("[second.y.tolist(), second.settings, len(first.X)]") == [[1, -1], {}, 101]
    assert sum(size > LIBRARY_BYTES for size in notebook.received) == 1
    assert page.evaluate("window.Plotly") is None

    notebook.select(0)
    notebook.command("notebook:clear-cell-output")
    notebook.command("docmanager:save")
    page.reload()
    notebook.wait_for_kernel()
    expect(second.readout("update")).to_have_text(str(notebook.ask("second.step")))
    second.click_at(2, 1)
    expect(second.readout("points")).to_have_text("3")
    assert notebook.ask("[len(second.X), second.step == second.run.updates]") == [3, True]

    expect(second.root).to_have_css("background-color", "rgb(255, 255, 255)")
    notebook.command("apputils:change-theme", theme="JupyterLab Dark")
    expect(second.root.locator(".pla")).to_have_css("background-color", "rgb(16, 19, 27)")
    notebook.command("apputils:change-theme", theme="JupyterLab Light")
    expect(second.root).to_have_css("background-color", "rgb(255, 255, 255)")


def test_keys_long_runs_and_a_busy_kernel(open_notebook):
    notebook = open_notebook(
        "import pla_lab, time\nw = pla_lab.show(sample='data1')\nw", "1 + 1", locale="zh-CN"
    )
    # As on a slow machine, anywidget's own deadline for starting has passed.
    notebook.page.evaluate("AbortSignal.timeout = AbortSignal.timeout.bind(AbortSignal, 0), null")
    notebook.run(0)
    widget = notebook.widget(0)
    widget.press("English")  # which is on offer only while it speaks the browser's Chinese
    each_keeps_its_own_keys(notebook, widget)
    widget.press("English")  # Shift+Enter has run the cell again
    a_long_run_can_be_cancelled(notebook, widget)
    a_busy_kernel_loses_no_click(notebook, widget)


def each_keeps_its_own_keys(notebook, widget):
    keys = notebook.page.keyboard
    widget.press("Step forward")
    keys.press("ArrowRight")
    expect(widget.readout("update")).to_have_text("2")

    widget.plane.focus()
    keys.press("Shift+ArrowUp")
    keys.press("Enter")
    expect(widget.readout("points")).to_have_text("101")
    keys.press("Control+z")
    expect(widget.readout("points")).to_have_text("100")

    widget.root.get_by_role("button", name="Settings").press("Enter")
    widget.root.get_by_label("Sample", exact=True).press("x")  # which in a notebook cuts the cell
    expect(widget.readout("points")).to_have_text("4")
    expect(notebook.cells).to_have_count(2)

    keys.press("Shift+Enter")
    expect(notebook.cells.nth(1)).to_contain_class("jp-mod-active")
    for key in ("End", "ArrowRight", "b"):
        keys.press(key)
    expect(notebook.cells).to_have_count(3)
    expect(widget.readout("update")).to_have_text("0")


def a_long_run_can_be_cancelled(notebook, widget):
    endless = "lambda: [time.sleep(0.05) for _ in pla_lab.data.progress.counted(range(1000), 1000)]"
    notebook.ask("None", after=f"w._session.report = {endless}")
    widget.click_at(2, 7)
    widget.press("Cancel")
    expect(widget.verdict).to_contain_text("Cancelled")
    notebook.ask("None", after="del w._session.report")
    widget.press("Start again")
    expect(widget.verdict).to_contain_text("converges")


def a_busy_kernel_loses_no_click(notebook, widget):
    notebook.page.evaluate(f"void {notebook.KERNEL}.requestExecute({{ code: 'time.sleep(60)' }})")
    widget.click_at(2, 8)
    expect(widget.root.get_by_text("Waiting for the kernel")).to_be_visible()
    notebook.command("notebook:interrupt-kernel")
    expect(widget.readout("points")).to_have_text("102")
    expect(widget.root.get_by_text("Waiting for the kernel")).to_be_hidden()
    assert notebook.ask("len(w.X)") == 102

    notebook.page.evaluate(f"{notebook.PANEL}.sessionContext.restartKernel()")
    widget.click_at(2, 6)
    expect(widget.root.get_by_text("run this cell again")).to_be_visible()
