"""The Dual form page's scene."""

import numpy as np

from pla_core import KernelRun
from pla_core.arrays import Ints
from pla_lab.scenes.captions import add_fact, add_readout, text_panel
from pla_lab.scenes.contract import GramPanel, Panel
from pla_lab.scenes.epochs import add_epochs
from pla_lab.scenes.errors import errors_tab, mistakes_chart
from pla_lab.scenes.kernel_plane import kernel_plane
from pla_lab.scenes.narration import narrate
from pla_lab.scenes.plane import linear_plane
from pla_lab.scenes.playground import angle_chart
from pla_lab.scenes.points import add_key
from pla_lab.scenes.probe import add_probe
from pla_lab.scenes.scene import MOST_COMPONENTS_SHOWN
from pla_lab.scenes.subject import Subject
from pla_lab.scenes.table import table_tab
from pla_lab.scenes.weight_space import weight_space_tabs
from pla_lab.scenes.weights import add_angle, add_weights
from pla_lab.text.formatting import short
from pla_lab.text.i18n import _, template
from pla_lab.text.notation import in_notation

MOST_GRAM_NUMBERS = 6
MOST_GRAM_ROWS = 150


def dual_form(subject: Subject) -> None:
    scene, run, support = subject.scene, subject.report.two_class_run, subject.report.support
    _narrate(subject)
    if isinstance(run, KernelRun):
        plane = kernel_plane(subject, run)
        _count_support(subject, run)
    else:
        plane = linear_plane(subject)
        _compare_with_primal(subject)
    slots = np.full(len(subject.data.X), -1)
    slots[support] = np.arange(len(support))
    plane["points"]["slot"] = scene.column(slots[subject.drawn.train])
    add_key(plane, "sized", _("size: α"), _("αᵢ is η times the updates on row i."))
    scene.spec["plane"] = plane
    scene.spec["alpha"] = {"slots": len(support), "largest": float(run.alpha.max())}
    add_probe(subject)
    epochs = add_epochs(subject)
    charts: list[Panel] = [angle_chart(subject, subject.reference)] if subject.reference else []
    scene.spec["tabs"] = [
        {"name": "gram", "title": _("Gram matrix"), "panels": _gram_panels(subject, slots)},
        {"name": "dual curves", "title": _("Curves"), "panels": [*charts, mistakes_chart(subject)]},
        *weight_space_tabs(subject),
        table_tab(subject, [_alpha_column(subject), (in_notation("b"), "{b}")]),
        errors_tab(subject, epochs),
    ]


def _narrate(subject: Subject) -> None:
    run, rate = subject.report.two_class_run, short(subject.settings.rate)
    subject.scene.series("alpha", np.append(0, run.pick_alphas()))
    subject.scene.series("score", np.append(0, run.pick_scores(subject.progress)), "signed")
    update = template("Row {row} is {label} but scored {score}, so its α ← α + {rate} = {alpha}, b ← {b}.")
    narrate(
        subject,
        template("At the start, every α is 0 and b = 0. Mistakes: {mistakes}."),
        *(update.replace("{label}", label).replace("{rate}", rate) for label in ("+1", "−1")),
    )


def _count_support(subject: Subject, run: KernelRun) -> None:
    scene, first_picks = subject.scene, np.zeros(run.updates + 1)
    first_picks[np.unique(run.picks, return_index=True)[1] + 1] = 1
    scene.series("support", first_picks.cumsum(), "whole")
    scene.series("b", run.biases)
    about = _("A curved boundary has no w, so there is no angle and no bound.")
    add_readout(scene, "support", _("Rows with α > 0"), "{support}", "", about)
    add_fact(scene, in_notation("b = {b}"), _("The bias: b = Σ αᵢyᵢ·x₀²."))


def _compare_with_primal(subject: Subject) -> None:
    """The scene's own w is Σ αᵢyᵢxᵢ over the dual's picks. The primal form is trained apart, as a check."""
    scene, place = subject.scene, len(subject.scene.spec["facts"])
    add_weights(subject, "w = Σ αᵢyᵢxᵢ = {w}   b = {b}")
    add_angle(subject)
    scene.series("wPrimal", subject.report.primal.weights[:, 1:], "vector", digits=subject.digits)
    about = _("The primal form, trained on its own in the same order.")
    scene.spec["facts"].insert(place + 1, {"text": template("Primal form: w = {wPrimal}"), "help": about})


def _alpha_column(subject: Subject) -> tuple[str, str]:
    count = len(subject.data.X)
    if count > MOST_COMPONENTS_SHOWN:
        return _("α of the row"), "{alpha}"
    picks = np.cumulative_sum(np.eye(count)[subject.run.picks], axis=0, include_initial=True)
    subject.scene.series("alphas", picks * subject.settings.rate, "vector")
    return "α", "{alphas}"


def _gram_panels(subject: Subject, slots: Ints) -> list[Panel]:
    run, count = subject.report.two_class_run, len(slots)
    rows = np.sort(np.argsort(-run.alpha, kind="stable")[:MOST_GRAM_ROWS])
    matrix = run.gram(rows)
    panel: GramPanel = {
        "type": "gram",
        "title": _("Gram matrix"),
        "rows": (subject.report.prepared.rows[rows] + 1).tolist(),
        "slots": slots[rows].tolist(),
    }
    if count <= MOST_GRAM_NUMBERS:
        panel["numbers"] = [[short(value, 4) for value in row] for row in matrix]
        text = _("The marked row is the one in use: times η·y, it is added to every point's score.")
    else:
        low, high = matrix.min(), matrix.max()
        panel["shades"] = subject.scene.column(
            np.rint((matrix - low) / ((high - low) or 1) * 255).astype(np.uint8)
        )
        text = _(
            "Shades run from {low} to {high}. The marked row is the one in use, and the bars are α.",
            low=short(low, 3),
            high=short(high, 3),
        )
    if count > len(rows):
        text += " " + _("Shown: the {shown} most picked of {count:,} rows.", shown=len(rows), count=count)
    return [panel, text_panel(text)]
