"""Starts JupyterLab, and works a notebook in it. The benchmarks use this too."""

import json
import os
import secrets
import subprocess
import sys
import tempfile
import time
import urllib.request
from ast import literal_eval
from contextlib import contextmanager, suppress
from pathlib import Path

from playwright.sync_api import expect

from tests.browser.driver import Lab
from tests.server import ROOT, free_port

OFFLINE = [
    "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
    "--LabApp.extension_manager=readonly",
    "--ServerApp.jpserver_extensions=jupyter_lsp=False",
]


class Jupyter:
    def __init__(self, folder, url, token):
        self.folder, self.url, self.token = folder, url, token

    def open(self, page, cells):
        name = f"{secrets.token_hex(4)}.ipynb"
        kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
        unrun = {"cell_type": "code", "metadata": {}, "outputs": [], "execution_count": None}
        made = {"nbformat": 4, "nbformat_minor": 4, "metadata": kernel}
        (self.folder / name).write_text(
            json.dumps(made | {"cells": [unrun | {"source": each} for each in cells]})
        )
        notebook = Notebook(page)
        page.goto(f"{self.url}/lab/workspaces/{name[:8]}/tree/{name}?token={self.token}")
        notebook.wait_for_kernel()
        notebook.command("application:toggle-left-area")
        return notebook


@contextmanager
def jupyter_lab(packages=ROOT, without=()):
    """Its kernels import pla_lab from `packages`, and it touches none of the user's own Jupyter folders.

    It starts sooner `without` some of its extensions.
    """
    port, token = free_port(), secrets.token_hex()
    with tempfile.TemporaryDirectory() as home, tempfile.TemporaryFile() as log:
        own = ("JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR")
        environment = {name: f"{home}/.{name}" for name in own}
        environment |= {"JUPYTER_TOKEN": token, "PYTHONPATH": str(packages)}
        _configure(Path(environment["JUPYTER_CONFIG_DIR"]), without)
        flags = [
            "--no-browser",
            "--allow-root",
            "--ip=127.0.0.1",
            f"--port={port}",
            "--expose-app-in-browser",
        ]
        command = [sys.executable, "-m", "jupyterlab", *flags, *OFFLINE]
        process = subprocess.Popen(command, cwd=home, env=os.environ | environment, stdout=log, stderr=log)
        try:
            _wait_until_up(process, f"http://127.0.0.1:{port}/api", log)
            yield Jupyter(Path(home), f"http://127.0.0.1:{port}", token)
        finally:
            process.terminate()  # which lets it end its kernels
            process.wait()


def _configure(config, without):
    files = {
        "lab/user-settings/@jupyterlab/apputils-extension/notification.jupyterlab-settings": {
            "fetchNews": "false"
        },
        "labconfig/page_config.json": {
            "disabledExtensions": {f"@jupyterlab/{name}-extension": True for name in without}
        },
    }
    for name, content in files.items():
        (config / name).parent.mkdir(parents=True)
        (config / name).write_text(json.dumps(content))


def _wait_until_up(process, url, log):
    direct, end = urllib.request.build_opener(urllib.request.ProxyHandler({})), time.monotonic() + 90
    while process.poll() is None and time.monotonic() < end:
        with suppress(OSError), direct.open(url, timeout=5):
            return
        time.sleep(0.05)
    log.seek(0)
    raise RuntimeError(log.read().decode(errors="replace"))


class Notebook(Lab):
    PANEL = "(window.jupyterapp?.shell.currentWidget)"
    KERNEL = f"{PANEL}?.sessionContext?.session?.kernel"

    def __init__(self, page):
        super().__init__(page)
        self.cells, self.received = page.locator(".jp-Notebook .jp-Cell"), []
        page.on(
            "websocket",
            lambda socket: socket.on("framereceived", lambda frame: self.received.append(len(frame))),
        )

    def wait_for_kernel(self):
        self.page.wait_for_function(f"{self.KERNEL}?.status === 'idle'", timeout=90_000)

    def command(self, name, **arguments):
        self.page.evaluate(
            "([name, given]) => jupyterapp.commands.execute(name, given).then(() => {})", [name, arguments]
        )

    def select(self, cell):
        self.page.evaluate(f"(cell) => {{ {self.PANEL}.content.activeCellIndex = cell; }}", cell)

    def run(self, cell):
        self.select(cell)
        self.command("notebook:run-cell")

    def ask(self, expression, after=""):
        """What Python makes of an expression, after running some statements."""
        wanted = f"__import__('json').dumps({expression})"
        found = self.page.evaluate(
            f"""async ([code, wanted]) => {{
                const kernel = {self.KERNEL};
                const {{ content }} = await kernel.requestExecute({{ code, user_expressions: {{ wanted }} }}).done;
                return content.user_expressions?.wanted ?? content;
            }}""",
            [after, wanted],
        )
        assert found["status"] == "ok", found
        return json.loads(literal_eval(found["data"]["text/plain"]))

    def widget(self, cell):
        return Widget(self.page, self.cells.nth(cell).locator(".pla-front"))


class Widget(Lab):
    """One cell's part of the page."""

    def __init__(self, page, root):
        self.page, self.root, self.plane = page, root, root.get_by_test_id("plane")
        self.axes, self.verdict = root.locator(".pla-axes"), root.get_by_test_id("verdict")
        expect(self.axes.locator(".xtick").first).to_be_attached()

    def readout(self, name):
        return self.root.get_by_test_id(f"readout-{name}")

    def press(self, name):
        self.root.get_by_role("button", name=name, exact=True).click()

    def type(self, label, text):
        field = self.root.get_by_label(label, exact=True)
        field.fill(text)
        field.press("Enter")

    def click_at(self, x, y):
        self.plane.hover()  # which scrolls to it, and waits for the splash screen to go
        super().click_at(x, y)
