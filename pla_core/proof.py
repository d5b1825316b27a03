"""The quantities of the convergence proof, step by step."""

from dataclasses import dataclass

import numpy as np

from pla_core.arrays import Floats
from pla_core.examples import Examples, row_lengths
from pla_core.margin import Margin
from pla_core.run import Run


def angles(weights: Floats, unit: Floats) -> Floats:
    """Degrees between each row of `weights` and the unit vector; NaN where the weights are zero."""
    along = weights @ unit
    across = row_lengths(weights - np.outer(along, unit))
    # arccos would lose half the digits of a small angle.
    return np.where(weights.any(axis=1), np.degrees(np.arctan2(across, along)), np.nan)


@dataclass(frozen=True, eq=False)
class Bounds:
    """Each curve, (T+1,), beside the bound that the proof gives it."""

    dot: Floats
    dot_at_least: Floats
    norm2: Floats
    norm2_at_most: Floats
    cos: Floats
    cos_at_least: Floats
    most_updates: float


def bounds(run: Run, w_f: Floats, rho: float, R: float) -> Bounds:
    """For any unit `w_f` that separates the data with margin `rho`, and any start."""
    rate, steps = run.settings.rate, np.arange(run.updates + 1)
    dot, norm2 = run.weights @ w_f, row_lengths(run.weights) ** 2
    dot_at_least = dot[0] + steps * rate * rho
    norm2_at_most = norm2[0] + steps * (rate * R) ** 2
    with np.errstate(invalid="ignore", over="ignore"):
        cos = dot / np.sqrt(norm2)
        # A longest possible ‖w‖ bounds the cosine only once the product cannot be negative.
        cos_at_least = np.where(dot_at_least < 0, -1.0, np.nan_to_num(dot_at_least / np.sqrt(norm2_at_most)))
        # The bound reaches 1 at the larger root of (a + t)² = c + t·k.
        a, c, k = dot[0] / (rate * rho), norm2[0] / (rate * rho) ** 2, np.float64(R / rho) ** 2
        half = k / 2 - a
        most = half + np.hypot(half, np.sqrt(max(c - a * a, 0.0)))
    return Bounds(dot, dot_at_least, norm2, norm2_at_most, cos, cos_at_least, float(most))


def margin_along(examples: Examples, unit: Floats) -> Floats:
    """(N,) y·(unit·x̃). The least of these is the margin ρ of that direction."""
    return examples.signed @ unit / examples.scale


def hull_witness(X: Floats, examples: Examples, margin: Margin) -> Floats | None:
    """A point inside the convex hulls of both classes. None without a bias, where they need not meet."""
    if margin.separable is not False or margin.rows is None or margin.weights is None:
        return None
    shares = margin.weights * np.abs(examples.signed[margin.rows, 0]) * (examples.y[margin.rows] > 0)
    return shares @ X[margin.rows] / shares.sum() if shares.any() else None


def find_cycle(run: Run) -> tuple[int, int] | None:
    """The first two steps at which the run is in the same state, so that it repeats for ever."""
    order = run.settings.visiting_order
    if order in ("random", "sampled") or run.stop == "converged":
        return None
    # The next pick depends on the weights and, unless the search restarts, on where it stands.
    last_row = np.append(run.examples.count - 1 if order == "cyclic" else -1, run.picks)
    if run.settings.keep_correcting:
        last_row[0] = -1
    elif order == "first":
        last_row[:] = 0
    seen: dict[bytes, int] = {}
    for step, state in enumerate(np.column_stack([run.raw_weights + 0.0, last_row])):
        first = seen.setdefault(state.tobytes(), step)
        if first != step:
            return first, step
    return None
