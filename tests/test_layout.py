"""Imports run one way, and each layer keeps to its own business."""

import ast
import re
import sys

import pytest

from tests.server import ROOT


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


LAYERS = ["text", "player", "data", "analysis", "scenes", "session", "exports", "hosts", "commands"]


def sources(*folders):
    return {file: file.read_text("utf-8") for folder in folders for file in (ROOT / folder).rglob("*.py")}


def test_the_layers_are_all_there_is():
    assert {path.stem for path in (ROOT / "pla_lab").iterdir() if not path.name.startswith("_")} == set(
        LAYERS
    )


@pytest.mark.parametrize("layer", LAYERS)
def test_a_layer_imports_only_those_before_it(layer):
    names = imported_by(ROOT / "pla_lab" / layer)
    used = {name.split(".")[1] for name in names if name.startswith("pla_lab.")}
    assert used <= set(LAYERS[: LAYERS.index(layer) + 1])
    assert layer == "hosts" or "streamlit" not in tops(names)


def test_one_adapter_holds_what_leans_on_streamlits_internals():
    internal = re.compile(r"from streamlit\b|import streamlit\.|data-testid|st-key-")
    leaning = {
        file.parent.name for file, text in sources("pla_lab", "pages").items() if internal.search(text)
    }
    assert leaning == {"internals"}


def test_nothing_imports_the_pages_or_the_test_oracles():
    assert not tops(imported_by(ROOT / "pla_lab")) & {"app", "pages", "tests", "sklearn"}
    uses_scipy = [
        file.name for file, text in sources("pla_lab").items() if re.search(r"(from|import) scipy", text)
    ]
    assert sorted(uses_scipy) == ["isolated.py", "sparse.py"]  # .mat and sparse files; elsewhere an oracle


def test_a_runs_own_units_stay_in_the_core():
    nodes = [node for text in sources("pla_lab", "pages").values() for node in ast.walk(ast.parse(text))]
    read = {node.attr for node in nodes if isinstance(node, ast.Attribute)}
    imported = {node.name for node in nodes if isinstance(node, ast.alias)}
    assert "picks" in read
    assert "LinearRun" in imported
    assert not {name for name in read if name in ("examples", "signed") or name.startswith("raw_")}
    assert not imported & {"Examples", "ClassExamples", "Arithmetic"}
