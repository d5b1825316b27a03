"""Everything between the numerical core and a person."""

from importlib import import_module
from typing import Any

# Imported on first use, so that the command starts quickly.
_HOMES = {
    "check": "pla_lab.analysis.checking",
    "cross_validate": "pla_lab.analysis.folds",
    "show": "pla_lab.hosts.notebook",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'pla_lab' has no attribute {name!r}")
    return getattr(import_module(_HOMES[name]), name)
