"""`pla-lab repeat`, `sweep` and `compare`."""

from argparse import Namespace
from dataclasses import replace
from typing import Any

from pla_core import InputError
from pla_core.numerals import plain
from pla_lab.analysis.experiments import sweep as sweeps
from pla_lab.analysis.experiments.compare import Pairing
from pla_lab.analysis.experiments.repetition import Outcome, Repetition, curves_of, run_each, summarize
from pla_lab.analysis.experiments.settings import MEASURES, ExperimentSettings
from pla_lab.analysis.limits import COMMAND
from pla_lab.commands.inputs import load
from pla_lab.commands.outputs import write_file
from pla_lab.commands.terminal import describe_data, print_json, print_table, progress_bar, reading_notes
from pla_lab.exports.experiments import Named, curves_csv, runs_csv
from pla_lab.session.session import Session
from pla_lab.text.formatting import short
from pla_lab.text.i18n import say


def repeat(arguments: Namespace) -> None:
    """Train under many seeds, and print the mean, standard error and median."""
    session, repetition, experiment = _load(arguments)
    with progress_bar() as progress:
        (outcome,) = run_each([repetition], experiment.runs, COMMAND, progress)
    if arguments.curves:
        with progress_bar() as progress:
            write_file(
                arguments.curves, curves_csv(curves_of(repetition, experiment.runs, COMMAND, progress))
            )
    _report(arguments, session, [("", outcome)], _summary(outcome))


def sweep(arguments: Namespace) -> None:
    """Repeat at each of several values of one setting."""
    session, repetition, experiment = _load(arguments)
    with progress_bar() as progress:
        swept = sweeps.sweep(
            repetition, experiment.quantity, experiment.values, experiment.runs, COMMAND, progress
        )
    points = list(zip(swept.values, swept.outcomes, swept.bounds, strict=True))
    values = [{"value": value, "bound": bound, **_summary(outcome)} for value, outcome, bound in points]
    named = [(f"{swept.quantity} = {plain(value)}", outcome) for value, outcome, _ in points]
    _report(arguments, session, named, {"quantity": swept.quantity, "values": values})


def compare(arguments: Namespace) -> None:
    """Repeat two algorithms, two orders, or raw and standardized features, on the same data and seeds."""
    session, repetition, experiment = _load(arguments)
    if arguments.other_order and not arguments.contrast:
        experiment = replace(experiment, contrast="order")
    if arguments.algorithm and not arguments.one_algorithm:
        experiment = replace(experiment, one_algorithm=arguments.algorithm)
    pairing = Pairing.of(repetition, experiment)
    for name in ("one_algorithm", "other_algorithm", "other_order"):
        if getattr(arguments, name) not in (None, pairing.one if name.startswith("one") else pairing.other):
            raise InputError(
                "{value} cannot be that side of this comparison.", value=getattr(arguments, name)
            )
    names, repetitions = zip(*pairing.sides, strict=True)
    with progress_bar() as progress:
        named = list(
            zip(map(say, names), run_each(repetitions, experiment.runs, COMMAND, progress), strict=True)
        )
    _report(arguments, session, named, {"sides": [{"name": name, **_summary(each)} for name, each in named]})


def _load(arguments: Namespace) -> tuple[Session, Repetition, ExperimentSettings]:
    session = load(arguments, one_run=False)
    experiment, repetition = session.setup.get(ExperimentSettings), session.repetition()
    if arguments.fresh and not repetition.fresh:
        raise InputError("--fresh needs generated data: give a --shape.")
    return session, repetition, experiment


def _summary(outcome: Outcome) -> dict[str, Any]:
    counts = {"runs": len(outcome.repeats.seeds), "unconverged": outcome.unconverged}
    measures = {name: summarize(values) for name, values in outcome.measures.items()}
    return counts | dict.fromkeys(MEASURES) | measures | {"cv_error": outcome.cv_error}


def _report(arguments: Namespace, session: Session, outcomes: Named, result: dict[str, Any]) -> None:
    if arguments.csv:
        write_file(arguments.csv, runs_csv(outcomes))
    if arguments.json:
        print_json(result | {"notes": reading_notes(session)})
        return
    about = describe_data(session)
    if not all(each.repetition.runs_differ for _, each in outcomes):
        about.append(("Note", "With a fixed order every run is the same. Try --order shuffled."))
    print_table(about)
    for name, outcome in outcomes:
        runs = f"{len(outcome.repeats.seeds):,} runs, of which {outcome.unconverged:,} did not converge"
        print(f"\n{name}: {runs}" if name else f"\n{runs}")
        figures = [
            [
                say(MEASURES[name].label),
                *("" if value is None else short(value, 4) for value in summarize(values).values()),
            ]
            for name, values in outcome.measures.items()
        ]
        if outcome.cv_error is not None:
            figures.append(["Cross-validation error", short(outcome.cv_error, 4), "", ""])
        print_table([["", "mean", "standard error", "median"], *figures])
