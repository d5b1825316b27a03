"""The Table tab's other view, with a row for every visit."""

from pla_lab.analysis.visits import MOST_VISITS, list_visits
from pla_lab.scenes.contract import ChoicesPanel, Panel
from pla_lab.scenes.subject import Subject
from pla_lab.text.formatting import short
from pla_lab.text.i18n import _


def table_choices(subject: Subject) -> ChoicesPanel:
    return {
        "type": "choices",
        "choices": [
            {
                "label": label,
                "chosen": name == subject.display.table,
                "gesture": {"type": "set", "changes": {"table": name}},
            }
            for name, label in (("updates", _("Updates")), ("visits", _("Every visit")))
        ],
    }


def visit_panels(subject: Subject, after: list[tuple[str, str]]) -> list[Panel]:
    """`after` are the columns that say what an update did, as (title, live text)."""
    report, visits = subject.report, list_visits(subject.report)
    columns = {
        _("row"): [str(row + 1) for row in report.prepared.rows[visits.rows].tolist()],
        _("label"): visits.labels,
    }
    if visits.scores.ndim == 1:
        columns[_("score")] = [short(score) for score in visits.scores.tolist()]
    columns[_("prediction")] = visits.predictions
    about = (
        _("Save and share exports this table as CSV, Markdown and LaTeX.")
        if visits.is_complete
        else _("These are the first {count:,} visits.", count=MOST_VISITS)
    )
    return [
        {
            "type": "visits",
            "titles": [*columns, *(title for title, _text in after)],
            "cells": list(columns.values()),
            "after": [text for _title, text in after],
            "unchanged": _("no update"),
            "steps": subject.scene.column(visits.steps + visits.updates),
        },
        {"type": "text", "text": about},
    ]
