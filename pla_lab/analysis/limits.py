"""How much work one request may be."""

from dataclasses import dataclass

from pla_core import Settings


def weighted_rows(rows: int, features: int, settings: Settings) -> int:
    """Rows, counted several times over where each costs more than usual."""
    # The dual form touches every row and feature at each update, and cannot use matrix products.
    return rows * (4 * features if settings.answer.dual else max(1, features // 20))


@dataclass(frozen=True)
class RepeatLimits:
    runs_by_budget: int
    runs_by_budget_by_rows: int
    runs_by_cells: int


@dataclass(frozen=True)
class Limits:
    updates: int
    rows_by_updates: int
    features_by_updates: int
    kernel_rows: int
    repeats: RepeatLimits

    def most_updates(self, rows: int, features: int, settings: Settings) -> int:
        return min(
            self.updates,
            self.rows_by_updates // weighted_rows(rows, features, settings),
            self.features_by_updates // features,
        )


# The page sends every step's weights to the browser; the command line keeps only the picks.
PAGE = Limits(
    updates=100_000,
    rows_by_updates=10**10,
    features_by_updates=2_500_000,
    kernel_rows=2_000,
    repeats=RepeatLimits(10**8, 10**11, 2 * 10**9),
)
COMMAND = Limits(
    updates=10_000_000,
    rows_by_updates=10**11,
    features_by_updates=10**10,
    kernel_rows=1_000_000,
    repeats=RepeatLimits(10**9, 10**12, 2 * 10**10),
)
