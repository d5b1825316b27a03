"""How wrong a run is: mistakes or loss, training and test error, and the confusion matrix."""

import numpy as np

from pla_core.arrays import Progress
from pla_lab.analysis.report import RunReport
from pla_lab.data.dataset import Dataset
from pla_lab.scenes.curves import Curve, chart
from pla_lab.scenes.scene import Scene, Spec
from pla_lab.text.i18n import _, template


def mistakes_chart(scene: Scene, report: RunReport, curve: str, progress: Progress | None) -> Spec:
    run = report.run
    if curve == "loss":
        scene.series("loss", report.losses(progress))
        about = _("The loss L = −Σ y·(w·x + b) adds up the scores of the mistakes.")
        drawn = chart(_("Loss"), about, [Curve(report.losses(), "{loss}", "wrong")])
    else:
        curves = [Curve(run.mistakes, "{mistakes}", "wrong")]
        if report.settings.algorithm == "pocket":
            curves.append(Curve(run.pocket_mistakes, template("pocket {pocketMistakes}"), "pocket"))
        drawn = chart(_("Mistakes"), _("Training points that are wrong now."), curves)
    drawn["choices"] = [
        {
            "label": label,
            "chosen": name == curve,
            "gesture": {"type": "set", "group": "view", "changes": {"curve": name}},
        }
        for name, label in (("mistakes", _("Mistakes")), ("loss", _("Loss")))
    ]
    return drawn


def errors_tab(scene: Scene, report: RunReport, progress: Progress | None) -> Spec:
    run, prepared, panels = report.run, report.prepared, []
    if (test := report.test_errors(progress)) is not None:
        train = run.mistakes / len(prepared.X)
        about = _("The share of points that are wrong.")
        for name, title, via in (
            ("", _("Current weights"), None),
            ("Pocket", _("Best so far (pocket)"), "pocketStep"),
        ):
            steps = run.pocket_steps if via else slice(None)
            scene.series(f"train{name}", train, "percent", via)
            scene.series(f"test{name}", test, "percent", via)
            curves = [
                Curve(train[steps], f"{_('training')} {{train{name}}}", "pocket" if via else "wrong"),
                Curve(test[steps], f"{_('test')} {{test{name}}}", "accent"),
            ]
            panels.append(chart(title, about, curves, tickformat=".0%"))
    sets = [(_("training"), prepared.train), *([(_("test"), prepared.test)] if prepared.test else [])]
    title = _("The pocket's result") if report.settings.algorithm == "pocket" else _("The result")
    panels.append({"type": "grids", "title": title, "grids": [_confusion(report, *each) for each in sets]})
    if prepared.test is None:
        panels.append(
            {"type": "text", "text": _("Switch on a test set in the sidebar to see test error as a curve.")}
        )
    return {"name": "errors", "title": _("Errors"), "panels": panels}


def _confusion(report: RunReport, name: str, data: Dataset) -> list[list[str]]:
    predicted = report.predict(data.X)
    counts = [[int(np.sum((data.y == true) & (predicted == said))) for said in (1, -1)] for true in (1, -1)]
    return [
        [name, _("said +1"), _("said −1")],
        [_("is +1"), *(f"{count:,}" for count in counts[0])],
        [_("is −1"), *(f"{count:,}" for count in counts[1])],
    ]
