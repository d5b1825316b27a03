"""The answers, one for each `--algorithm`: what predicts at each step, and the words that go with it."""

from collections.abc import Callable
from dataclasses import dataclass

from pla_core.declare import Choice
from pla_core.derived import Mean, Pocket, Vote
from pla_core.fast.keepers import Keeper, MeanKeeper, PocketKeeper
from pla_core.messages import Message
from pla_core.predictors import Predictor, Weights


@dataclass(frozen=True, kw_only=True)
class Captions:
    """For an answer that stands beside the current weights. The player fills the fields in braces."""

    legend: Message  # a word for its line and its curve
    about: Message
    weights: Message | None  # {w} and {b}
    title: Message  # of its error curves and its confusion matrix
    heading: Message  # of its mistakes in a table
    outcome: Message  # in the verdict: {count} mistakes, and the {step} that it chose if it chooses one


@dataclass(frozen=True, kw_only=True)
class Answer(Choice):
    predictor: Callable[[Weights], Predictor] | None = None  # made from the current weights; else those
    captions: Captions | None = None
    order: str = "cyclic"  # when none is chosen
    dual_of: str | None = None  # the entry that makes the same updates, on weights
    many_classes: bool = True
    is_weights: bool = True
    blends: bool = False  # its weights may lie between those that the run held
    counts_visits: bool = False  # passes after the last update still change it
    keeper: type[Keeper] | None = None  # lets `repeat` advance many runs together

    @property
    def dual(self) -> bool:
        """Whether it trains on inner products, so that it can take a kernel."""
        return self.dual_of is not None


ANSWERS = {
    "pla": Answer(Message("PLA"), help=Message("Ends with its last weights."), keeper=Keeper),
    "pocket": Answer(
        Message("Pocket"),
        help=Message("Also keeps the best weights that it has met."),
        predictor=Pocket,
        order="random",
        keeper=PocketKeeper,
        captions=Captions(
            legend=Message("pocket"),
            about=Message("The earliest weights with the fewest mistakes so far."),
            weights=Message("Pocket: w = {w}   b = {b}"),
            title=Message("Best so far (pocket)"),
            heading=Message("pocket mistakes"),
            outcome=Message("fewest mistakes: {count:,}, pocketed at update {step:,}"),
        ),
    ),
    "averaged": Answer(
        Message("Averaged"),
        help=Message("Answers with the mean of the weights after every visit."),
        predictor=Mean,
        blends=True,
        counts_visits=True,
        keeper=MeanKeeper,
        captions=Captions(
            legend=Message("average"),
            about=Message("The mean of the weights after every visit, up to the next update."),
            weights=Message("Average: w = {w}   b = {b}"),
            title=Message("The average"),
            heading=Message("mistakes of the average"),
            outcome=Message("mistakes of the average: {count:,}"),
        ),
    ),
    "voted": Answer(
        Message("Voted"),
        help=Message("Gives the weights after every visit one vote."),
        predictor=Vote,
        is_weights=False,
        many_classes=False,
        counts_visits=True,
        captions=Captions(
            legend=Message("vote"),
            about=Message("The weights after every visit, up to the next update, have one vote each."),
            weights=None,
            title=Message("The vote"),
            heading=Message("mistakes of the vote"),
            outcome=Message("mistakes of the vote: {count:,}"),
        ),
    ),
    "dual": Answer(
        Message("Dual form"),
        help=Message("Counts the updates on each row, and needs only inner products."),
        dual_of="pla",
        keeper=Keeper,
        many_classes=False,
    ),
}
