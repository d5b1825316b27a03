import json
import os
import subprocess
import sys
import zipfile

from hatchling.builders.wheel import WheelBuilder
from streamlit import net_util

from pla_lab.hosts.streamlit.internals.privacy import never_look_up_public_address
from tests.browser.driver import APP, serve
from tests.oracles import ROOT
from tests.visitor import Visitor


def test_a_wheel_runs_from_any_folder_with_its_samples_and_settings(tmp_path, monkeypatch):
    site, elsewhere = tmp_path / "site", tmp_path / "elsewhere"
    wheel = next(iter(WheelBuilder(str(ROOT)).build(directory=str(tmp_path), versions=["standard"])))
    zipfile.ZipFile(wheel).extractall(site)
    assert {path.name for path in site.iterdir() if path.suffix != ".dist-info"} == {"pla_core", "pla_lab"}
    elsewhere.mkdir()
    monkeypatch.setenv("PYTHONPATH", str(site))

    def output(*command):
        return subprocess.run(
            command, cwd=elsewhere, env=os.environ, capture_output=True, text=True, check=True
        ).stdout

    assert output(sys.executable, "-c", "from pla_lab.data.paths import HOME; print(HOME)").startswith(
        str(site)
    )
    assert json.loads(output(*APP, "fit", "--sample", "data1", "--json"))["updates"] == 70
    with serve(cwd=elsewhere) as server, Visitor(server.url) as visitor:
        assert visitor.open(page="Proof").scene["steps"] == 70
        assert "started on 127.0.0.1:" in server.log
        assert not visitor.config.gather_usage_stats


def test_streamlit_run_works_in_a_checkout():
    with (
        serve([sys.executable, "-m", "streamlit", "run", "app.py"]) as server,
        Visitor(server.url) as visitor,
    ):
        assert visitor.open().scene["steps"] == 70
        assert "started on 127.0.0.1:" in server.log


def test_the_server_does_not_look_up_its_public_address(monkeypatch):
    asked = []
    monkeypatch.setattr(net_util, "_make_blocking_http_get", lambda *request, **_: asked.append(request))
    never_look_up_public_address()
    assert (net_util.get_external_ip(), asked) == (None, [])
