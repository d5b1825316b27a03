"""The command line's options, made from the declared settings."""

import argparse
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any, NoReturn

from pla_core import GeneratorSettings, InputError, Settings
from pla_core.courses import COURSE
from pla_core.declare import Setting, declared
from pla_lab.analysis.checking.settings import CheckSettings
from pla_lab.analysis.experiments.settings import ExperimentSettings
from pla_lab.commands.check import check
from pla_lab.commands.conventions import conventions
from pla_lab.commands.experiments import compare, repeat, sweep
from pla_lab.commands.fit import fit
from pla_lab.commands.inputs import flag, read_bytes
from pla_lab.data.preparation import PreparationSettings
from pla_lab.data.samples import SAMPLES
from pla_lab.data.tables import SEPARATORS
from pla_lab.text.i18n import LANGUAGES
from pla_lab.text.typed_numbers import parse_numbers

READING_OPTIONS: dict[str, dict[str, Any]] = {
    "sheet": {"metavar": "NAME", "help": "Which sheet of a workbook."},
    "header": {"choices": ["yes", "no"], "help": "Whether the first line holds names."},
    "separator": {"choices": SEPARATORS, "help": "What stands between cells."},
    "decimal": {"choices": [".", ","], "metavar": "MARK", "help": "The decimal mark: . or ,"},
    "encoding": {"metavar": "NAME", "help": "The text encoding, such as gbk."},
}
SETTING_GROUPS = {
    "generated data": GeneratorSettings,
    "preparation": PreparationSettings,
    "training": Settings,
}
COMPARISON = ("contrast", "one_algorithm", "other_algorithm", "other_order")


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError("{problem}. See {command} --help.", problem=message, command=self.prog)


def parse(words: list[str]) -> argparse.Namespace:
    joined: list[str] = []
    for word in words:
        # argparse would take a value such as -1,1,1 for an option.
        if joined and joined[-1].startswith("--") and re.match(r"-\.?\d", word):
            joined[-1] += f"={word}"
        else:
            joined.append(word)
    return _parser().parse_args(joined)


def _parser() -> Parser:
    main = Parser(
        prog="pla-lab",
        description="Watch a perceptron learn. With no command this starts the app, and passes on "
        "Streamlit's flags, such as --server.port 8600.",
    )
    commands = main.add_subparsers(required=True, metavar="COMMAND")
    for command, add_own_options in COMMANDS.items():
        each = commands.add_parser(command.__name__, help=command.__doc__, description=command.__doc__)
        each.set_defaults(command=command)
        each.add_argument("--json", action="store_true", help="Print one JSON object.")
        _add_data(each)
        for title, group in SETTING_GROUPS.items():
            _add_settings(each.add_argument_group(title), declared(group))
        _add_settings(each, {"course": COURSE})
        add_own_options(each)
    return main


def _fit_options(command: Parser) -> None:
    _add_path(command, "--predict", "NEW", "Print NEW's rows with predictions.")
    _add_path(command, "--output", "OUT", "Save the predictions instead of printing them.")
    _add_reading_options(command.add_argument_group("how NEW is read, if not as FILE is"), "predict_")
    _add_path(command, "--visits", "OUT", "Save every visit, as .csv, .md or .tex.")
    _add_path(command, "--html", "OUT", "Save the run as an offline page.")
    about = "The offline page's language, and that of the files' text."
    command.add_argument("--language", choices=LANGUAGES, default="en", help=about)


def _experiment_options(command: Parser, *own: str) -> None:
    _add_settings(command, {name: declared(ExperimentSettings)[name] for name in ("runs", "fresh", *own)})
    _add_path(command, "--csv", "OUT", "Save one row for each run.")


def _repeat_options(command: Parser) -> None:
    _experiment_options(command)
    _add_path(command, "--curves", "OUT", "Save the mean errors and ‖w‖ at each update.")


def _check_options(command: Parser) -> None:
    answer = command.add_argument_group("your answer: any of these, as your program prints it")
    answer.add_argument("--weights", metavar="B,W1,W2", help="Your final weights. The bias may stand last.")
    _add_settings(answer, {name: declared(CheckSettings)[name] for name in ("updates", "thorough")})
    _add_path(answer, "--trace", "FILE", "One row of b and w for each update.")


# Each command, and what adds the options that only it has.
COMMANDS: dict[Callable[[argparse.Namespace], None], Callable[[Parser], None]] = {
    fit: _fit_options,
    repeat: _repeat_options,
    sweep: lambda command: _experiment_options(command, "quantity", "values"),
    compare: lambda command: _experiment_options(command, *COMPARISON),
    conventions: lambda command: None,
    check: _check_options,
}


def _add_path(group: Any, option: str, metavar: str, about: str) -> None:
    group.add_argument(option, type=Path, metavar=metavar, help=about)


def _add_settings(group: Any, settings: dict[str, Setting]) -> None:
    for name, setting in settings.items():
        how: dict[str, Any]
        if setting.kind is bool:
            how = {"action": "store_true"}
        elif setting.choices:
            how = {"choices": list(setting.choices)}
        elif setting.each is int:  # a list of rows, which may be long
            how = {"type": _rows, "metavar": "LIST_OR_FILE"}
        else:
            how = {"type": _numbers if setting.kind is tuple else setting.kind, "metavar": "N"}
        default = "" if setting.default is None or setting.kind is bool else f" Default: {setting.default}."
        group.add_argument(flag(name), default=None, help=f"{setting.help}{default}", **how)


def _numbers(text: str) -> tuple[float, ...]:
    try:
        return parse_numbers(text)
    except InputError as error:  # argparse would drop its cause
        raise argparse.ArgumentTypeError(str(error).rstrip(".")) from error


def _rows(text: str) -> tuple[float, ...]:
    if not re.fullmatch(r"[\d\s,;()\[\]]*", text):
        try:
            text = read_bytes(Path(text)).decode("utf-8-sig", "replace")
        except InputError as error:
            raise argparse.ArgumentTypeError(str(error).rstrip(".")) from error
    # Rows are whole numbers, so no comma groups digits.
    return _numbers(text.replace(",", " "))


def _add_data(command: Parser) -> None:
    data = command.add_argument_group("data: a FILE, a --sample, a --shape, or a set-up to --open")
    about = "A table. Of several, each is a class, named by its stem."
    data.add_argument("file", nargs="*", type=Path, metavar="FILE", help=about)
    _add_path(data, "--labels", "FILE", "The labels, if FILE holds only features.")
    data.add_argument("--sample", choices=SAMPLES, help="A data set that ships with the app.")
    _add_path(data, "--open", "FILE", "A saved set-up, or a text file that holds a link.")
    data.add_argument("--label", help="The column of classes, by name or number.")
    data.add_argument("--features", metavar="A,B", help="The columns to learn from.")
    data.add_argument("--one-hot", metavar="A,B", help="Columns of number codes that are categories.")
    data.add_argument("--first-rows", type=int, metavar="N", help="Use only the file's first N rows.")
    data.add_argument("--positive", help="The class that is +1.")
    data.add_argument("--negative", help="The class that is −1. Without it, all the others are.")
    _add_path(data, "--test", "FILE", "A test set, read like the training file.")
    _add_path(data, "--test-labels", "FILE", "Its labels, if it holds only features.")
    _add_reading_options(data, "")
    _add_reading_options(command.add_argument_group("how the test set is read, if not as FILE is"), "test_")


def _add_reading_options(group: Any, prefix: str) -> None:
    for name, how in READING_OPTIONS.items():
        group.add_argument(flag(prefix + name), **how)
