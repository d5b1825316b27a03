import json
import os
import shutil
import subprocess
import sys
from importlib.metadata import Distribution

import pytest
from packaging.requirements import Requirement
from websockets import InvalidStatus
from websockets.sync.client import connect

from tests.pages.visitor import Visitor
from tests.server import APP, ROOT, serve
from tests.wheel import unpacked_wheel

STREAMLIT_RUN = [sys.executable, "-m", "streamlit", "run", "app.py"]
# As sitecustomize.py, this is in place before any of the server's code: it stops each reach for another machine.
NO_NETWORK = """
import sys

def stop(event, arguments):
    if event == "socket.getaddrinfo" and arguments[0] != "127.0.0.1":
        print("Looked up:", arguments[0], flush=True)
        raise OSError("no network")
    if event == "socket.connect" and arguments[1][0] != "127.0.0.1":
        raise OSError("no network")

sys.addaudithook(stop)
print("The network is mocked", flush=True)
"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    return unpacked_wheel(tmp_path_factory.mktemp("wheel"))


@pytest.mark.slow
def test_a_wheel_runs_from_any_folder_with_its_samples_and_settings(site, tmp_path, monkeypatch):
    assert {path.name for path in site.iterdir() if path.suffix != ".dist-info"} == {"pla_core", "pla_lab"}
    monkeypatch.setenv("PYTHONPATH", str(site))

    def output(*command):
        return subprocess.run(
            command, cwd=tmp_path, env=os.environ, capture_output=True, text=True, check=True
        ).stdout

    assert output(sys.executable, "-c", "from pla_lab.data.paths import HOME; print(HOME)").startswith(
        str(site)
    )
    assert json.loads(output(*APP, "fit", "--sample", "data1", "--json"))["updates"] == 70
    with serve(cwd=tmp_path) as server, Visitor(server.url) as visitor:
        assert visitor.open(page="Proof").scene["steps"] == 70
        assert "  URL: http://127.0.0.1:" in server.log
        assert not visitor.config.gather_usage_stats


def test_requirements_txt_stands_alone_and_lists_what_the_wheel_needs(site):
    lines = [line.partition("#")[0].strip() for line in (ROOT / "requirements.txt").read_text().splitlines()]
    listed = {Requirement(line) for line in lines if line}  # a path or an option of pip's does not parse
    needed = Distribution.at(next(site.glob("*.dist-info"))).requires
    assert listed == {Requirement(line) for line in needed if "extra ==" not in line}
    assert not any(requirement.url for requirement in listed)


@pytest.mark.slow
@pytest.mark.parametrize("command", [APP, STREAMLIT_RUN], ids=["pla-lab", "streamlit run"])
def test_a_checkout_serves_and_does_not_look_up_its_public_address(command, tmp_path, monkeypatch):
    (tmp_path / "sitecustomize.py").write_text(NO_NETWORK)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    monkeypatch.setenv("no_proxy", "*")

    def come_from_another_site():
        """Streamlit's own check of the origin is what asks for the address."""
        address = server.url.replace("http", "ws", 1) + "/_stcore/stream"
        with pytest.raises(InvalidStatus), connect(address, origin="http://elsewhere.invalid", proxy=None):
            pass

    with serve(command) as server:
        come_from_another_site()
        with Visitor(server.url) as visitor:
            assert visitor.open().scene["steps"] == 70
        assert "  URL: http://127.0.0.1:" in server.log
        assert "The network is mocked" in server.log
        assert "Looked up" not in server.log


@pytest.mark.skipif(not shutil.which("make"), reason="make was not found")
def test_make_refuses_an_old_python_before_it_makes_a_venv(tmp_path):
    for name in ("Makefile", "pyproject.toml", "requirements.txt"):
        shutil.copy(ROOT / name, tmp_path)
    (tmp_path / "sitecustomize.py").write_text("import sys; sys.version_info = (3, 10, 9)")
    as_old = os.environ | {"PYTHONPATH": str(tmp_path)}
    command = ["make", "run", f"PYTHON={sys.executable}"]
    made = subprocess.run(command, cwd=tmp_path, env=as_old, capture_output=True, text=True, timeout=20)
    assert made.returncode != 0
    assert "needs Python 3.11 or later" in made.stderr
    assert not (tmp_path / ".venv").exists()
