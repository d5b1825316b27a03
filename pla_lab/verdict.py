"""The one line that says how a run went, and the next steps worth offering."""

from dataclasses import dataclass, field
from math import inf
from typing import Any

from pla_core import InputError
from pla_core.margin import margin_of
from pla_core.messages import Message
from pla_lab.study import PastLimitError, Study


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


def verdict(study: Study, *, with_offers: bool = True, own_turn: bool = False) -> Verdict:
    run, settings = study.run, study.settings
    if run.stop == "converged":
        return _converged(study)
    if own_turn:
        return Verdict("plain", [Message("Your turn"), Message("click a ringed point to update on it")])
    if run.stop == "patience":
        stopped = Message("Stopped by patience at update {count:,}", count=run.updates)
        cyclic = Offer(Message("Use the cyclic order"), "settings", {"order": "cyclic"})
        kind = [_separability(study)] if study.linear else []
        return Verdict("warn", [*kind, stopped, _left(study)], [cyclic])
    if study.linear and study.margin.separable is False:
        return _not_separable(study)

    if study.linear and study.margin.separable:
        parts = [Message("Separable, but the budget ran out at update {count:,}", count=run.updates)]
        parts += _bound(study) or [_left(study)]
    else:
        parts = [Message("The budget ran out at update {count:,}", count=run.updates), _left(study)]
        parts += [_separability(study)] if study.linear else []
    offers = _standardizing(study) if with_offers else []
    if settings.max_updates < study.most_updates:
        offers.append(_budget(min(max(10 * settings.max_updates, 100), study.most_updates)))
    return Verdict("warn", parts, offers)


def _separability(study: Study) -> Message:
    if study.margin.separable is None:
        return Message("Separability undecided")
    if study.margin.separable:
        return Message("Separable")
    return Message("Not separable") if study.settings.x0 else Message("Not separable through the origin")


def _left(study: Study) -> Message:
    return Message("mistakes left: {count:,}", count=study.run.result_mistakes)


def _bound(study: Study) -> list[Message]:
    if (most := study.bound) is None:
        return []
    # A count of updates is whole, but 117 may have come out as 116.99999999999997. ρ is good to 7 digits.
    return [Message("bound {bound}", bound=f"{int(most * (1 + 1e-9)):,}" if most < 1e7 else f"{most:.3e}")]


def _converged(study: Study) -> Verdict:
    count, labels = study.run.updates, study.problem.train.y
    done = (
        Message("converges in 1 update")
        if count == 1
        else Message("converges in {count:,} updates", count=count)
    )
    if not study.linear:
        return Verdict("good", [Message("Separable with this kernel"), done])
    if labels.min() == labels.max():
        return Verdict("plain", [Message("Only one class"), done, *_bound(study)])
    if study.margin.separable is False:
        return Verdict(
            "warn", [_separability(study), done, Message("only because a score of zero counts as a class")]
        )
    return Verdict("good", [_separability(study), done, *_bound(study)])


def _not_separable(study: Study) -> Verdict:
    kind, run = _separability(study), study.run
    offers = [] if study.settings.x0 else [Offer(Message("Allow a bias"), "settings", {"x0": 1.0})]
    if study.settings.algorithm == "pocket":
        best = Message(
            "fewest mistakes: {count:,}, pocketed at update {step:,}",
            count=run.result_mistakes,
            step=run.result_step,
        )
        return Verdict("plain", [kind, best], offers)
    if not study.settings.x0 and study.settings.zero != "mistake":
        # Points that lie on the line can be right under this rule, so the run may yet end.
        return Verdict(
            "warn", [kind, Message("The budget ran out at update {count:,}", count=run.updates)], offers
        )
    if study.settings.algorithm == "dual":
        offers.append(Offer(Message("Use the RBF kernel"), "view", {"kernel": "rbf"}))
        return Verdict("warn", [kind, Message("a straight line never settles: use a kernel")], offers)
    offers.append(Offer(Message("Use Pocket"), "settings", {"algorithm": "pocket"}))
    return Verdict("warn", [kind, Message("PLA never settles: use Pocket")], offers)


def _standardizing(study: Study) -> list[Offer]:
    """Offered when a trial shows that it converges, or when it cuts the bound at least tenfold."""
    if study.problem.preparation.standardize:
        return []
    trial = study.standardized
    if trial.stop == "converged":
        label = Message("Standardize: converges at update {count:,}", count=trial.updates)
    elif study.linear and (margin_of(trial.examples).bound or inf) * 10 < (study.margin.bound or inf):
        label = Message("Standardize")
    else:
        return []
    return [Offer(label, "preparation", {"standardize": True})]
