"""Files that a command writes."""

import os
import shutil
import uuid
from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from pla_core import InputError

WRITTEN = ("output", "visits", "html", "csv", "curves")


def check_outputs(arguments: Namespace) -> None:
    """Before the work, so that none of it is wasted."""
    paths = {
        name: [each for each in (value if isinstance(value, list) else [value]) if isinstance(each, Path)]
        for name, value in vars(arguments).items()
    }
    inputs = [path for name, each in paths.items() if name not in WRITTEN for path in each if path.exists()]
    outputs = [path for name in WRITTEN for path in paths.get(name, ())]
    if len({os.path.realpath(path) for path in outputs}) < len(outputs):
        raise InputError("{path} is given for two outputs. Choose another name.", path=outputs[0])
    for path in outputs:
        with _writing(path):
            if path.exists() and any(map(path.samefile, inputs)):
                raise InputError("{path} is one of the input files. Choose another name.", path=path)
            if path.is_file() or path.is_dir():
                path.open("ab").close()
            if _is_replaced(path):
                with _draft_of(path) as draft:
                    draft.touch()


def write_file(path: Path, content: bytes) -> None:
    """Whole or not at all, so that a full disk leaves an earlier file as it was."""
    with _writing(path):
        if not _is_replaced(path):
            path.write_bytes(content)
            return
        with _draft_of(path) as draft:
            draft.write_bytes(content)
            if path.exists():
                shutil.copymode(path, draft)
            draft.replace(path)


def _is_replaced(path: Path) -> bool:
    """A link, a pipe or a device is written into instead."""
    return not path.is_symlink() and (path.is_file() or not path.exists())


@contextmanager
def _draft_of(path: Path) -> Iterator[Path]:
    draft = path.with_name(f".{uuid.uuid4().hex}")
    try:
        yield draft
    finally:
        draft.unlink(missing_ok=True)


@contextmanager
def _writing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise InputError("Cannot write {path}: {reason}.", path=path, reason=error.strerror) from error
