"""The one line that says how a run went, and the next steps worth offering."""

from dataclasses import dataclass, field, replace
from math import inf
from typing import Any

from pla_core import InputError, LinearRun, Settings
from pla_core.declare import declared
from pla_core.messages import Message
from pla_lab.analysis.report import RunReport
from pla_lab.analysis.separation import separation
from pla_lab.analysis.training import PastLimitError
from pla_lab.data.progress import watcher
from pla_lab.text.formatting import percent, short


@dataclass(frozen=True)
class Offer:
    """A button that applies `changes` to the settings."""

    label: Message
    changes: dict[str, Any]


@dataclass(frozen=True)
class Verdict:
    tone: str  # "good", "warn", "bad" or "plain"
    parts: list[Message]
    offers: list[Offer] = field(default_factory=list)


def refusal(error: InputError) -> Verdict:
    fields, offers = error.message.fields, []
    if isinstance(error, PastLimitError):
        offers.append(_budget(int(str(fields["most"]))))
    if (rate := float(str(fields.get("safe_rate", 0)))) >= declared(Settings)["rate"].low:
        offers.append(Offer(Message("Set η to {rate}", rate=short(rate)), {"rate": rate}))
    if unfit := str(fields.get("unfit", "")):  # such as a setting that was made for other data
        offers.append(Offer(_WITHOUT[unfit], {unfit: None}))
    return Verdict("bad", [error.message], offers)


_WITHOUT = {"start": Message("Start from zero"), "row_order": Message("Use the data's own order")}


def _budget(updates: int) -> Offer:
    return Offer(Message("Set the budget to {count:,}", count=updates), {"max_updates": updates})


def verdict(report: RunReport, *, with_offers: bool = True, own_turn: bool = False) -> Verdict:
    if own_turn and report.run.stop != "converged":
        return Verdict("plain", [Message("Your turn"), Message("click a ringed point to update on it")])
    said = _BY_STOP[report.run.stop](report)
    if with_offers and report.run.stop == "budget" and not _never_settles(report):
        said = replace(said, offers=_standardizing(report) + said.offers)
    if (error := report.cv_error) is not None:
        folds = Message(
            "{folds}-fold error {error}", folds=report.prepared.preparation.folds, error=percent(error)
        )
        said = replace(said, parts=[*said.parts, folds])
    if update := report.parts_from_floats:
        tie = Message("a tie sends a program in floats another way at update {count:,}", count=update)
        floats = Offer(Message("Show the run in floats"), {"arithmetic": "float"})
        return Verdict(said.tone, [*said.parts, tie], [*said.offers, floats])
    return said


def _separable(report: RunReport) -> bool | None:
    return report.margin.separable if report.linear else None


def _never_settles(report: RunReport) -> bool:
    return _separable(report) is False and not report.settings.always_updates


def _separability(report: RunReport) -> list[Message]:
    space = report.settings.space
    if not (report.linear and space.not_separable):
        return []
    if report.margin.separable is None:
        return [Message("Separability undecided")]
    if report.margin.separable:
        return [space.separable]
    return [space.not_separable if report.settings.x0 else Message("Not separable through the origin")]


def _outcome(report: RunReport) -> Message:
    run, captions = report.run, report.settings.answer.captions
    said = captions.outcome if captions else Message("mistakes left: {count:,}")
    return said.filled(count=run.result_mistakes, step=run.result_step)


def _bound(report: RunReport) -> list[Message]:
    text = report.bound_text()
    return [Message("bound {bound}", bound=text)] if text else []


