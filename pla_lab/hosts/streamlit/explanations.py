"""The short texts beneath the Dual form player, filled in with the run's numbers."""

from string import Template

import streamlit as st

from pla_lab.hosts.streamlit.visit import Visit
from pla_lab.hosts.streamlit.widgets import typeset
from pla_lab.text.formatting import latex
from pla_lab.text.i18n import _
from pla_lab.text.notation import in_notation


def _cards(cards: list[tuple[str, str, str]]) -> None:
    """Each is a title, a sentence and a formula."""
    for column, (title, text, formula) in zip(st.columns(len(cards), border=True), cards, strict=True):
        column.markdown(typeset(f"**{title}**\n\n{text}"))
        if formula:
            column.latex(rf"\begin{{aligned}}{in_notation(formula)}\end{{aligned}}")


def explain_dual(visit: Visit) -> None:
    visit.drawn_frame = None  # any edit changes these numbers, and so needs a rerun
    report = visit.session.report_or_none()
    if report is None or visit.setup.value("hide_future"):  # the cards hold the final α and b
        return
    settings = report.settings
    kernel = Template(settings.space.formula).substitute(gamma=latex(settings.gamma), degree=settings.degree)
    bias_step = "" if settings.x0 == 1 else r"\, x_0^2"
    bias_step += r" / \|(x_0, x_i)\|" if settings.unit_rows else ""
    _cards(
        [
            (
                _("1. Count the picks"),
                _(
                    "Every update adds one point, so the counts say everything. Rows used: {used:,} of {rows:,}.",
                    used=len(report.support),
                    rows=len(report.prepared.train.X),
                ),
                rf"\alpha_i &= n_i \eta, \quad \eta = {latex(settings.rate)} \\ "
                rf"b &= \textstyle\sum_i \alpha_i y_i{bias_step} = {latex(report.two_class_run.b)}",
            ),
            (
                _("2. Score by inner products"),
                _("A point's score needs one row of the Gram matrix G, and never w itself."),
                r"f(x_j) = \textstyle\sum_i \alpha_i y_i G_{ij} + b"
                + (r" / \|(x_0, x_j)\|" if settings.unit_rows else ""),
            ),
            (
                _("3. Swap the inner product"),
                _(
                    "Any kernel can stand in for x·z. The line is then straight in a larger space, and curved here."
                ),
                rf"G_{{ij}} = {kernel}",
            ),
        ]
    )
