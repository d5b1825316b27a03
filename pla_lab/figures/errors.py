"""How wrong a run is: mistakes or loss, training and test error, and the confusion matrix."""

import numpy as np

from pla_core.arrays import Progress
from pla_lab.dataset import Dataset
from pla_lab.figures.curves import Curve, chart
from pla_lab.figures.scene import Scene, Spec
from pla_lab.i18n import _, template
from pla_lab.study import Study


def mistakes_chart(scene: Scene, study: Study, curve: str, progress: Progress | None) -> Spec:
    run = study.run
    if curve == "loss":
        scene.series("loss", study.losses(progress))
        about = _("The loss L = −Σ y·(w·x + b) adds up the scores of the mistakes.")
        drawn = chart(_("Loss"), about, [Curve(study.losses(), "{loss}", "wrong")])
    else:
        curves = [Curve(run.mistakes, "{mistakes}", "wrong")]
        if study.settings.algorithm == "pocket":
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


def errors_tab(scene: Scene, study: Study, progress: Progress | None) -> Spec:
    run, problem, panels = study.run, study.problem, []
    if (test := study.test_errors(progress)) is not None:
        train = run.mistakes / len(problem.X)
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
    sets = [(_("training"), problem.train), *([(_("test"), problem.test)] if problem.test else [])]
    title = _("The pocket's result") if study.settings.algorithm == "pocket" else _("The result")
    panels.append({"type": "grids", "title": title, "grids": [_confusion(study, *each) for each in sets]})
    if problem.test is None:
        panels.append(
            {"type": "text", "text": _("Switch on a test set in the sidebar to see test error as a curve.")}
        )
    return {"name": "errors", "title": _("Errors"), "panels": panels}


def _confusion(study: Study, name: str, data: Dataset) -> list[list[str]]:
    predicted = study.predict(data.X)
    counts = [[int(np.sum((data.y == true) & (predicted == said))) for said in (1, -1)] for true in (1, -1)]
    return [
        [name, _("said +1"), _("said −1")],
        [_("is +1"), *(f"{count:,}" for count in counts[0])],
        [_("is −1"), *(f"{count:,}" for count in counts[1])],
    ]
