"""`pla-lab repeat`."""

from argparse import Namespace

from pla_core import InputError
from pla_lab.analysis.experiments.repetition import check_work, summarize
from pla_lab.analysis.experiments.settings import MEASURES, ExperimentSettings
from pla_lab.analysis.limits import COMMAND_REPEATS
from pla_lab.commands.inputs import load
from pla_lab.commands.outputs import write_file
from pla_lab.commands.terminal import describe_data, print_json, print_table, progress_bar
from pla_lab.data.tables import columns_csv
from pla_lab.text.formatting import short


def repeat(arguments: Namespace) -> None:
    """Train under many seeds, and print the mean, standard error and median."""
    session = load(arguments)
    experiment, repetition = session.setup.get(ExperimentSettings), session.repetition()
    if experiment.fresh and not repetition.fresh:
        raise InputError("--fresh needs generated data: give a --shape.")
    check_work([repetition], experiment.runs, COMMAND_REPEATS)
    with progress_bar() as progress:
        outcome = repetition.run(experiment.runs, progress)
    if arguments.csv:
        write_file(arguments.csv, columns_csv(outcome.columns()))

    summaries = {name: summarize(values) for name, values in outcome.measures.items()}
    if arguments.json:
        print_json(
            {"runs": experiment.runs, "unconverged": outcome.unconverged}
            | dict.fromkeys(MEASURES)
            | summaries
        )
        return
    about = [
        *describe_data(session),
        ("Runs", f"{experiment.runs:,}, of which {outcome.unconverged:,} did not converge"),
    ]
    if not repetition.runs_differ:
        about.append(("Note", "With a fixed order every run is the same. Try --order shuffled."))
    print_table(about)
    print()
    figures = [
        [str(MEASURES[name].label), *("" if value is None else short(value, 4) for value in summary.values())]
        for name, summary in summaries.items()
    ]
    print_table([["", "mean", "standard error", "median"], *figures])
