"""Every file of the site, by its path."""

import gzip
import hashlib
import json
import subprocess
from pathlib import PurePath

from pla_lab.hosts.site.visit import Visit
from pla_lab.hosts.site.words import page_words
from pla_lab.player import STATIC, plotly_script
from pla_lab.session.pages import PAGES
from pla_lab.text.i18n import LANGUAGES
from tools.site import supplies
from tools.site.markup import FORWARDER, index_page
from tools.site.packs import packs

SOURCES = STATIC / "hosts" / "site"


def site_files() -> dict[str, bytes]:
    supplies.fetch()
    pyodide = supplies.PYODIDE
    packed = {"wasm": (pyodide / "pyodide.asm.wasm").read_bytes(), **packs()}
    # Every host knows these endings. It might unpack a .gz on the way, and give a .mjs or .wasm the wrong type.
    assets = {f"{name}.bin": gzip.compress(content, mtime=0) for name, content in packed.items()}
    packed_bytes = sum(map(len, assets.values()))
    assets |= {
        "pyodide.js": (pyodide / "pyodide.mjs").read_bytes(),
        "runtime.js": (pyodide / "pyodide.asm.mjs").read_bytes(),
        "plotly.js": plotly_script().encode(),
        **{name: _bundled(name) for name in ("main.js", "worker.js", "site.css")},
    }
    words = {}
    for language in LANGUAGES:
        visit = Visit(language)
        assets[f"first-{language}.bin"] = visit.front.answer().encode()
        with visit.front.speaking():
            words[language] = page_words()

    paths = {name: f"assets/{_with_hash(name, content)}" for name, content in assets.items()}
    build = {
        "id": _hash(json.dumps([paths, words]).encode()),
        "assets": {PurePath(name).stem: path for name, path in paths.items()},
        "packed": packed_bytes,
        "pyodide": json.loads((pyodide / "pyodide-lock.json").read_bytes())["info"],
        "words": words,
    }
    return {
        "index.html": index_page(build).encode(),
        "service-worker.js": _bundled("service_worker.js"),
        "licences.txt": supplies.licences().encode("utf-8-sig"),  # hosts name no encoding for text
        **{f"{page}/index.html": FORWARDER.format(page=page).encode() for page in PAGES},
        **{paths[name]: content for name, content in assets.items()},
    }


def _bundled(entry: str) -> bytes:
    options = ["--bundle", "--minify", "--format=iife", "--target=es2022", "--log-level=warning"]
    command = [supplies.ESBUILD / "bin" / "esbuild", SOURCES / entry]
    return subprocess.run([*command, *options], stdout=subprocess.PIPE, check=True).stdout


def _hash(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:12]


def _with_hash(name: str, content: bytes) -> str:
    return name.replace(".", f"-{_hash(content)}.")
