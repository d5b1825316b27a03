"""Builds the site, and serves it as a plain static host would. The benchmarks use this too."""

import fcntl
import shutil
import subprocess
import threading
from contextlib import contextmanager
from functools import cache
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from tests.browser.driver import needs
from tests.server import ROOT

SUB_PATH = "/class/lab/"


@cache
def built_site():
    needs(shutil.which("npm"), "npm")
    with (ROOT / "Makefile").open() as turn:
        fcntl.flock(turn, fcntl.LOCK_EX)  # another worker may be building it
        subprocess.run(["make", "--silent", "site"], cwd=ROOT, stdout=subprocess.DEVNULL, check=True)
    return ROOT / "site"


class Host(ThreadingHTTPServer):
    """`folders` are by sub-path. Python's packs are held back while `lets_python_through` is clear."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.folders, self.sent, self.lets_python_through = {SUB_PATH: built_site()}, [], threading.Event()
        self.lets_python_through.set()
        self.origin = f"http://127.0.0.1:{self.server_port}"
        self.url = self.origin + SUB_PATH

    def handle_error(self, request, address):
        """A tab that closes leaves downloads unfinished."""


class _Handler(SimpleHTTPRequestHandler):
    def translate_path(self, path):
        for start, folder in self.server.folders.items():
            if path.startswith(start):
                self.directory = str(folder)
                return super().translate_path(path[len(start) - 1 :])
        return ""

    def do_GET(self):
        if "/wasm-" in self.path:
            self.server.lets_python_through.wait(60)
        super().do_GET()

    def copyfile(self, source, sink):
        self.server.sent.append(Path(source.name))
        super().copyfile(source, sink)

    def end_headers(self):
        self.send_header("Cache-Control", "max-age=600")  # as GitHub Pages does
        super().end_headers()

    def log_message(self, *_):
        pass


@contextmanager
def host_site():
    with Host() as host:
        threading.Thread(target=host.serve_forever, args=(0.02,), daemon=True).start()
        try:
            yield host
        finally:
            host.lets_python_through.set()
            host.shutdown()
