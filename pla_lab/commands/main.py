"""`pla-lab`: starts the app, or runs one of the commands."""

import atexit
import gc
import io
import os
import sys
from collections.abc import Sequence
from contextvars import copy_context


def main(argv: Sequence[str] | None = None) -> int:
    # Imports wait until here: the app and the commands share few, and Ctrl-C may come during them.
    words = list(sys.argv[1:] if argv is None else argv)
    starts_app = not words or (words[0].startswith("--") and "." in words[0])
    if argv is None and not starts_app:
        # A fifth of a short command would go on searching the libraries for garbage, as they load and at the exit.
        gc.set_threshold(100_000)
        atexit.register(gc.freeze)
    try:
        return _app(words) if starts_app else _command(words)
    except KeyboardInterrupt:
        print("pla-lab: cancelled", file=sys.stderr)
        return 130


def _app(flags: list[str]) -> int:
    from pla_lab.hosts.streamlit.internals.server import serve

    return serve(flags)


def _command(words: list[str]) -> int:
    from pla_core import InputError
    from pla_lab.commands.arguments import parse

    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")  # a Windows pipe cannot hold ρ or 感
    try:
        try:
            arguments = parse(words)
            copy_context().run(arguments.command, arguments)  # its language and symbols end with it
        finally:
            sys.stdout.flush()
    except InputError as error:
        return _fail(error.message.render(str, lambda named: named.options))
    except MemoryError:
        return _fail("There is not enough memory for this. Use less data, or fewer runs or updates.")
    except OSError as error:
        # Python flushes standard output once more as it exits, which would fail again, with a traceback.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if isinstance(
            error, BrokenPipeError
        ):  # a reader that has seen enough, as `head` does, needs no message
            return 141  # the shell's code for that
        return _fail(f"Cannot write the output: {error.strerror}.")
    return 0


def _fail(message: str) -> int:
    print(f"pla-lab: {message}", file=sys.stderr)
    return 2
