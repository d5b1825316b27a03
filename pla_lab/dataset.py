"""Labelled points with the names that people know them by."""

from dataclasses import dataclass, replace

from pla_core.arrays import Bools, Floats, Ints


@dataclass(frozen=True, eq=False)
class Dataset:
    """`X` is (N, d) and finite, in the source's own units. `y` is (N,) of −1.0 and +1.0."""

    X: Floats
    y: Floats
    features: tuple[str, ...]
    label: str = "label"
    positive: str = "+1"
    negative: str = "-1"

    def take(self, rows: Ints | Bools) -> "Dataset":
        return replace(self, X=self.X[rows], y=self.y[rows])

    @staticmethod
    def unnamed(X: Floats, y: Floats) -> "Dataset":
        return Dataset(X, y, tuple(f"x{column + 1}" for column in range(X.shape[1])))
