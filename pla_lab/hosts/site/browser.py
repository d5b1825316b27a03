"""Makes up for the libraries that a browser lacks. The worker calls `prepare` before anything else."""

import json
import sys
from pathlib import Path

from pla_core import InputError
from pla_lab.text.i18n import catalogues

CATALOGUES = Path(__file__).with_name("catalogues.json")  # written when the site is built
READERS_LIBRARIES = {"chardet", "pandas", "pyarrow", "python_calamine", "scipy"}


class _NoReader:
    """An import hook that turns the import of a library for reading files, which the site lacks, into a clear refusal."""

    def find_spec(self, name: str, path: object, target: object = None) -> None:
        if name in READERS_LIBRARIES:
            raise InputError("That needs a data file to be read, which only the full app can do.")


def prepare() -> None:
    catalogues.update(json.loads(CATALOGUES.read_bytes()))
    sys.meta_path.append(_NoReader())
