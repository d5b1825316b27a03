"""The Table tab: the textbook's table of updates, or a row for every visit."""

from pla_lab.analysis.visits import MOST_VISITS, list_visits
from pla_lab.scenes.captions import text_panel
from pla_lab.scenes.contract import Panel, Tab, TableColumn
from pla_lab.scenes.subject import Subject
from pla_lab.text.formatting import short
from pla_lab.text.i18n import _
from pla_lab.text.notation import in_notation

OF_AN_UPDATE = ("{epoch}", "{row}", "{alpha}", "{gained}", "{lost}")  # step 0 has none of these


def table_tab(subject: Subject, after: list[tuple[str, str]]) -> Tab:
    """`after` are the columns that say what an update did, as (title, live text)."""
    panels = _visits(subject, after) if subject.display.table == "visits" else [_updates(subject, after)]
    switch: Panel = {"type": "choices", "choices": subject.display.buttons("table")}
    return {"name": "table", "title": _("Table"), "panels": [switch, *panels]}


def primal_table_tab(subject: Subject) -> Tab:
    if subject.settings.multiclass:
        return table_tab(subject, [(_("gains"), "{gained}"), (_("loses"), "{lost}")])
    return table_tab(subject, [(in_notation("w"), "{w}"), (in_notation("b"), "{b}")])


def _updates(subject: Subject, after: list[tuple[str, str]]) -> Panel:
    cells = [(_("update"), "{step}")]
    if subject.settings.epochs and "epoch" in subject.scene.spec["series"]:
        cells.append((_("epoch"), "{epoch}"))
    cells += [(_("row"), "{row}"), *after, (_("mistakes"), "{mistakes}")]
    columns: list[TableColumn] = [
        {"title": title, "text": text, "fromStep": int(text in OF_AN_UPDATE)} for title, text in cells
    ]
    return {"type": "table", "columns": columns}


def _visits(subject: Subject, after: list[tuple[str, str]]) -> list[Panel]:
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
        text_panel(about),
    ]