def _converged(report: RunReport) -> Verdict:
    run, settings, labels = report.run, report.settings, report.labels(report.prepared.train)
    done = [
        Message("converges in 1 update")
        if run.updates == 1
        else Message("converges in {count:,} updates", count=run.updates),
        *_bound(report),
        *([_outcome(report)] if run.result_mistakes else []),
    ]
    if labels.min() == labels.max():
        return Verdict("plain", [Message("Only one class"), *done])
    if settings.multiclass:
        return Verdict("good", [Message("Every class is told apart"), *done])
    if not report.linear or report.margin.separable:
        return Verdict("good", [settings.space.separable, *done])
    if report.margin.separable is None:
        return Verdict("warn", [Message("No mistake is left"), *done, Message("some points lie on the line")])
    if report.linear_run.separates:
        cause = Message("only because of rounding")
    else:
        cause = Message("only because a score of zero counts as a class")
    return Verdict("warn", [*_separability(report), *done, cause])


def _out_of_epochs(report: RunReport) -> Verdict:
    run, epochs = report.run, report.settings.epochs
    stopped = (
        Message("Stopped after 1 epoch, at update {count:,}", count=run.updates)
        if epochs == 1
        else Message("Stopped after {epochs:,} epochs, at update {count:,}", epochs=epochs, count=run.updates)
    )
    return Verdict("plain", [*_separability(report), stopped, _outcome(report)])


def _out_of_patience(report: RunReport) -> Verdict:
    stopped = Message("Stopped by patience at update {count:,}", count=report.run.updates)
    cyclic = Offer(Message("Use the cyclic order"), {"order": "cyclic"})
    return Verdict("warn", [*_separability(report), stopped, _outcome(report)], [cyclic])


def _out_of_budget(report: RunReport) -> Verdict:
    run, budget = report.run, report.settings.budget
    if _never_settles(report):
        return _not_separable(report)
    spent = Message("The budget ran out at update {count:,}", count=run.updates)
    if _separable(report) and report.settings.space.straight:
        parts = [Message("Separable, but the budget ran out at update {count:,}", count=run.updates)]
        parts += _bound(report) or [_outcome(report)]
    else:
        parts = [spent, _outcome(report), *_separability(report), *_bound(report)]
    if report.settings.always_updates:
        return Verdict("plain", [spent, _outcome(report), *_separability(report)])  # it has no other end
    more = min(max(10 * budget, 100), report.most_updates)
    return Verdict("warn", parts, [_budget(more)] if budget < more else [])


def _not_separable(report: RunReport) -> Verdict:
    kind, settings = _separability(report), report.settings
    offers = [] if settings.x0 else [Offer(Message("Allow a bias"), {"x0": 1.0})]
    if settings.answer.captions:
        return Verdict("plain", [*kind, _outcome(report)], offers)
    if not settings.x0 and settings.zero != "mistake":
        # Points that lie on the line can be right under this rule, so the run may yet end.
        spent = Message("The budget ran out at update {count:,}", count=report.run.updates)
        return Verdict("warn", [*kind, spent], offers)
    if settings.answer.dual:
        offers.append(Offer(Message("Use the RBF kernel"), {"kernel": "rbf"}))
        return Verdict("warn", [*kind, Message("a straight line never settles: use a kernel")], offers)
    offers.append(Offer(Message("Use Pocket"), {"algorithm": "pocket"}))
    method = settings.answer if settings.rule == Settings.rule else settings.update_rule
    return Verdict(
        "warn", [*kind, Message("{method} never settles: use Pocket", method=method.label)], offers
    )


_BY_STOP = {
    "converged": _converged,
    "epochs": _out_of_epochs,
    "patience": _out_of_patience,
    "budget": _out_of_budget,
}


def _standardizing(report: RunReport) -> list[Offer]:
    """Offered when a trial shows that it converges, or when it cuts the bound at least tenfold."""
    if report.prepared.preparation.standardize or not report.settings.update_rule.constant:
        return []
    prepared, trial = report.standardized
    if trial.stop == "converged":
        label = Message("Standardize: converges at update {count:,}", count=trial.updates)
    elif isinstance(trial, LinearRun) and 10 * (separation(prepared, trial, watcher.get()).bound or inf) < (
        report.margin.bound or inf
    ):
        label = Message("Standardize")
    else:
        return []
    return [Offer(label, {"standardize": True})]
