"""How many digits a printed line needs, so that it classifies the data as the true one does."""

import numpy as np

from pla_core.arrays import Floats
from pla_lab.analysis.report import RunReport

MOST_SCORES = 100_000
ALL_DIGITS = 17  # these give back any float exactly
TIE_DIGITS = 12  # a point on the line is kept on it, unless that takes more digits than this


def faithful_digits(lines: Floats, X: Floats, least: int = 6) -> int:
    """`lines` holds (b, w) for each step, or (b, w) of each class for each step. `X` holds the rows' features.

    The last step is always checked. Of a long run on many rows, so are as many others as `MOST_SCORES` allows.
    """
    lines = lines.reshape(len(lines), -1, lines.shape[-1])
    lines = lines[:: -(1 + len(lines) * lines.shape[1] * len(X) // MOST_SCORES)]
    largest = np.append(1, np.maximum(X.max(axis=0), -X.min(axis=0)))
    reach = _rounding(lines, least).sum(axis=1) @ largest
    lines, reach = lines[reach > 0], reach[reach > 0]
    leads = _leads(lines[..., 1:] @ X.T + lines[..., :1])
    steps, rows = np.divmod(np.flatnonzero(leads <= reach[:, None]), len(X))
    if len(rows) == 0:
        return least
    lines, leads = lines[steps], leads[steps, rows]
    sizes = np.abs(np.column_stack([np.ones(len(rows)), X[rows]]))

    def shift(digits: int) -> Floats:
        """The most that printing can move each of those leads."""
        return np.vecdot(_rounding(lines, digits).sum(axis=1), sizes)

    noise = 1e-15 * np.vecdot(np.abs(lines).sum(axis=1), sizes)
    hopeless = (leads <= noise) & (shift(TIE_DIGITS) > noise)
    enough = (
        each
        for each in range(least, ALL_DIGITS)
        if (hopeless | (shift(each) < np.maximum(leads, noise))).all()
    )
    return next(enough, ALL_DIGITS)


def line_digits(report: RunReport, lines: Floats, least: int = 6) -> int:
    """For `lines` in the data's own units."""
    settings = report.settings
    return faithful_digits(lines, settings.space.features(report.prepared.train.X, settings), least)


def _leads(scores: Floats) -> Floats:
    """(S, classes, N) to (S, N): how far each score is from zero, or the highest from the next."""
    if scores.shape[1] == 1:
        return np.abs(scores[:, 0])
    return np.diff(np.sort(scores, axis=1)[:, -2:], axis=1)[:, 0]


def _rounding(values: Floats, digits: int) -> Floats:
    """By how much `text.formatting.plain` is off."""
    sizes = np.abs(values)
    decimals = digits - 1 - np.floor(np.log10(np.where(sizes > 0, sizes, 1)))
    scales = 10.0 ** np.clip(decimals, np.where(sizes < 1e15, 0, -300), 300)
    return np.abs(np.rint(values * scales) / scales - values)
