"""A pinned run: settings that are kept, and trained on whatever data is on show, to play beside the current run."""

from typing import Any

from pla_core import Settings
from pla_core.predictors import Weights
from pla_core.theory.proof import angles
from pla_lab.analysis.report import RunReport
from pla_lab.data.preparation import PreparationSettings
from pla_lab.scenes.display import DisplaySettings
from pla_lab.scenes.subject import OtherRun
from pla_lab.session.settings import SETTINGS, describe
from pla_lab.session.setup import Setup
from pla_lab.text.i18n import _, say


def pinned_settings(setup: Setup) -> dict[str, Any]:
    """Every one is spelt out, so that a new default cannot change a saved pin."""
    return {**vars(setup.settings), **vars(setup.get(PreparationSettings))}


def pinned_run(report: RunReport, setup: Setup) -> OtherRun:
    """Its line and its mistakes are its answer's: under Pocket, those of the pocket."""
    answer, current, pinned = report.run.answer, pinned_settings(setup), Setup(setup.pinned or {})
    has_line = report.linear and report.settings.space.straight
    reference = report.reference(setup.get(DisplaySettings).target(report)) if report.linear else None
    differences = [
        say(describe(name, value))
        for name, value in pinned_settings(pinned).items()
        if value != current[name] and _applies(name, pinned)
    ]
    return OtherRun(
        "pinned",
        _("pinned"),
        report.lines(answer.weights) if has_line and isinstance(answer, Weights) else None,
        answer.mistakes,
        angles(report.linear_run.weights, reference.unit) if reference and reference.rho else None,
        _("Pinned with {settings}", settings=" · ".join(differences))
        if differences
        else _("Pinned. Change a setting to compare."),
    )


def _applies(name: str, setup: Setup) -> bool:
    group = Settings if hasattr(setup.settings, name) else PreparationSettings
    return SETTINGS[name].when.holds(setup.get(group))
