"""Imports run one way: pages → pla_lab → pla_core."""

import ast
import sys

from tests.oracles import ROOT


def imported_by(*paths):
    files = [file for path in paths for file in ([path] if path.is_file() else path.rglob("*.py"))]
    assert files
    names = set()
    for node in (node for file in files for node in ast.walk(ast.parse(file.read_text("utf-8")))):
        if isinstance(node, ast.Import):
            names |= {alias.name for alias in node.names}
        elif isinstance(node, ast.ImportFrom):
            names.add(node.module)
    return names


def tops(names):
    return {name.split(".")[0] for name in names} - set(sys.stdlib_module_names)


def test_the_core_imports_only_numpy():
    assert tops(imported_by(ROOT / "pla_core")) == {"numpy", "pla_core"}


def test_streamlit_stays_in_ui():
    parts = [path for path in (ROOT / "pla_lab").iterdir() if path.name not in ("hosts", "commands")]
    names = imported_by(*parts)
    assert "streamlit" not in tops(names)
    assert not [name for name in names if name.startswith("pla_lab.hosts.streamlit")]


def test_nothing_imports_the_pages_or_the_test_oracles():
    assert not tops(imported_by(ROOT / "pla_lab")) & {"app", "pages", "tests", "sklearn", "scipy"}
