"""The training settings."""

from dataclasses import dataclass

from pla_core.declare import Choice, Declared, When, declare
from pla_core.messages import InputError, Message

MAX_SEED = 2**32 - 1


@dataclass(frozen=True, kw_only=True)
class Settings(Declared):
    algorithm: str = declare(
        str,
        "pla",
        Message("Algorithm"),
        Message("PLA ends with its last weights. Pocket also keeps the best weights that it has met."),
        choices={
            "pla": Choice(Message("PLA")),
            "pocket": Choice(Message("Pocket")),
            "dual": Choice(Message("Dual form")),
        },
        section="algorithm",
    )
    order: str | None = declare(
        str,
        None,
        Message("Order"),
        Message("How the next mistake is found. The default is cyclic for PLA and random for Pocket."),
        choices={
            "cyclic": Choice(Message("Cyclic: go on from the last pick")),
            "first": Choice(Message("First: restart at row 1")),
            "shuffled": Choice(Message("Shuffled once, then cyclic")),
            "random": Choice(Message("A random mistake")),
            "sampled": Choice(Message("Sampled with replacement")),
        },
        section="conventions",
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
        section="conventions",
    )
    rate: float = declare(
        float,
        1.0,
        Message("Learning rate η"),
        Message("The size of each update. From a zero start it only scales the weights."),
        low=1e-9,
        high=1e9,
        section="conventions",
        step=0.1,
    )
    x0: float = declare(
        float,
        1.0,
        Message("Bias input x₀"),
        Message("The constant put before every point, so that b = w₀·x₀. Zero means no bias."),
        low=-1e9,
        high=1e9,
        section="conventions",
    )
    init: str = declare(
        str,
        "zero",
        Message("Start"),
        Message("The weights before the first update: all zero, or each drawn from −1 to 1."),
        choices={"zero": Choice(Message("Zero weights")), "random": Choice(Message("Random weights"))},
        section="conventions",
        when=When(lambda chosen: chosen.algorithm != "dual", "--algorithm pla or pocket"),
    )
    max_updates: int = declare(
        int,
        10_000,
        Message("Budget"),
        Message("The most updates that a run may make."),
        low=0,
        high=10_000_000,
        section="conventions",
        step=100,
    )
    patience: int | None = declare(
        int,
        None,
        Message("Patience"),
        Message("The sampled order stops after this many right answers in a row. The default is 5 × rows."),
        low=1,
        high=10_000_000,
        section="conventions",
        when=When(lambda chosen: chosen.order == "sampled", "--order sampled"),
        unset=Message("5 × rows"),
    )
    keep_correcting: bool = declare(
        bool,
        False,
        Message("Keep correcting a point"),
        Message("Update on the same point until it is right, and only then move on."),
        section="conventions",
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
        section="conventions",
    )
    kernel: str = declare(
        str,
        "linear",
        Message("Kernel"),
        Message("The dual form's inner product: x·z, (γ·x·z + 1) to the degree, or exp(−γ·‖x − z‖²)."),
        choices={
            "linear": Choice(Message("Linear")),
            "poly": Choice(Message("Polynomial")),
            "rbf": Choice(Message("RBF")),
        },
        section="algorithm",
        when=When(lambda chosen: chosen.algorithm == "dual", "--algorithm dual"),
    )
    degree: int = declare(
        int,
        2,
        Message("Degree"),
        Message("The polynomial kernel's power."),
        low=1,
        high=10,
        section="algorithm",
        when=When(lambda chosen: chosen.kernel == "poly", "--kernel poly"),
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
        when=When(lambda chosen: chosen.kernel != "linear", "--kernel poly or rbf"),
    )

    def __post_init__(self) -> None:
        super().__post_init__()
        if 0 < abs(self.x0) < 1e-9:
            raise InputError("x₀ must be zero, or at least 1e-9 in size.")
        if self.kernel != "linear" and self.algorithm != "dual":
            raise InputError("A kernel needs the dual form: set the algorithm to dual.")
        if self.algorithm == "dual" and self.init != "zero":
            raise InputError("The dual form starts from α = 0, so it cannot take a random start.")

    @property
    def visiting_order(self) -> str:
        return self.order or ("random" if self.algorithm == "pocket" else "cyclic")
