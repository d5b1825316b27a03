"""One run under each convention that needs no seed."""

from dataclasses import dataclass, replace
from itertools import product

import numpy as np

from pla_core import InputError, Settings
from pla_core.arrays import Progress, share_of
from pla_core.declare import declared
from pla_lab.analysis.limits import Limits
from pla_lab.analysis.report import RunReport
from pla_lab.data.preparation import PreparedData


@dataclass(frozen=True)
class Convention:
    order: str
    zero: str
    arithmetic: str
    updates: int
    stop: str
    w: list[float]  # in the data's own units, as is b
    b: float


def conventions(
    prepared: PreparedData, settings: Settings, limits: Limits, progress: Progress | None = None
) -> list[Convention]:
    """Each fixed order and zero rule on paper. Then in floats: the given rule, and any other that parts from paper."""
    if settings.multiclass or not settings.answers_with_weights:
        raise InputError("This table lists weights, which a kernel, a vote and many classes do not have.")
    prepared = replace(prepared, preparation=replace(prepared.preparation, folds=None))
    own_order = "given" if settings.row_order else "cyclic"
    variants = list(product(("exact", "float"), (own_order, "first"), declared(Settings)["zero"].choices))
    rows: dict[tuple[str, ...], Convention] = {}
    for place, (arithmetic, order, zero) in enumerate(variants):
        chosen = Settings.applicable(
            settings.changes() | {"arithmetic": arithmetic, "order": order, "zero": zero}
        )
        if chosen.epochs != settings.epochs:  # this order makes no passes
            continue
        report = RunReport(prepared, chosen, limits, progress=share_of(progress, place, len(variants)))
        b, *w = report.lines(report.linear_run.result).tolist()
        row = Convention(order, zero, chosen.arithmetic, report.run.updates, report.run.stop, w, b)
        paper = rows.get(("exact", order, zero))
        agrees = paper and (paper.updates, paper.stop) == (row.updates, row.stop) and _close(paper, row)
        if not agrees or (order, zero) == (own_order, settings.zero):
            rows[chosen.arithmetic, order, zero] = row
    return list(rows.values())


def _close(one: Convention, other: Convention) -> bool:
    first, second = np.array([one.b, *one.w]), np.array([other.b, *other.w])
    return bool(np.abs(first - second).max() <= 1e-9 * np.abs(first).max())
