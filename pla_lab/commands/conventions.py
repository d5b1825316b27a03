"""`pla-lab conventions`."""

from argparse import Namespace

import numpy as np

from pla_core.numerals import plain
from pla_lab.analysis import limits
from pla_lab.analysis.digits import faithful_digits
from pla_lab.analysis.experiments import conventions as table
from pla_lab.commands.inputs import load
from pla_lab.commands.terminal import print_json, print_table, progress_bar
from pla_lab.text.formatting import vector


def conventions(arguments: Namespace) -> None:
    """Train under each fixed order and zero rule, on paper and in floats."""
    session = load(arguments)
    with progress_bar() as progress:
        rows = table.conventions(session.prepared(), session.setup.settings, limits.COMMAND, progress)
    if arguments.json:
        print_json({"conventions": [vars(row) for row in rows]})
        return
    settings, lines = session.setup.settings, np.array([[row.b, *row.w] for row in rows])
    digits = faithful_digits(lines, settings.space.features(session.prepared().train.X, settings), 10)
    cells = [
        [
            row.order,
            row.zero,
            row.arithmetic,
            f"{row.updates:,}",
            row.stop,
            plain(row.b, digits),
            vector(row.w, digits),
        ]
        for row in rows
    ]
    print_table([["order", "zero", "arithmetic", "updates", "stop", "b", "w"], *cells])
