"""The browser's side: plain JavaScript modules that draw a scene, keep the playhead and report gestures."""

import posixpath
import re
from graphlib import TopologicalSorter
from pathlib import Path

from pla_lab.player.plotly_js import plotly_folder as plotly_folder
from pla_lab.player.plotly_js import plotly_script as plotly_script

STATIC = Path(__file__).parent / "static"

_IMPORT = re.compile(r'^import (\{[^}]*\}) from "([^"]+)";', re.MULTILINE)
_EXPORT = re.compile(r"^export (?=(?:const|let|class|(?:async )?function) (\w+))", re.MULTILINE)


def modules() -> dict[str, Path]:
    """Every JavaScript file, by its path within `STATIC`."""
    return {file.relative_to(STATIC).as_posix(): file for file in sorted(STATIC.rglob("*.js"))}


def bundle(entry: str) -> str:
    """One module that holds `entry` and all that it imports, since fifty requests cost more than running them."""
    sources: dict[str, str] = {}
    imports: dict[str, list[str]] = {}

    def read(name: str) -> None:
        def linked(statement: re.Match[str]) -> str:
            path = posixpath.normpath(posixpath.join(posixpath.dirname(name), statement[2]))
            imports[name].append(path)
            return f'const {statement[1].replace(" as ", ": ")} = bundled["{path}"];'

        imports[name] = []
        sources[name] = _IMPORT.sub(linked, (STATIC / name).read_text("utf-8"))
        for path in imports[name]:
            if path not in imports:
                read(path)

    def enclosed(name: str) -> str:
        body, exported = _EXPORT.sub("", sources[name]), ", ".join(_EXPORT.findall(sources[name]))
        return f'bundled["{name}"] = (() => {{\n{body}return {{ {exported} }};\n}})();'

    read(entry)
    *others, _entry = TopologicalSorter(imports).static_order()
    return "\n".join(["const bundled = {};", *map(enclosed, others), sources[entry]])
