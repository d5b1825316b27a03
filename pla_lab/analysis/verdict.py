"""The one line that says how a run went, and the next steps worth offering."""

from dataclasses import dataclass, field
from math import inf
from typing import Any

from pla_core import InputError
from pla_core.messages import Message
from pla_core.theory.margin import margin_of
from pla_lab.analysis.report import PastLimitError, RunReport


@dataclass(frozen=True)
class Offer:
    """A button that applies `changes` to one group of settings."""

    label: Message
    group: str
    changes: dict[str, Any]


@dataclass(frozen=True)
class Verdict:
    tone: str  # "good", "warn", "bad" or "plain"
    parts: list[Message]
    offers: list[Offer] = field(default_factory=list)


def refusal(error: InputError) -> Verdict:
    offers = [_budget(int(str(error.message.fields["most"])))] if isinstance(error, PastLimitError) else []
    return Verdict("bad", [error.message], offers)


def _budget(updates: int) -> Offer:
    return Offer(Message("Set the budget to {count:,}", count=updates), "settings", {"max_updates": updates})


def verdict(report: RunReport, *, with_offers: bool = True, own_turn: bool = False) -> Verdict:
    run, settings = report.run, report.settings
    if run.stop == "converged":
        return _converged(report)
    if own_turn:
        return Verdict("plain", [Message("Your turn"), Message("click a ringed point to update on it")])
    if run.stop == "patience":
        stopped = Message("Stopped by patience at update {count:,}", count=run.updates)
        cyclic = Offer(Message("Use the cyclic order"), "settings", {"order": "cyclic"})
        kind = [_separability(report)] if report.linear else []
        return Verdict("warn", [*kind, stopped, _left(report)], [cyclic])
    if report.linear and report.margin.separable is False:
        return _not_separable(report)

    if report.linear and report.margin.separable:
        parts = [Message("Separable, but the budget ran out at update {count:,}", count=run.updates)]
        parts += _bound(report) or [_left(report)]
    else:
        parts = [Message("The budget ran out at update {count:,}", count=run.updates), _left(report)]
        parts += [_separability(report)] if report.linear else []
    offers = _standardizing(report) if with_offers else []
    if settings.max_updates < report.most_updates:
        offers.append(_budget(min(max(10 * settings.max_updates, 100), report.most_updates)))
    return Verdict("warn", parts, offers)


def _separability(report: RunReport) -> Message:
    if report.margin.separable is None:
        return Message("Separability undecided")
    if report.margin.separable:
        return Message("Separable")
    return Message("Not separable") if report.settings.x0 else Message("Not separable through the origin")


def _left(report: RunReport) -> Message:
    return Message("mistakes left: {count:,}", count=report.run.result_mistakes)


def _bound(report: RunReport) -> list[Message]:
    if (most := report.bound) is None:
        return []
    # A count of updates is whole, but 117 may have come out as 116.99999999999997. ρ is good to 7 digits.
    return [Message("bound {bound}", bound=f"{int(most * (1 + 1e-9)):,}" if most < 1e7 else f"{most:.3e}")]


def _converged(report: RunReport) -> Verdict:
    count, labels = report.run.updates, report.prepared.train.y
    done = (
        Message("converges in 1 update")
        if count == 1
        else Message("converges in {count:,} updates", count=count)
    )
    if not report.linear:
        return Verdict("good", [Message("Separable with this kernel"), done])
    if labels.min() == labels.max():
        return Verdict("plain", [Message("Only one class"), done, *_bound(report)])
    if report.margin.separable is False:
        return Verdict(
            "warn", [_separability(report), done, Message("only because a score of zero counts as a class")]
        )
    return Verdict("good", [_separability(report), done, *_bound(report)])


def _not_separable(report: RunReport) -> Verdict:
    kind, run = _separability(report), report.run
    offers = [] if report.settings.x0 else [Offer(Message("Allow a bias"), "settings", {"x0": 1.0})]
    if report.settings.algorithm == "pocket":
        best = Message(
            "fewest mistakes: {count:,}, pocketed at update {step:,}",
            count=run.result_mistakes,
            step=run.result_step,
        )
        return Verdict("plain", [kind, best], offers)
    if not report.settings.x0 and report.settings.zero != "mistake":
        # Points that lie on the line can be right under this rule, so the run may yet end.
        return Verdict(
            "warn", [kind, Message("The budget ran out at update {count:,}", count=run.updates)], offers
        )
    if report.settings.algorithm == "dual":
        offers.append(Offer(Message("Use the RBF kernel"), "view", {"kernel": "rbf"}))
        return Verdict("warn", [kind, Message("a straight line never settles: use a kernel")], offers)
    offers.append(Offer(Message("Use Pocket"), "settings", {"algorithm": "pocket"}))
    return Verdict("warn", [kind, Message("PLA never settles: use Pocket")], offers)


def _standardizing(report: RunReport) -> list[Offer]:
    """Offered when a trial shows that it converges, or when it cuts the bound at least tenfold."""
    if report.prepared.preparation.standardize:
        return []
    trial = report.standardized
    if trial.stop == "converged":
        label = Message("Standardize: converges at update {count:,}", count=trial.updates)
    elif report.linear and (margin_of(trial.examples).bound or inf) * 10 < (report.margin.bound or inf):
        label = Message("Standardize")
    else:
        return []
    return [Offer(label, "preparation", {"standardize": True})]
