"""The sentence under the plane, which gives each update's arithmetic."""

from collections.abc import Callable

import numpy as np

from pla_core import MulticlassRun
from pla_core.arrays import Floats
from pla_core.examples import row_lengths
from pla_core.messages import Message
from pla_lab.scenes.captions import add_fact
from pla_lab.scenes.subject import Subject
from pla_lab.text.formatting import short
from pla_lab.text.i18n import _, say, template
from pla_lab.text.notation import in_notation

ENDINGS = {
    "budget": Message("The budget is spent."),
    "patience": Message("Patience has run out."),
    "epochs": Message("The last epoch is over."),
}


def narrate(subject: Subject, start: str, *updates: str) -> None:
    """`updates` are the sentences for a point of +1 and of −1, or one for any class."""
    scene, run, settings = subject.scene, subject.run, subject.settings
    which = 1 + (subject.data.y[run.picks] < 0) if len(updates) > 1 else np.ones(run.updates)
    scene.series("sentence", np.append(0, which))
    if settings.epochs and not subject.own_turn:
        updates = tuple(_("Epoch {epoch}. {sentence}", epoch="{epoch}", sentence=each) for each in updates)
    scene.spec["sentences"] = [start, *updates]
    scene.spec["intro"] = [_goal(subject), _rule(subject)]
    if run.stop == "converged":
        scene.spec["ending"] = (
            _("No mistake is left.") if settings.updates_on_mistakes else _("No update is left.")
        )
    elif not subject.own_turn:
        scene.spec["ending"] = say(ENDINGS[run.stop])
    if settings.unit_rows:
        about = _("It applies to every x and x₀ in the scores, updates and sums on this page.")
        add_fact(scene, _("Each (x₀, x) is first divided by its length."), about)


def _goal(subject: Subject) -> str:
    if subject.settings.multiclass:
        return _("Goal: every point's own class scores highest.")
    if subject.settings.space.straight and len(subject.data.features) == 2:
        return _("Goal: a line with +1 on one side and −1 on the other.")
    return _("Goal: a boundary with +1 on one side and −1 on the other.")


def _rule(subject: Subject) -> str:
    settings, times = subject.settings, _times_rate(subject)
    if settings.threshold is not None:
        return _(
            "Rule: update on a point with y·score ≤ {threshold}, and repeat.",
            threshold=short(settings.threshold),
        )
    if not settings.update_rule.constant:
        return _("Rule: {rule}", rule=say(settings.update_rule.help or settings.update_rule.label))
    if settings.multiclass:
        return _(
            "Rule: on a wrong guess, the true class gains {change} and the guess loses it.",
            change=f"{times}x",
        )
    update = f"w ← w + {times}y·x"
    if settings.answer.dual:
        update = f"α ← α + {short(settings.rate)}"
    if settings.x0 == 1 and not settings.unit_rows:
        update += f", b ← b + {times}y"
    return _("Rule: find a wrong point, set {update}, and repeat.", update=in_notation(update))


def _picked_point(subject: Subject, points: Floats) -> str:
    """The point as it is trained on. The sentence says so where that is not what the axes show."""
    subject.scene.series("x", points[:, 1:], "vector", "slot", digits=subject.digits)
    if not subject.settings.space.straight:
        return template("lifted to {x}")
    scaled = subject.report.prepared.scaling.changes_units or subject.settings.unit_rows
    return template("scaled to {x}") if scaled else "{x}"


def _times_rate(subject: Subject) -> str:
    return "" if subject.settings.rate == 1 else f"{short(subject.settings.rate)}·"


def narrate_rule(subject: Subject) -> None:
    scene, run, settings = subject.scene, subject.report.linear_run, subject.settings
    rule, scores = settings.update_rule, run.pick_scores()
    sentence = (settings.threshold is not None and rule.threshold_sentence) or rule.sentence
    scene.series("score", np.append(0, scores), "signed")
    values: dict[str, Callable[[], Floats]] = {
        "margin": lambda: scores * subject.data.y[run.picks] + 0.0,
        "length2": lambda: row_lengths(run.points(run.picks)) ** 2,
        "size": lambda: run.step_sizes,
    }
    for name, values_of in values.items():
        if f"{{{name}}}" in sentence.template or not rule.constant:
            scene.series(name, np.append(0, values_of()))
    sentence = sentence.filled(
        **{name: f"{{{name}}}" for name in ("row", "score", "w", "b", *values)},
        x=_picked_point(subject, run.points(subject.picked)),
        rate=short(settings.rate),
        cap=short(settings.cap) if settings.cap else "∞",
        threshold=short(settings.threshold or 0),
    )
    times = _times_rate(subject) if rule.constant else "{size}·"
    narrate(
        subject,
        template("At the start, w = {w} and b = {b}. Mistakes: {mistakes}."),
        *(say(sentence.filled(label=f"{sign}1", change=f"{sign} {times}x")) for sign in "+−"),
    )


def narrate_classes(subject: Subject, run: MulticlassRun) -> None:
    scene, scores, updates = subject.scene, run.pick_scores(), np.arange(run.updates)
    for name, places in (("gained", run.gained), ("lost", run.lost)):
        scene.names(name, [each[:40] for each in subject.report.classes], np.append(0, places))
        scene.series(f"{name}Score", np.append(0, scores[updates, places]), digits=subject.digits)
    update = template(
        "Row {row} {x} is “{gained}” (score {gainedScore}) but was taken for “{lost}” (score {lostScore}), "
        "so “{gained}” gains {change} and “{lost}” loses it."
    )
    narrate(
        subject,
        template(
            "At the start every weight is 0, so the first class, “{lost}”, wins every tie. Mistakes: {mistakes}."
        ),
        update.replace("{x}", _picked_point(subject, run.points(subject.picked))).replace(
            "{change}", f"{_times_rate(subject)}x"
        ),
    )
