"""`pla-lab conventions`."""

from argparse import Namespace

from pla_core import InputError
from pla_lab.analysis import limits
from pla_lab.analysis.experiments import compare
from pla_lab.commands.inputs import load
from pla_lab.commands.terminal import print_json, print_table, progress_bar
from pla_lab.text.formatting import vector


def conventions(arguments: Namespace) -> None:
    """Why does my answer differ? Train under each fixed order and zero rule."""
    session = load(arguments)
    settings = session.setup.settings
    if settings.kernel != "linear":
        raise InputError("This table lists weights, which a kernel does not have.")
    with progress_bar() as progress:
        rows = compare.conventions(session.prepared(), settings, limits.COMMAND, progress)
    if arguments.json:
        print_json({"conventions": [vars(row) for row in rows]})
        return
    cells = [
        [row.order, row.zero, f"{row.updates:,}", row.stop, f"{row.b:.10g}", vector(row.w, 10)]
        for row in rows
    ]
    print_table([["order", "zero", "updates", "stop", "b", "w"], *cells])
