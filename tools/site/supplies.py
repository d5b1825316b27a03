"""What the site takes from others. npm and pip fetch it once for each set of versions."""

import hashlib
import shutil
import subprocess
import sys
import sysconfig
import zipfile
from importlib import metadata
from pathlib import Path

ROOT = Path(__file__).parents[2]

NPM = {"pyodide": "314.0.8", "esbuild": "0.28.2"}
NUMPY = "2.6.0"
WHEEL_FOR = ["--python-version", "3.14", "--platform", "pyemscripten_2026_0_wasm32"]  # that Pyodide's

_VERSIONS = hashlib.sha256(repr((NPM, NUMPY, WHEEL_FOR)).encode()).hexdigest()[:10]
SUPPLIES = ROOT / "build" / f"site-{_VERSIONS}"
PYODIDE, ESBUILD = (SUPPLIES / "node_modules" / name for name in NPM)
NUMPY_FOLDER = SUPPLIES / "numpy"

PYODIDE_NOTICE = f"""Copyright the Pyodide contributors and Mozilla. Its code is unchanged here.
It is under the Mozilla Public License 2.0: https://mozilla.org/MPL/2.0/
Its source, which names the libraries that are compiled into it and where their licences are:
https://github.com/pyodide/pyodide/tree/{NPM["pyodide"]}
"""
PYTHON_NOTICE = "Parts of its standard library are left out here, and others are compiled.\n\n"


def fetch() -> None:
    if NUMPY_FOLDER.exists():
        return
    shutil.rmtree(SUPPLIES, ignore_errors=True)
    SUPPLIES.mkdir(parents=True)
    quietly = ["--no-package-lock", "--no-audit", "--no-fund", "--ignore-scripts", "--loglevel=error"]
    packages = [f"{name}@{version}" for name, version in NPM.items()]
    subprocess.run(["npm", "install", "--prefix", SUPPLIES, *quietly, *packages], check=True)
    pip = [sys.executable, "-m", "pip", "download", "--quiet", "--no-deps", "--only-binary", ":all:"]
    subprocess.run([*pip, *WHEEL_FOR, "--dest", SUPPLIES, f"numpy=={NUMPY}"], check=True)
    with zipfile.ZipFile(next(SUPPLIES.glob("numpy-*.whl"))) as wheel:
        wheel.extractall(SUPPLIES / "unpacked")
    (SUPPLIES / "unpacked").rename(NUMPY_FOLDER)  # last, so that a fetch that broke off starts again


def licences() -> str:
    of_numpy = NUMPY_FOLDER / f"numpy-{NUMPY}.dist-info" / "licenses"
    files = {
        "Perceptron Lab": ROOT / "LICENSE",
        "plotly.js": next(
            Path(each.locate()) for each in metadata.files("plotly") or () if "LICENSE" in each.name
        ),
        **{
            f"NumPy {NUMPY}: {file.relative_to(of_numpy).as_posix()}": file
            for file in sorted(of_numpy.rglob("*"))
            if file.is_file()
        },
    }
    texts = {name: file.read_text("utf-8") for name, file in files.items()} | {
        f"Pyodide {NPM['pyodide']}": PYODIDE_NOTICE,
        # Pyodide's package has no copy, but every Python has the same licence.
        "Python": PYTHON_NOTICE + Path(sysconfig.get_path("stdlib"), "LICENSE.txt").read_text("utf-8"),
    }
    return "\n\n".join(f"{name}\n{'=' * len(name)}\n\n{text}" for name, text in texts.items())
