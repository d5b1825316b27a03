"""Few rows of many features. An update adds one row of the Gram matrix to the margins, whatever the width."""

from collections.abc import Iterable

import numpy as np

from pla_core.arithmetic import Arithmetic
from pla_core.arrays import Floats, Ints
from pla_core.examples import drift, row_lengths
from pla_core.fast.tiles import count_in_rows


def gram_pays(arithmetic: Arithmetic) -> bool:
    rows, width = arithmetic.examples.signed.shape
    return arithmetic.settings.update_rule.constant and width >= 48 and rows <= min(4 * width, 2000)


def gram_slack(arithmetic: Arithmetic, longest_start: float, updates: int) -> float:
    """How far such running margins can be from the loop's, or from a tie, after so many updates."""
    examples = arithmetic.examples
    longest = float(examples.gram.diagonal().max()) ** 0.5
    reach = longest * (longest_start + updates * arithmetic.constant_step * longest)
    return drift(reach, updates, examples.width) + arithmetic.tolerance * examples.scale


def mistakes_by_gram(arithmetic: Arithmetic, picks: Ints, blocks: Iterable[Floats]) -> Ints:
    """Of a run that updates on its mistakes. `blocks` are its raw weights at steps 0 to T."""
    examples, counts, begin = arithmetic.examples, [], 0
    for weights in blocks:
        added = arithmetic.constant_step * examples.gram.take(picks[begin : begin + len(weights) - 1], axis=0)
        margins = np.vstack([examples.signed @ weights[0], added]).cumsum(axis=0)
        slack = gram_slack(arithmetic, row_lengths(weights[:1]).item(), len(weights))
        wrong = margins < 0
        steps, rows = np.divmod(np.flatnonzero(np.abs(margins) <= slack), examples.count)
        wrong[steps, rows] = examples.margins_of(weights, steps, rows) < arithmetic.limits[rows]
        counts.append(count_in_rows(wrong))
        begin += len(weights)
    return np.concatenate(counts)
