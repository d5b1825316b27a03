"""The training settings."""

from dataclasses import dataclass

from pla_core.declare import Declared, declare
from pla_core.messages import InputError, Message

MAX_SEED = 2**32 - 1


@dataclass(frozen=True, kw_only=True)
class Settings(Declared):
    algorithm: str = declare(
        str,
        "pla",
        Message("Algorithm"),
        Message("PLA ends with its last weights. Pocket also keeps the best weights that it has met."),
        choices={"pla": Message("PLA"), "pocket": Message("Pocket"), "dual": Message("Dual form")},
    )
    order: str | None = declare(
        str,
        None,
        Message("Order"),
        Message("How the next mistake is found. The default is cyclic for PLA and random for Pocket."),
        choices={
            "cyclic": Message("Cyclic: go on from the last pick"),
            "first": Message("First: restart at row 1"),
            "shuffled": Message("Shuffled once, then cyclic"),
            "random": Message("A random mistake"),
            "sampled": Message("Sampled with replacement"),
        },
    )
    zero: str = declare(
        str,
        "mistake",
        Message("A score of zero"),
        Message("What becomes of a point that lies exactly on the line."),
        choices={
            "mistake": Message("is always a mistake"),
            "negative": Message("counts as −1"),
            "positive": Message("counts as +1"),
        },
    )
    rate: float = declare(
        float,
        1.0,
        Message("Learning rate η"),
        Message("The size of each update. From a zero start it only scales the weights."),
        low=1e-9,
        high=1e9,
    )
    x0: float = declare(
        float,
        1.0,
        Message("Bias input x₀"),
        Message("The constant put before every point, so that b = w₀·x₀. Zero means no bias."),
        low=-1e9,
        high=1e9,
    )
    init: str = declare(
        str,
        "zero",
        Message("Start"),
        Message("The weights before the first update: all zero, or each drawn from −1 to 1."),
        choices={"zero": Message("Zero weights"), "random": Message("Random weights")},
    )
    max_updates: int = declare(
        int,
        10_000,
        Message("Budget"),
        Message("The most updates that a run may make."),
        low=0,
        high=10_000_000,
    )
    patience: int | None = declare(
        int,
        None,
        Message("Patience"),
        Message("The sampled order stops after this many right answers in a row. The default is 5 × rows."),
        low=1,
        high=10_000_000,
    )
    keep_correcting: bool = declare(
        bool,
        False,
        Message("Keep correcting a point"),
        Message("Update on the same point until it is right, and only then move on."),
    )
    unit_rows: bool = declare(
        bool,
        False,
        Message("Unit-length rows"),
        Message("Divide each point, with its x₀, by its length. No point changes sides."),
    )
    seed: int = declare(
        int,
        0,
        Message("Seed"),
        Message("Fixes the random orders and the random start."),
        low=0,
        high=MAX_SEED,
    )
    kernel: str = declare(
        str,
        "linear",
        Message("Kernel"),
        Message("The dual form's inner product: x·z, (γ·x·z + 1) to the degree, or exp(−γ·‖x − z‖²)."),
        choices={"linear": Message("Linear"), "poly": Message("Polynomial"), "rbf": Message("RBF")},
    )
    degree: int = declare(
        int, 2, Message("Degree"), Message("The polynomial kernel's power."), low=1, high=10
    )
    gamma: float = declare(
        float,
        1.0,
        Message("Kernel scale γ"),
        Message("A larger γ lets the boundary bend more tightly."),
        low=1e-9,
        high=1e9,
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
