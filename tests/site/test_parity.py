"""A link gives the same run in the site's Python, with its 32-bit indices and its other numpy, as in this one."""

import base64
import gzip
import io
import json
import shutil
import zipfile

import numpy as np
import pytest

from pla_lab.session.saving import link_query
from tests.site import outcomes
from tests.site.cases import odd_setups, setups
from tests.site.serving import built_site
from tools.site.packs import run_in_pyodide
from tools.site.supplies import PYODIDE

SCRIPT = "import sys; sys.path.append('/work'); import outcomes; outcomes.write_outcomes('/work')"


def in_the_sites_python(links, work):
    """With the packs that a visitor downloads, so that whatever was trimmed from them is missed here too."""

    def pack(name):
        return gzip.decompress(next(built_site().glob(f"assets/{name}-*")).read_bytes())

    for name in ("numpy", "lab"):
        zipfile.ZipFile(io.BytesIO(pack(name))).extractall(work)
    pyodide = shutil.copytree(PYODIDE, work / "node_modules" / "pyodide")
    (work / "node_modules" / "ws").symlink_to(PYODIDE.with_name("ws"))
    (pyodide / "python_stdlib.zip").write_bytes(pack("stdlib"))
    shutil.copy(outcomes.__file__, work)
    (work / "links.json").write_text(json.dumps(links))
    (work / "script.py").write_text(SCRIPT)
    run_in_pyodide(pyodide, work, work / "script.py")
    return json.loads((work / "outcomes.json").read_text())


def shown(scene):
    """The verdict, and each series at every step."""
    content = base64.b64decode(scene)
    start = 4 + int.from_bytes(content[:4], "little")
    spec = json.loads(content[4:start])
    columns = [
        np.frombuffer(content, each["type"], each["length"], start + each["offset"])
        for each in spec["columns"]
    ]
    series = {
        name: np.concatenate([columns[place] for place in each["columns"]])
        for name, each in spec["series"].items()
    }
    return spec["verdict"], series


@pytest.mark.slow
def test_every_order_rule_generator_view_and_lesson(tmp_path):
    usual = list(setups(seed=1))
    cases = [*usual, *odd_setups(range(40))]
    links = [(setup.page, link_query(setup, 0, with_table=True)) for setup in cases]
    for setup, link, there in zip(cases, links, in_the_sites_python(links, tmp_path), strict=True):
        here, case = outcomes.outcome(*link), f"{setup.page} {setup.chosen}"
        assert here["picks"] == there["picks"], case
        if setup in usual:  # in the odd ones, rounding decides such things as which way a plot faces
            (verdict, series), (their_verdict, their_series) = shown(here["scene"]), shown(there["scene"])
            assert here["picks"] is not None, case
            assert (verdict, series.keys()) == (their_verdict, their_series.keys()), case
            for name, values in series.items():
                np.testing.assert_allclose(
                    their_series[name], values, 1e-6, 1e-9, err_msg=f"{name} in {case}"
                )
