"""How wrong a run is: mistakes or loss, and training and test error."""

from pla_lab.scenes.captions import text_panel
from pla_lab.scenes.confusion import confusion_panels
from pla_lab.scenes.contract import ChartPanel, Panel, Tab
from pla_lab.scenes.curves import Curve, chart
from pla_lab.scenes.subject import Subject
from pla_lab.text.i18n import _, say


def mistakes_chart(subject: Subject) -> ChartPanel:
    scene, run, chosen = subject.scene, subject.run, subject.display.curve
    if chosen == "loss":
        losses = subject.report.losses(subject.progress)
        title, curves = _("Loss"), [Curve(losses, f"{{{scene.series('loss', losses)}}}", "wrong")]
        about = _("The loss L = −Σ y·(w·x + b) adds up the scores of the mistakes.")
        if subject.settings.multiclass:
            about = _("The loss adds up by how much each point's own class trails the highest score.")
    else:
        title, about = _("Mistakes"), _("Training points that are wrong now.")
        curves = [Curve(run.mistakes, "{mistakes}", "wrong")]
        if captions := subject.settings.answer.captions:
            curves.append(Curve(run.answer.mistakes, f"{say(captions.legend)} {{answerMistakes}}", "pocket"))
        for other in subject.others:
            name = scene.series(f"{other.name}.mistakes", other.mistakes, "whole")
            curves.append(Curve(other.mistakes, f"{{{name}}}", dashed=True))
    drawn = chart(title, about, curves, last=scene.spec["steps"])
    drawn["choices"] = subject.display.buttons("curve")
    return drawn


def errors_tab(subject: Subject, epochs: ChartPanel | None) -> Tab:
    """The chart of `epochs` stands here when no test curves need the room."""
    panels: list[Panel] = [*_test_charts(subject)]
    if not panels and epochs:
        panels.append(epochs)
    panels += confusion_panels(subject)
    if subject.report.prepared.test is None:
        panels.append(text_panel(_("Switch on a test set in the sidebar to see test error as a curve.")))
    return {"name": "errors", "title": _("Errors"), "panels": panels}


def _test_charts(subject: Subject) -> list[ChartPanel]:
    scene, run, report, charts = subject.scene, subject.run, subject.report, []
    if (test := report.test_errors(subject.progress)) is None:
        return []
    # An algorithm with no answer of its own shows what a pocket would have held.
    second = _("Best so far (pocket)"), run.mistakes[run.pocket_steps], test[run.pocket_steps]
    captions = subject.settings.answer.captions
    if captions and (answers := report.test_errors(subject.progress, of_answer=True)) is not None:
        second = say(captions.title), run.answer.mistakes, answers
    first = _("Current weights"), run.mistakes, test
    for name, (title, mistakes, errors) in (("", first), ("Answer", second)):
        train = mistakes / len(subject.data.X)
        scene.series(f"train{name}", train, "percent")
        scene.series(f"test{name}", errors, "percent")
        curves = [
            Curve(train, f"{_('training')} {{train{name}}}", "pocket" if name else "wrong"),
            Curve(errors, f"{_('test')} {{test{name}}}", "accent"),
        ]
        charts.append(chart(title, _("The share of points that are wrong."), curves, tickformat=".0%"))
    return charts
