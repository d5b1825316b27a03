"""The Check page's scene: a student's line beside ours, on one playhead."""

import numpy as np

from pla_lab.analysis.checking.finding import Finding
from pla_lab.scenes.errors import mistakes_chart
from pla_lab.scenes.playground import show_weights
from pla_lab.scenes.subject import OtherRun, Subject
from pla_lab.scenes.table import primal_table_tab
from pla_lab.text.i18n import _


def student_runs(finding: Finding | None) -> list[OtherRun]:
    """Their trace, or the run that explains their weights, or else those weights alone, standing still."""
    weights = finding.their_weights() if finding else None
    if finding is None or weights is None:
        return []
    report = finding.report
    lines = report.lines(np.column_stack([np.zeros(len(weights)), weights[:, 1:]]))
    lines[:, 0] += weights[:, 0]  # b needs no x₀, and ours may be zero
    return [OtherRun("yours", _("Yours"), lines, finding.mistakes_of(weights))]


def check_view(subject: Subject) -> None:
    show_weights(subject)
    # The page has its own verdict, on the student's answer, which this one must not seem to contradict.
    said = [_("Our run"), *subject.scene.spec["verdict"]["parts"]]
    subject.scene.spec["verdict"].update({"tone": "plain", "parts": said, "offers": []})
    subject.scene.spec["tabs"] = [
        {"name": "curves", "title": _("Curves"), "panels": [mistakes_chart(subject)]},
        primal_table_tab(subject),
    ]
