"""The textbook's table of updates."""

from pla_lab.scenes.contract import Panel, Tab, TableColumn
from pla_lab.scenes.subject import Subject
from pla_lab.scenes.visits import table_choices, visit_panels
from pla_lab.text.i18n import _
from pla_lab.text.notation import in_notation

OF_AN_UPDATE = ("{epoch}", "{row}", "{alpha}", "{gained}", "{lost}")  # step 0 has none of these


def table_tab(subject: Subject, columns: list[tuple[str, str]]) -> Tab:
    """Update and picked row, then `columns` of (title, text), then the mistakes."""
    panels: list[Panel] = [table_choices(subject)]
    if subject.display.table == "visits":
        return {"name": "table", "title": _("Table"), "panels": panels + visit_panels(subject, columns)}
    cells = [(_("update"), "{step}")]
    if subject.settings.epochs and "epoch" in subject.scene.spec["series"]:
        cells.append((_("epoch"), "{epoch}"))
    cells += [(_("row"), "{row}"), *columns, (_("mistakes"), "{mistakes}")]
    table: list[TableColumn] = [
        {"title": title, "text": text, "fromStep": int(text in OF_AN_UPDATE)} for title, text in cells
    ]
    return {"name": "table", "title": _("Table"), "panels": [*panels, {"type": "table", "columns": table}]}


def primal_table_tab(subject: Subject) -> Tab:
    if subject.settings.multiclass:
        return table_tab(subject, [(_("gains"), "{gained}"), (_("loses"), "{lost}")])
    return table_tab(subject, [(in_notation("w"), "{w}"), (in_notation("b"), "{b}")])
