"""The site's Python, as three archives. They change at different times, so a visitor fetches only the new one."""

import io
import json
import shutil
import subprocess
import tempfile
import zipfile
from pathlib import Path

from pla_lab.text.i18n import LANGUAGES, catalogue
from tools.site.supplies import NUMPY_FOLDER, PYODIDE, ROOT

HERE = Path(__file__).parent

# What is left out, as patterns from each archive's top. The rest stays, since much is imported only on first use.
UNUSED = {
    "stdlib": """
        _pyrepl _pydatetime.py _pydecimal.py _pyio.py argparse.py bdb.py cProfile.py configparser.py dbm
        difflib.py doctest.py email ftplib.py http imaplib.py logging/config.py logging/handlers.py mailbox.py
        multiprocessing optparse.py pdb.py pickletools.py plistlib.py poplib.py profile.py pstats.py pydoc*
        smtplib.py socketserver.py sqlite3 statistics.py tomllib trace.py unittest urllib/request.py
        wsgiref xml xmlrpc zoneinfo importlib/metadata encodings/cp[0-35-9]* encodings/cp424.py
        encodings/iso* encodings/mac* encodings/koi*
    """,
    "numpy": """
        *.dist-info **/tests **/*.pyi **/*.pxd **/*.a **/*_tests.*.so numpy/_core/_simd.* numpy/_core/include
        numpy/_core/lib numpy/_pyinstaller numpy/conftest.py numpy/f2py numpy/fft numpy/linalg/lapack_lite.*
        numpy/polynomial numpy/random/_examples numpy/testing
    """,
    "lab": """
        **/__pycache__ **/*.po **/*.ts pla_lab/commands pla_lab/hosts/streamlit pla_lab/hosts/notebook*
        pla_lab/player/static/front pla_lab/player/static/hosts/site data/*.md
    """,
}


def run_in_pyodide(pyodide: Path, work: Path, script: Path) -> None:
    subprocess.run(["node", HERE / "in_pyodide.js", pyodide, work, script], check=True)


def packs() -> dict[str, bytes]:
    with tempfile.TemporaryDirectory() as folder:
        work = Path(folder)
        shutil.unpack_archive(PYODIDE / "python_stdlib.zip", work / "stdlib")
        shutil.copytree(NUMPY_FOLDER, work / "numpy")
        _gather_lab(work / "lab")
        for name, patterns in UNUSED.items():
            for pattern in patterns.split():
                for path in list((work / name).glob(pattern)):
                    shutil.rmtree(path) if path.is_dir() else path.unlink()
        run_in_pyodide(PYODIDE, work, HERE / "compiling.py")
        return {name: _archive(work / name) for name in UNUSED}


def _gather_lab(lab: Path) -> None:
    for name in ("pla_core", "pla_lab", "data"):
        shutil.copytree(ROOT / name, lab / name)
    translations = json.dumps({code: catalogue(code) for code in LANGUAGES}, ensure_ascii=False)
    (lab / "pla_lab" / "hosts" / "site" / "catalogues.json").write_text(translations, "utf-8")
    # An offline page takes plotly.js from this package. The worker puts it there when one is asked for.
    (lab / "plotly").mkdir()
    (lab / "plotly" / "__init__.py").touch()


def _archive(folder: Path) -> bytes:
    """Not compressed, as the browser unpacks the whole faster than Python would each file. No dates either."""
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for file in sorted(filter(Path.is_file, folder.rglob("*"))):
            archive.writestr(zipfile.ZipInfo(file.relative_to(folder).as_posix()), file.read_bytes())
    return content.getvalue()
