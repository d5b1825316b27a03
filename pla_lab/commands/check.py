"""`pla-lab check`."""

import json
import re
import shlex
from argparse import Namespace
from pathlib import Path

from pla_core import InputError
from pla_lab.analysis.checking import checked
from pla_lab.analysis.checking.claim import Claim, read_claim
from pla_lab.analysis.checking.finding import find
from pla_lab.analysis.checking.printed import LONGEST_TEXT
from pla_lab.analysis.report import RunReport
from pla_lab.commands.inputs import flag, load, read_bytes
from pla_lab.commands.terminal import describe_data, print_json, print_table, progress_bar
from pla_lab.session.session import Session
from pla_lab.text.typed_numbers import numbers_text


def check(arguments: Namespace) -> None:
    """Check my answer: find the convention or the slip that gives your weights, count or trace."""
    session = load(arguments)
    sure = frozenset(name for name, value in vars(arguments).items() if value is not None)
    with progress_bar() as progress:
        report = RunReport(session.prepared(), session.setup.settings, session.limits, progress=progress)
        claim = _claim(arguments, session, len(report.features))
        result = checked(find(report, claim, sure, progress, thorough=session.setup.value("thorough")))
    if arguments.json:
        print_json(result.as_dict())
        return
    print(result, end="\n\n")
    if not (result.explained or result.search_complete or arguments.thorough):
        print("--thorough gives the search 20 times as long.", end="\n\n")
    options = " ".join(_option(*each) for each in result.options.items())
    print_table(([("Options", options)] if options else []) + describe_data(session))


def _claim(arguments: Namespace, session: Session, features: int) -> Claim:
    """A set-up that was opened may hold an answer of its own."""
    trace, updates = _text_of(arguments.trace) if arguments.trace else "", session.setup.value("updates")
    if arguments.weights or arguments.trace:
        return read_claim(features, weights=arguments.weights or "", trace=trace, updates=arguments.updates)
    return read_claim(features, either=session.setup.value("printed"), updates=updates)


def _text_of(path: Path) -> str:
    content = read_bytes(path, 4 * LONGEST_TEXT)
    text = content.decode(json.detect_encoding(content), errors="replace")  # PowerShell's > writes UTF-16
    if not text.strip():
        raise InputError("{path} is empty.", path=path)
    return text


def _option(name: str, value: object) -> str:
    if value is None or value is False:
        return f"(no {flag(name)})"
    if value is True:
        return flag(name)
    if isinstance(value, float | tuple):  # with every digit, or pasting it could give another run
        value = numbers_text(value if isinstance(value, tuple) else [value]).replace(" ", "")
    elif not re.fullmatch(r"[\w.+-]+", str(value)):  # a class such as >50K
        value = shlex.quote(str(value))
    return f"{flag(name)}={value}"
