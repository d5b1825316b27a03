"""Runs in Pyodide, as only its own Python can write its bytecode. Compiles each module that the site starts with."""

import py_compile
import sys
from importlib import import_module
from pathlib import Path

WORK = Path("/work")
# Docstrings are a third of the others' bytecode. Our own code keeps its assertions.
OPTIMIZED = {"stdlib": 2, "numpy": 2, "lab": 0}

sys.path += [str(WORK / "numpy"), str(WORK / "lab")]
import_module("pla_lab.hosts.site.visit").Visit("en").answer()

for name in list(sys.modules):
    path = name.replace(".", "/")
    for pack, level in OPTIMIZED.items():
        for file in (f"{path}.py", f"{path}/__init__.py"):
            if (source := WORK / pack / file).exists():
                unchecked = py_compile.PycInvalidationMode.UNCHECKED_HASH
                py_compile.compile(str(source), f"{source}c", file, True, level, unchecked)
                source.unlink()
