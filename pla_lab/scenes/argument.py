"""The proof in words, filled in with a run's numbers: why it stops, or why it cannot."""

from pla_core.arrays import Ints
from pla_core.theory.proof import Bounds
from pla_lab.analysis.report import RunReport
from pla_lab.scenes.contract import Reason
from pla_lab.text.formatting import short, short_vector
from pla_lab.text.i18n import _
from pla_lab.text.notation import in_notation

MOST_ROWS_LISTED = 12


def _reason(title: str, text: str, formula: str = "") -> Reason:
    return {"title": title, "text": text, "formula": in_notation(formula)}


def why_it_stops(report: RunReport, bounds: Bounds, rho: float, most: str) -> list[Reason]:
    R, rate = report.margin.R, report.settings.rate
    gain, growth = f"{short(rate * rho, 4)}·t", f"{short((rate * R) ** 2, 4)}·t"
    if report.settings.starts_at_zero:
        formulas = f"w·w_f ≥ t·η·ρ = {gain}", f"‖w‖² ≤ t·η²·R² = {growth}", f"t ≤ ⌊R²/ρ²⌋ = {most}"
    else:
        dot, norm2 = short(bounds.dot[0], 4), short(bounds.norm2[0], 4)
        formulas = f"w·w_f ≥ {dot} + {gain}", f"‖w‖² ≤ {norm2} + {growth}", f"t ≤ {most}"
    return [
        _reason(
            _("1. Every update gains on w_f"),
            _(
                "Under w_f every point scores at least ρ = {rho} on its own side, so each update adds η·ρ or more.",
                rho=short(rho, 4),
            ),
            formulas[0],
        ),
        _reason(
            _("2. Its length grows slowly"),
            _(
                "A mistake has y·(w·x) ≤ 0, and no point is longer than R = {R}. Here w and x include w₀ and x₀.",
                R=short(R, 4),
            ),
            formulas[1],
        ),
        _reason(
            _("3. So it must stop"),
            _("The gain grows like t and the length only like √t, yet their ratio, cos θ, cannot pass 1."),
            formulas[2],
        ),
    ]


def _listed(report: RunReport, places: Ints) -> str:
    rows = report.prepared.rows[places[:MOST_ROWS_LISTED]] + 1
    return ", ".join(map(str, rows)) + (", …" if len(places) > MOST_ROWS_LISTED else "")


def why_it_never_stops(report: RunReport) -> list[Reason]:
    return [_no_separator(report), _no_end(report)]


def _no_separator(report: RunReport) -> Reason:
    witness = report.witness if report.settings.space.straight else None
    places = report.margin.rows
    rows = "" if places is None else _listed(report, places[report.prepared.rows[places].argsort()])
    if witness is None:
        text = _(
            "A positive mix of y·x over rows {rows} is zero, so no w scores them all above zero.", rows=rows
        )
        return _reason(_("The rows cancel out"), text, "Σ λᵢyᵢxᵢ = 0,  λᵢ > 0")
    text = _(
        "Among rows {rows}, an average of +1 points and an average of −1 points are the same point, {point}. "
        "A separating line would have to put it on both sides.",
        rows=rows,
        point=short_vector(witness, 4) if len(witness) <= 6 else "x",
    )
    return _reason(_("The hulls meet"), text)


def _no_end(report: RunReport) -> Reason:
    if cycle := report.linear_run.find_cycle():
        text = _(
            "Update {end:,} is back at the weights of update {begin:,}. From there the rows {rows} repeat for ever.",
            begin=cycle[0],
            end=cycle[1],
            rows=_listed(report, report.run.picks[cycle[0] : cycle[1]]),
        )
        return _reason(_("A cycle"), text)
    text = _(
        "Without a w_f, nothing has to grow at each update. The weights wander, and Pocket keeps the best."
    )
    return _reason(_("So the proof fails"), text)
