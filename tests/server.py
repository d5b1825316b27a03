"""Starts the app. The benchmarks use this too."""

import socket
import subprocess
import sys
import tempfile
import time
import urllib.request
from contextlib import contextmanager
from pathlib import Path

ROOT = Path(__file__).parents[1]
APP = [sys.executable, "-c", "import sys; from pla_lab.commands.main import main; sys.exit(main())"]


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


class Server:
    def __init__(self, process, url, log):
        self.process, self.url, self._log = process, url, log

    @property
    def log(self):
        return Path(self._log.name).read_text(errors="replace")


@contextmanager
def serve(command=APP, *, port=None, base="", cwd=ROOT):
    port = port or free_port()
    flags = ["--server.port", str(port), "--server.headless", "true", "--server.baseUrlPath", base]
    url = f"http://127.0.0.1:{port}/{base}".rstrip("/")
    with tempfile.NamedTemporaryFile() as log:
        process = subprocess.Popen([*command, *flags], cwd=cwd, stdout=log, stderr=subprocess.STDOUT)
        server = Server(process, url, log)
        try:
            _wait_until_up(server)
            yield server
        finally:
            process.kill()
            process.wait()


def _wait_until_up(server):
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    for _ in range(3000):
        assert server.process.poll() is None, server.log
        try:
            direct.open(f"{server.url}/_stcore/health", timeout=5).close()
            return
        except OSError:
            time.sleep(0.02)
    raise TimeoutError(server.log)
