"""How wrong a run is: mistakes or loss, training and test error, and the confusion matrix."""

import numpy as np

from pla_core.arrays import Progress
from pla_lab.analysis.report import RunReport
from pla_lab.data.dataset import Dataset
from pla_lab.scenes.curves import Curve, chart
from pla_lab.scenes.scene import Scene, Spec
from pla_lab.text.i18n import _, say


def mistakes_chart(scene: Scene, report: RunReport, curve: str, progress: Progress | None) -> Spec:
    run = report.run
    if curve == "loss":
        scene.series("loss", report.losses(progress))
        about = _("The loss L = −Σ y·(w·x + b) adds up the scores of the mistakes.")
        drawn = chart(_("Loss"), about, [Curve(report.losses(), "{loss}", "wrong")])
    else:
        curves = [Curve(run.mistakes, "{mistakes}", "wrong")]
        if captions := report.settings.answer.captions:
            curves.append(Curve(run.answer.mistakes, f"{say(captions.legend)} {{answerMistakes}}", "pocket"))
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
    captions = report.settings.answer.captions
    if (test := report.test_errors(progress)) is not None:
        about = _("The share of points that are wrong.")
        # An algorithm with no answer of its own shows what a pocket would have held.
        second = _("Best so far (pocket)"), run.mistakes[run.pocket_steps], test[run.pocket_steps]
        if captions and (answers := report.test_errors(progress, of_answer=True)) is not None:
            second = say(captions.title), run.answer.mistakes, answers
        for name, (title, mistakes, errors) in {
            "": (_("Current weights"), run.mistakes, test),
            "Answer": second,
        }.items():
            train = mistakes / len(prepared.X)
            scene.series(f"train{name}", train, "percent")
            scene.series(f"test{name}", errors, "percent")
            curves = [
                Curve(train, f"{_('training')} {{train{name}}}", "pocket" if name else "wrong"),
                Curve(errors, f"{_('test')} {{test{name}}}", "accent"),
            ]
            panels.append(chart(title, about, curves, tickformat=".0%"))
    sets = [(_("training"), prepared.train), *([(_("test"), prepared.test)] if prepared.test else [])]
    title = say(captions.title) if captions else _("The result")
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
