"""The Check page's part of a session: the finding for what was typed, and the run that it points to."""

from typing import Any

import numpy as np

from pla_lab.analysis.checking.claim import read_claim
from pla_lab.analysis.checking.finding import Finding, find
from pla_lab.analysis.checking.settings import CheckSettings
from pla_lab.data.dataset import Dataset
from pla_lab.data.edits import Edits
from pla_lab.data.progress import watcher
from pla_lab.session.results import Results


def finding_of(results: Results) -> Finding | None:
    """None until something has been typed."""
    typed = results.setup.get(CheckSettings)
    if not typed.printed.strip() and typed.updates is None:
        return None
    report = results.report()

    def search() -> Finding:
        claim = read_claim(len(report.features), either=typed.printed, updates=typed.updates)
        return find(report, claim, progress=watcher.get(), thorough=typed.thorough)

    return results.remember("finding", (report, typed), search)


def as_replay(options: dict[str, Any], dataset: Dataset, edits: Edits) -> tuple[dict[str, Any], Edits]:
    """An explanation's options as settings, and as edits of the data where they say how it was read."""
    settings = dict(options)
    if settings.pop("positive", None) is not None:
        others = np.where(dataset.y > 0, dataset.negative, dataset.positive).tolist()
        edits = edits.changing(
            {row: {dataset.label: name} for row, name in zip(dataset.ids.tolist(), others, strict=True)}
        )
    if settings.pop("header", None):
        edits = edits.changing({int(dataset.ids[0]): None})
    return settings, edits
