"""The table of every visit, as CSV, Markdown or LaTeX. Names from the data stay text in each."""

from collections.abc import Callable

import numpy as np

from pla_core import InputError
from pla_core.numerals import plain
from pla_lab.analysis.report import RunReport
from pla_lab.analysis.visits import MOST_VISITS, list_visits
from pla_lab.data.tables import columns_csv
from pla_lab.text.formatting import as_markdown, latex
from pla_lab.text.i18n import _
from pla_lab.text.notation import in_notation

Cell = str | float
Columns = list[tuple[str, list[Cell]]]

DIGITS = 10
MOST_FEATURES = 20
ROWS_ON_A_PAGE = 40
LATEX = str.maketrans(
    {character: f"\\{character}" for character in "&%$#_{}"}
    | {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"}
    | {"<": "$<$", ">": "$>$", "|": "$|$", "−": "$-$", "·": r"$\cdot$", "θ": r"$\theta$", "₀": "$_0$"}
    | {power: f"$^{digit}$" for digit, power in enumerate("⁰¹²³⁴⁵⁶⁷⁸⁹")}
)


def visit_columns(report: RunReport) -> Columns:
    """Points and weights are as they are trained, so that each score can be worked out from the line above."""
    visits, run = list_visits(report), report.run
    if not visits.is_complete:
        raise InputError(
            "The limit for a table of visits is {limit:,} visits. Set fewer epochs, or a smaller budget.",
            limit=MOST_VISITS,
        )
    after, narrow = visits.steps + visits.updates, report.linear and len(report.features) <= MOST_FEATURES
    columns: Columns = [(_("visit"), list(range(1, len(after) + 1)))]
    if visits.epochs is not None:
        columns.append((_("epoch"), visits.epochs.tolist()))
    columns.append((_("row"), (report.prepared.rows[visits.rows] + 1).tolist()))
    if narrow:
        columns += zip(report.features, report.linear_run.points(visits.rows)[:, 1:].T.tolist(), strict=True)
    columns.append((_("label"), list(map(_signed, visits.labels))))
    if visits.scores.ndim == 1:
        columns.append((_("score"), visits.scores.tolist()))
    else:
        titles = [_("score of {name}", name=name) for name in report.classes]
        columns += zip(titles, visits.scores.T.tolist(), strict=True)
    columns.append((_("prediction"), list(map(_signed, visits.predictions))))
    columns.append((_("update"), np.where(visits.updates, after.astype(object), _("no update")).tolist()))
    if narrow:
        w0, *w = report.linear_run.weights[after].T
        columns += [
            (f"{in_notation('w')}[{name}]", each.tolist())
            for name, each in zip(report.features, w, strict=True)
        ]
        columns.append((in_notation("b"), (w0 * run.settings.x0 + 0.0).tolist()))
    return columns


def _signed(name: str) -> Cell:
    return {"+1": 1, "−1": -1, "0": 0}.get(name, name)


def visits_csv(report: RunReport) -> bytes:
    columns: dict[str, list[Cell]] = {}
    for title, cells in visit_columns(report):
        while title in columns:  # a feature may be called "score"
            title += "_2"
        columns[title] = cells
    return columns_csv(columns)


def _rows(report: RunReport, text: Callable[[str], str], number: Callable[[float], str]) -> list[list[str]]:
    cells = zip(*([title, *values] for title, values in visit_columns(report)), strict=True)
    return [
        [text(" ".join(each.split())) if isinstance(each, str) else number(each) for each in row]
        for row in cells
    ]


def visits_markdown(report: RunReport) -> bytes:
    head, *rows = _rows(report, as_markdown, lambda value: plain(value, DIGITS))
    return "".join(f"| {' | '.join(row)} |\n" for row in (head, ["---:"] * len(head), *rows)).encode()


def visits_latex(report: RunReport) -> bytes:
    head, *rows = _rows(report, lambda text: text.translate(LATEX), lambda value: f"${latex(value, DIGITS)}$")
    long = len(rows) > ROWS_ON_A_PAGE
    kind = "longtable" if long else "tabular"
    lines = [
        *[r"% Needs \usepackage{longtable}"] * long,
        r"\begingroup\footnotesize\setlength{\tabcolsep}{3pt}",  # at the usual size, two features overrun a page
        rf"\begin{{{kind}}}{{{'r' * len(head)}}}",
        " & ".join(head) + r" \\ \hline" + r" \endhead" * long,
        *(" & ".join(row) + r" \\" for row in rows),
        rf"\end{{{kind}}}",
        r"\endgroup",
    ]
    return "\n".join([*lines, ""]).encode()


# By the ending of the file's name.
VISIT_FORMATS = {
    "csv": ("CSV", visits_csv),
    "md": ("Markdown", visits_markdown),
    "tex": ("LaTeX", visits_latex),
}
