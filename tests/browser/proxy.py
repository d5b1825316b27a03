"""nginx in front of the app, with the very `location` block that docs/hosting.md gives."""

import re
import shutil
import socket
import subprocess
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlsplit

from tests.browser.driver import needs
from tests.server import ROOT, free_port


@contextmanager
def proxy_to(url):
    nginx = needs(shutil.which("nginx") or shutil.which("/usr/sbin/nginx"), "nginx")
    app, port = urlsplit(url), free_port()
    location = re.search(r"```nginx\n(.*?)```", (ROOT / "docs" / "hosting.md").read_text("utf-8"), re.S)[1]
    with tempfile.TemporaryDirectory() as folder:
        scratch = "".join(
            f"{kind}_temp_path {folder};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        )
        site = f"server {{ listen 127.0.0.1:{port}; {location.replace('127.0.0.1:8501', app.netloc)} }}"
        config = Path(folder) / "nginx.conf"
        config.write_text(
            f"daemon off; master_process off; pid {folder}/pid; events {{}} http {{ access_log off; {scratch} {site} }}"
        )
        process = subprocess.Popen([nginx, "-e", "stderr", "-c", config])
        try:
            while process.poll() is None:
                with socket.socket() as probe:
                    if probe.connect_ex(("127.0.0.1", port)) == 0:
                        break
                time.sleep(0.05)
            yield f"http://127.0.0.1:{port}{app.path}"
        finally:
            process.kill()
            process.wait()
