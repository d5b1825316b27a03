"""The short texts beneath the Proof and Dual form players, filled in with the run's numbers."""

import streamlit as st

from pla_core.theory.proof import Bounds
from pla_lab.analysis.report import Reference, RunReport
from pla_lab.hosts.streamlit.visit import Visit
from pla_lab.hosts.streamlit.widgets import typeset
from pla_lab.scenes.display import DisplaySettings
from pla_lab.text.formatting import latex, short, short_vector
from pla_lab.text.i18n import _
from pla_lab.text.notation import in_notation


def _cards(cards: list[tuple[str, str, str]]) -> None:
    """Each is a title, a sentence and a formula."""
    for column, (title, text, formula) in zip(st.columns(len(cards), border=True), cards, strict=True):
        column.markdown(typeset(f"**{title}**\n\n{text}"))
        if formula:
            column.latex(rf"\begin{{aligned}}{in_notation(formula)}\end{{aligned}}")


def explain_proof(visit: Visit, report: RunReport) -> None:
    if not report.settings.is_proved:
        st.markdown(
            _(
                "The proof is for two classes and the perceptron's own rule, with no threshold, so no bound is shown."
            )
        )
        return
    reference = report.reference(visit.setup.get(DisplaySettings).target(report))
    if reference and reference.rho:
        _why_it_stops(report, reference, reference.rho)
    elif report.margin.separable is False:
        _why_it_never_stops(report)
    else:
        st.markdown(
            _("The margin of this data is too narrow to compute, so no bound is shown. Try Standardize.")
        )


def _why_it_stops(report: RunReport, reference: Reference, rho: float) -> None:
    R, rate = report.margin.R, report.settings.rate
    proof, from_zero = (
        Bounds(report.linear_run.weights[:1], rate, reference.unit, rho, R),
        report.settings.starts_at_zero,
    )
    dot, norm2 = ("", "") if from_zero else (f"{latex(proof.dot[0])} + ", f"{latex(proof.norm2[0])} + ")
    gain, growth = rf"{dot}{latex(rate * rho)}\,t", rf"{norm2}{latex((rate * R) ** 2)}\,t"
    most = (
        r"\lfloor R^2/\rho^2 \rfloor = " if from_zero else ""
    ) + rf"\text{{{report.bound_text(reference) or '∞'}}}"
    _cards(
        [
            (
                _("1. Every update gains on w_f"),
                _("Under w_f every point scores at least ρ = {rho} on its own side.", rho=short(rho, 4)),
                rf"w_t \cdot w_f &\ge w_{{t-1}} \cdot w_f + \eta\rho \\ &\ge {gain}",
            ),
            (
                _("2. Its length grows slowly"),
                _("A mistake has y·(w·x) ≤ 0, and no point is longer than R = {R}.", R=short(R, 4)),
                rf"\|w_t\|^2 &\le \|w_{{t-1}}\|^2 + \eta^2R^2 \\ &\le {growth}",
            ),
            (
                _("3. So it must stop"),
                _("The gain grows like t and the length only like √t, yet a cosine cannot pass 1."),
                rf"1 \ge \cos\theta_t &\ge \frac{{{gain}}}{{\sqrt{{{growth}}}}} \\ t &\le {most}",
            ),
        ]
    )
    st.caption(_("Here w and x include the bias coordinate: w = (w₀, w₁, …) and x = (x₀, x₁, …)."))


def _why_it_never_stops(report: RunReport) -> None:
    witness = report.witness if report.settings.space.straight else None
    rows = (
        [] if report.margin.rows is None else sorted((report.prepared.rows[report.margin.rows] + 1).tolist())
    )
    listed = ", ".join(map(str, rows[:12])) + (", …" if len(rows) > 12 else "")
    if witness is None:
        title, formula = (
            _("The rows cancel out"),
            r"\textstyle\sum_i \lambda_i\, y_i x_i = 0, \quad \lambda_i > 0",
        )
        text = _(
            "A positive mix of y·x over rows {rows} is zero, so no w scores them all above zero.", rows=listed
        )
    else:
        title = _("The hulls meet")
        formula = r"\textstyle\sum_{y_i = +1} \lambda_i x_i = \sum_{y_i = -1} \lambda_i x_i"
        text = _(
            "Among rows {rows}, an average of +1 points and an average of −1 points are the same point, {point}. "
            "A separating line would have to put it on both sides.",
            rows=listed,
            point=short_vector(witness, 4) if len(witness) <= 6 else "x",
        )
    if cycle := report.linear_run.find_cycle():
        repeated = (report.prepared.rows[report.run.picks[cycle[0] : cycle[1]]] + 1).tolist()
        ending = _(
            "Update {end:,} is back at the weights of update {begin:,}. From there the rows {rows} repeat for ever.",
            begin=cycle[0],
            end=cycle[1],
            rows=", ".join(map(str, repeated[:12])) + (", …" if len(repeated) > 12 else ""),
        )
    else:
        ending = _(
            "Without a w_f, nothing has to grow at each update. The weights wander, and Pocket keeps the best."
        )
    _cards([(title, text, formula), (_("A cycle") if cycle else _("So the proof fails"), ending, "")])


def explain_dual(visit: Visit, report: RunReport) -> None:
    settings = report.settings
    kernel = {
        "linear": r"x_i \cdot x_j",
        "poly": rf"({latex(settings.gamma)}\, x_i \cdot x_j + 1)^{{{settings.degree}}}",
        "rbf": rf"\exp(-{latex(settings.gamma)}\, \|x_i - x_j\|^2)",
    }[settings.kernel]
    bias_step = "" if settings.x0 == 1 else r"\, x_0^2"
    bias_step += r" / \|(x_0, x_i)\|" if settings.unit_rows else ""
    _cards(
        [
            (
                _("1. Count the picks"),
                _(
                    "Every update adds one point, so the counts say everything. Rows used: {used:,} of {rows:,}.",
                    used=len(report.support),
                    rows=len(report.prepared.X),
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
