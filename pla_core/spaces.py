"""The spaces in which the boundary is straight: the features, their monomials, or a kernel's."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from pla_core.arrays import Floats
from pla_core.declare import Choice
from pla_core.lift import lift, monomial_names
from pla_core.messages import InputError, Message

if TYPE_CHECKING:
    from pla_core.settings import Settings


def _sum_over_features(A: Floats, B: Floats, term: Callable[[Floats, Floats], Floats]) -> Floats:
    """One feature at a time, so that a value does not depend on what else is computed with it."""
    total = term(A[:, :1], B[:, 0])
    for feature in range(1, A.shape[1]):
        total += term(A[:, feature, None], B[:, feature])
    return total


def _polynomial(A: Floats, B: Floats, settings: "Settings") -> Floats:
    products = _sum_over_features(A, B, np.multiply)
    if settings.degree * np.log10(settings.gamma * np.abs(products).max(initial=0) + 1) > 250:
        raise InputError("The polynomial kernel would overflow. Lower its degree or γ, or standardize.")
    return (settings.gamma * products + 1) ** settings.degree


def _rbf(A: Floats, B: Floats, settings: "Settings") -> Floats:
    return np.exp(-settings.gamma * _sum_over_features(A, B, lambda a, b: np.square(a - b)))


@dataclass(frozen=True, kw_only=True)
class Space(Choice):
    """A run trains on `features(X)`. The dual form sees those only through `gram`."""

    features: Callable[[Floats, "Settings"], Floats] = lambda X, settings: X
    names: Callable[[tuple[str, ...], "Settings"], tuple[str, ...]] = lambda names, settings: names
    gram: Callable[[Floats, Floats, "Settings"], Floats] = lambda A, B, settings: A @ B.T
    formula: str = "K(x_i, x_j)"  # `gram` in LaTeX, where $gamma and $degree stand for those settings
    reads: tuple[str, ...] = ()  # which of the settings "degree" and "gamma" it uses
    has_weights: bool = True  # a kernel's run has α and b instead
    straight: bool = False  # the boundary is straight among the data's own features
    separable: Message
    not_separable: Message | None = None  # where that can be proved


KERNELS = {
    "linear": Space(
        Message("Linear"),
        help=Message("x·z."),
        formula=r"x_i \cdot x_j",
        straight=True,
        separable=Message("Separable"),
        not_separable=Message("Not separable"),
    ),
    "poly": Space(
        Message("Polynomial"),
        help=Message("(γ·x·z + 1) to the degree."),
        gram=_polynomial,
        formula=r"($gamma\, x_i \cdot x_j + 1)^{$degree}",
        reads=("degree", "gamma"),
        has_weights=False,
        separable=Message("Separable with this kernel"),
    ),
    "rbf": Space(
        Message("RBF"),
        help=Message("exp(−γ·‖x − z‖²)."),
        gram=_rbf,
        formula=r"\exp(-$gamma\, \|x_i - x_j\|^2)",
        reads=("gamma",),
        has_weights=False,
        separable=Message("Separable with this kernel"),
    ),
}

SPACES = {
    **KERNELS,
    "lift": Space(
        Message("Polynomial features"),
        features=lambda X, settings: lift(X, settings.lift, exact=settings.exact),
        names=lambda names, settings: monomial_names(names, settings.lift),
        separable=Message("Separable with these polynomial features"),
        not_separable=Message("Not separable with these polynomial features"),
    ),
}
