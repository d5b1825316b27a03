"""`pla-lab`: starts the app, or runs one of the commands."""

import io
import sys
from collections.abc import Sequence

from pla_lab.data.paths import HOME


def main(argv: Sequence[str] | None = None) -> int:
    # Imports wait until they are needed: the app and the commands have few in common.
    words = list(sys.argv[1:] if argv is None else argv)
    if not words or (words[0].startswith("--") and "." in words[0]):
        from streamlit.web.cli import main as streamlit

        from pla_lab.hosts.streamlit.privacy import never_look_up_public_address

        never_look_up_public_address()
        return streamlit(["run", str(HOME / "app.py"), *words], prog_name="pla-lab")

    from pla_core import InputError
    from pla_lab.commands.arguments import parse

    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")  # a Windows pipe cannot hold ρ or 感
    try:
        arguments = parse(words)
        arguments.command(arguments)
    except InputError as error:
        print(f"pla-lab: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        print("pla-lab: cancelled", file=sys.stderr)
        return 130
    return 0
