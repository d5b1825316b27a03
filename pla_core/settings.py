"""The training settings. Each says here, and only here, when it applies."""

from dataclasses import dataclass

from pla_core.answers import ANSWERS, Answer
from pla_core.declare import Choice, Declared, EntriesHelp, When, declare, declared, when_all, when_entry
from pla_core.messages import InputError, Message, Named
from pla_core.orders import ORDERS, Order
from pla_core.rules import RULES, Rule
from pla_core.spaces import KERNELS, SPACES, Space
from pla_core.starts import STARTS

MAX_SEED = 2**32 - 1
USUAL_BUDGET = 10_000
LARGEST_BUDGET = 10_000_000

_PRIMAL = when_entry("algorithm", ANSWERS, lambda answer: not answer.dual)
_TWO_CLASSES = When(lambda chosen: not chosen.multiclass, lambda: "two classes")
_ONE_VECTOR = when_all(_TWO_CLASSES, _PRIMAL)
# These say how to do something that may not be done, so a value that is not used does no harm.
_MAY_GO_UNUSED = ("degree", "gamma", "patience")


@dataclass(frozen=True, kw_only=True)
class Settings(Declared):
    algorithm: str = declare(
        str,
        "pla",
        Message("Algorithm"),
        EntriesHelp(ANSWERS),
        choices=ANSWERS,
        section="algorithm",
    )
    kernel: str = declare(
        str,
        "linear",
        Message("Kernel"),
        EntriesHelp(KERNELS, Message("The dual form's inner product.")),
        choices=KERNELS,
        section="algorithm",
        when=when_entry("algorithm", ANSWERS, lambda answer: answer.dual),
    )
    degree: int = declare(
        int,
        2,
        Message("Degree"),
        Message("The polynomial kernel's power."),
        low=1,
        high=10,
        section="algorithm",
        when=when_entry("kernel", KERNELS, lambda space: "degree" in space.reads),
    )
    gamma: float = declare(
        float,
        1.0,
        Message("Kernel scale γ"),
        Message("A larger γ lets the boundary bend more tightly."),
        low=1e-9,
        high=1e9,
        section="algorithm",
        step=0.1,
        when=when_entry("kernel", KERNELS, lambda space: "gamma" in space.reads),
    )
    multiclass: bool = declare(
        bool,
        False,
        Message("All classes at once"),
        Message("Keep weights for each class, and predict the class that scores highest."),
        section="variants",
        when=when_entry("algorithm", ANSWERS, lambda answer: answer.many_classes),
    )
    rule: str = declare(
        str,
        "perceptron",
        Message("Update rule"),
        EntriesHelp(RULES),
        choices=RULES,
        section="variants",
        when=_ONE_VECTOR,
    )
    threshold: float | None = declare(
        float,
        None,
        Message("Threshold τ"),
        Message(
            "Update whenever y·score is at most this, even if the point is right: the margin perceptron."
        ),
        low=0.0,
        high=1e9,
        section="variants",
        step=0.5,
        when=_ONE_VECTOR,
        unset=Message("none"),
    )
    cap: float | None = declare(
        float,
        None,
        Message("Cap C"),
        Message("MIRA's largest step."),
        low=1e-9,
        high=1e9,
        section="variants",
        step=0.01,
        when=when_entry("rule", RULES, lambda rule: "cap" in rule.reads),
        unset=Message("none"),
    )
    lift: int = declare(
        int,
        1,
        Message("Degree of polynomial features"),
        Message("Train on every product of up to this many features, which lets the boundary curve."),
        low=1,
        high=10,
        section="variants",
        when=_PRIMAL,
    )
    rate: float = declare(
        float,
        1.0,
        Message("Learning rate η"),
        Message("The size of each update. From a zero start it only scales the weights."),
        low=1e-9,
        high=1e9,
        section="training",
        step=0.1,
        when=when_entry("rule", RULES, lambda rule: "rate" in rule.reads),
    )
    order: str | None = declare(
        str,
        None,
        Message("Order"),
        Message("How the next mistake is found. The default is cyclic, or random for Pocket without epochs."),
        choices=ORDERS,
        section="training",
    )
    row_order: tuple[int, ...] | None = declare(
        tuple,
        None,
        Message("Row order"),
        Message(
            "Every row once, in the order of a pass. They count from 0 if there is a 0, and else from 1."
        ),
        each=int,
        low=0,
        high=10**9,
        section="training",
        when=When(lambda chosen: chosen.order in (None, "given"), lambda: "--order given, or no --order"),
        unset=Message("as in the data"),
    )
    epochs: int | None = declare(
        int,
        None,
        Message("Epochs"),
        Message("Stop after this many passes over the rows."),
        low=1,
        high=1_000_000,
        section="training",
        when=when_entry("order", ORDERS, lambda order: order.passes, lambda chosen: chosen.order or "cyclic"),
        unset=Message("no limit"),
    )
    zero: str = declare(
        str,
        "mistake",
        Message("A score of zero"),
        Message("What becomes of a point that lies exactly on the line."),
        choices={
            "mistake": Choice(Message("is always a mistake")),
            "negative": Choice(Message("counts as −1")),
            "positive": Choice(Message("counts as +1")),
        },
        section="start",
        when=_TWO_CLASSES,
    )
    x0: float = declare(
        float,
        1.0,
        Message("Bias input x₀"),
        Message(
            "The constant put before every point. The bias b is this times its weight, so zero means no bias."
        ),
        low=-1e9,
        high=1e9,
        section="start",
    )
    init: str = declare(
        str,
        "zero",
        Message("Starting weights"),
        EntriesHelp(STARTS, Message("The weights before the first update.")),
        choices=STARTS,
        section="start",
        when=_ONE_VECTOR,
    )
    start: tuple[float, ...] | None = declare(
        tuple,
        None,
        Message("Your own start (b, w₁, …)"),
        Message("Your own weights before the first update, for the features as they are trained on."),
        low=-1e12,
        high=1e12,
        section="start",
        when=when_all(When(lambda chosen: chosen.init == "zero", lambda: "no --init"), _TWO_CLASSES, _PRIMAL),
        unset=Message("all zero"),
    )
    max_updates: int | None = declare(
        int,
        None,
        Message("Budget"),
        Message("The most updates that a run may make. The default is 10,000, unless epochs end the run."),
        low=0,
        high=LARGEST_BUDGET,
        section="training",
        step=100,
        usual=USUAL_BUDGET,
        unset=Message("10,000 updates, or by epochs"),
    )
    patience: int | None = declare(
        int,
        None,
        Message("Patience"),
        Message("The sampled order stops after this many right answers in a row. The default is 5 × rows."),
        low=1,
        high=10_000_000,
        section="training",
        when=when_entry("order", ORDERS, lambda order: order.gives_up, lambda chosen: chosen.visiting_order),
        unset=Message("5 × rows"),
    )
    keep_correcting: bool = declare(
        bool,
        False,
        Message("Keep correcting a point"),
        Message("Update on the same point until it is right, and only then move on."),
        section="training",
        when=when_entry("rule", RULES, lambda rule: not rule.every_visit),
    )
    arithmetic: str = declare(
        str,
        "exact",
        Message("Arithmetic"),
        Message("A score that is zero on paper can be 10⁻¹⁷ in a program, which then takes another path."),
        choices={
            "exact": Choice(Message("Exact, as on paper")),
            "float": Choice(Message("Floats, as in a program")),
        },
        section="start",
        when=_PRIMAL,
    )
    unit_rows: bool = declare(
        bool,
        False,
        Message("Unit-length rows"),
        Message("Divide each point, with its x₀, by its length. No point changes sides."),
        section="scaling",
    )
    seed: int = declare(
        int,
        0,
        Message("Seed"),
        Message("Fixes the random orders and the random start."),
        low=0,
        high=MAX_SEED,
        section="training",
    )

    def __post_init__(self) -> None:
        super().__post_init__()
        if 0 < abs(self.x0) < 1e-9:
            raise InputError("x₀ must be zero, or at least 1e-9 in size.")
        for name, value in self.changes().items():
            setting = declared(Settings)[name]
            if name not in _MAY_GO_UNUSED and not setting.takes(value, self):
                when = setting.choices[value].when if setting.when.holds(self) else setting.when
                raise InputError(
                    "{name} needs {needs}.",
                    name=Named.setting(name, setting.label),
                    needs=Named(Message("other settings"), when.needs()),
                )

    @property
    def answer(self) -> Answer:
        return ANSWERS[self.algorithm]

    @property
    def primal_algorithm(self) -> str:
        """The algorithm itself, or the one that it is the dual form of."""
        return self.answer.dual_of or self.algorithm

    @property
    def update_rule(self) -> Rule:
        return RULES[self.rule]

    @property
    def space(self) -> Space:
        return SPACES["lift" if self.lift > 1 else self.kernel]

    @property
    def visiting_order(self) -> str:
        if self.order or self.row_order is not None:
            return self.order or "given"
        return "cyclic" if self.epochs else self.answer.order

    @property
    def visiting(self) -> Order:
        return ORDERS[self.visiting_order]

    @property
    def exact(self) -> bool:
        return self.arithmetic == "exact"

    @property
    def has_fractions(self) -> bool:
        """Whether the weights on paper are fractions that float64 cannot hold, so that ties need a tolerance."""
        return self.exact and (STARTS[self.init].fitted or not self.update_rule.constant)

    @property
    def class_of_zero(self) -> int:
        """What a score of zero predicts."""
        return -1 if self.zero == "negative" else 1

    @property
    def uses_seed(self) -> bool:
        return self.visiting.seeded or STARTS[self.init].seeded

    @property
    def starts_at_zero(self) -> bool:
        return self.init == "zero" and not any(self.start or ())

    @property
    def updates_on_mistakes(self) -> bool:
        """Whether the visits that update are exactly those that find a mistake."""
        return self.threshold is None and not self.update_rule.every_visit

    @property
    def always_updates(self) -> bool:
        return self.threshold is None and self.update_rule.every_visit

    @property
    def answers_with_weights(self) -> bool:
        """A kernel and a vote do not."""
        return self.space.has_weights and self.answer.is_weights

    @property
    def is_proved(self) -> bool:
        """Whether the convergence proof covers these updates."""
        return self.update_rule.constant and not self.threshold and not self.multiclass

    @property
    def budget(self) -> int:
        if self.max_updates is None:
            return LARGEST_BUDGET if self.epochs else USUAL_BUDGET
        return self.max_updates

    def most_visits(self, rows: int) -> int:
        return self.epochs * rows if self.epochs else 2**62

    def most_updates(self, rows: int) -> int:
        return self.budget if self.keep_correcting else min(self.budget, self.most_visits(rows))

    def clean_visits(self, rows: int) -> int:
        """After this many visits in a row with no update, it is time to stop or to check every row."""
        return (self.patience or 5 * rows) if self.visiting.gives_up else rows
