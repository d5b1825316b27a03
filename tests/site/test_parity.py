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
from tests.site.cases import setups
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


def decoded(scene):
    content = base64.b64decode(scene)
    start = 4 + int.from_bytes(content[:4], "little")
    spec = json.loads(content[4:start])
    columns = [
        np.frombuffer(content, each["type"], each["length"], start + each["offset"])
        for each in spec["columns"]
    ]
    return {**spec, "id": None, "columns": columns}


def differences(here, there, path=""):
    """Texts must be equal, and numbers equal but for rounding."""
    if isinstance(here, dict) and isinstance(there, dict) and here.keys() == there.keys():
        for key in here:
            yield from differences(here[key], there[key], f"{path}.{key}")
    elif isinstance(here, list) and isinstance(there, list) and len(here) == len(there):
        for place, pair in enumerate(zip(here, there, strict=True)):
            if isinstance(pair[0], np.ndarray | list | dict) or pair[0] != pair[1]:
                yield from differences(*pair, f"{path}[{place}]")
    elif isinstance(here, np.ndarray | float) and np.shape(here) == np.shape(there):
        single = getattr(here, "dtype", None) == np.float32
        if not np.allclose(here, there, rtol=1e-6 if single else 1e-9, atol=1e-9, equal_nan=True):
            yield f"{path}: by {np.nanmax(np.abs(np.subtract(here, there, dtype=float)))}"
    elif isinstance(here, np.ndarray) or here != there:
        yield f"{path}: {here!r:.200} and {there!r:.200}"


@pytest.mark.slow
def test_every_order_rule_generator_view_and_lesson(tmp_path):
    cases = list(setups(seed=1))
    links = [(setup.page, link_query(setup, 0)) for setup in cases]
    faults = []
    for setup, link, there in zip(cases, links, in_the_sites_python(links, tmp_path), strict=True):
        here = outcomes.outcome(*link)
        assert here["picks"] is not None, setup.chosen
        found = ["picks"] if here["picks"] != there["picks"] else []
        found += differences(decoded(here["scene"]), decoded(there["scene"]))
        faults += [f"{setup.page} {setup.chosen}: {found[:3]}"] if found else []
    assert not faults, "\n".join(faults)
