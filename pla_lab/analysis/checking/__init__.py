"""Check my answer: which conventions or slips give a student's numbers. `docs/checking.md` describes it.

Text is read into a `Claim`. The `Search` tries each `Program` that the table in `changes.py` can make, and the
`Finding` says what is known. Costs and evidence are in bits, which `chance.py` explains.
"""

from dataclasses import asdict, dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from pla_core import InputError, Settings
from pla_core.arrays import Progress
from pla_core.checks import as_floats, check_data
from pla_core.courses import settings_from
from pla_core.declare import declared
from pla_lab.analysis import limits
from pla_lab.analysis.checking import words
from pla_lab.analysis.checking.claim import read_claim
from pla_lab.analysis.checking.finding import Finding, find
from pla_lab.analysis.checking.settings import CheckSettings
from pla_lab.analysis.report import RunReport
from pla_lab.data.dataset import Dataset
from pla_lab.data.preparation import PreparationSettings, prepare
from pla_lab.text.i18n import say


@dataclass(frozen=True)
class Checked:
    """The result of a check. `docs/checking.md` describes each field."""

    explained: bool
    options: dict[str, Any]
    slips: list[str]
    first_difference: int | None
    first_wrong_step: int | None
    mistakes: int | None
    possibilities: list[dict[str, Any]]
    random_order: dict[str, Any] | None
    search_complete: bool
    sentence: str
    details: list[str]

    def __str__(self) -> str:
        return "\n".join([self.sentence, "", *self.details])

    def _repr_pretty_(self, printer: Any, _cycle: bool) -> None:
        """What IPython shows for a cell that ends with a check."""
        printer.text(str(self))

    def as_dict(self) -> dict[str, Any]:
        return asdict(self)


def checked(finding: Finding) -> Checked:
    details = []
    for change in finding.best.program.changes if finding.best else ():
        details += [f"{say(label)}: {line}" for label, line in words.code_lines(change)]
    for section in finding.comparison.sections() if finding.comparison else ():
        details += [say(section.title), *(f"  {say(whose)}: {say(text)}" for whose, text in section.rows)]
    details += map(say, words.details(finding))
    if finding.possibilities:
        details.append(say(words.possibilities_title(finding)))
        details += [f"  {say(words.possibility(each))}" for each in finding.possibilities]
    return Checked(
        finding.explained,
        finding.options,
        finding.slips,
        finding.first_difference,
        finding.first_wrong_step,
        finding.mistakes,
        [
            {"options": each.program.options, "slips": [slip.kind for slip in each.program.slips]}
            for each in finding.possibilities
        ],
        asdict(finding.spread) if finding.spread else None,
        finding.is_complete,
        say(words.sentence(finding)),
        details,
    )


def check(
    X: ArrayLike,
    y: ArrayLike,
    *,
    weights: ArrayLike | None = None,
    updates: int | None = None,
    trace: ArrayLike | None = None,
    thorough: bool = False,
    progress: Progress | None = None,
    **settings: Any,
) -> Checked:
    """Say why a student's final `weights`, count of `updates` or `trace` is not ours, if it is not.

    Weights and traces are numbers, or text as a program prints it. Other keywords are the settings that the
    student is sure of, as for `pla_core.train`, and `standardize` or `multiply`.

    >>> found = check([[3, 3], [4, 3], [1, 1]], [1, 1, -1], weights="w = [0.1 0.1], b = -0.3")
    >>> found.explained, found.options, found.sentence
    (True, {'rate': 0.1}, 'Right under another convention: η is 0.1.')
    """
    sure = frozenset(settings)
    preparation = {name: settings.pop(name) for name in declared(PreparationSettings) if name in settings}
    given: Settings = settings_from(None, settings)
    prepared = prepare(Dataset.of_signs(*check_data(X, y)), PreparationSettings(**preparation))
    report = RunReport(prepared, given, limits.COMMAND, progress=progress)
    claim = read_claim(
        len(report.features),
        weights=_as_text(weights, "weights"),
        trace=_as_text(trace, "trace"),
        updates=CheckSettings(updates=updates).updates,
    )
    return checked(find(report, claim, sure, progress, thorough=thorough))


def _as_text(given: ArrayLike | None, name: str) -> str:
    """A float's digits are those of its shortest form: 0.1 has one, and 0.30000000000000004 has them all."""
    if given is None or isinstance(given, str):
        return given or ""
    numbers = np.atleast_2d(as_floats(given, name))
    if numbers.ndim > 2:
        raise InputError("{name} must be a rectangular array of real numbers.", name=name)
    return "\n".join(" ".join(map(repr, row)) for row in numbers.tolist())
