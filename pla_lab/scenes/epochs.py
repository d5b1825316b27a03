"""Passes over the rows: their marks on the scrubber, and the updates in each."""

import numpy as np

from pla_lab.scenes.contract import ChartPanel
from pla_lab.scenes.curves import Curve, chart
from pla_lab.scenes.subject import Subject
from pla_lab.text.i18n import _, template

MOST_MARKS = 50
MOST_BARS = 60


def add_epochs(subject: Subject) -> ChartPanel | None:
    """Returns the chart, if the order makes passes."""
    scene, epochs, counts = subject.scene, subject.run.epochs, subject.run.updates_per_epoch
    if epochs is None or counts is None or subject.run.updates == 0 or subject.own_turn:
        return None
    scene.series("epoch", np.append(1, epochs), "whole")
    scene.series("epochUpdates", np.append(0, counts), "whole", via="epoch")
    ends, every = counts.cumsum(), 10 ** int(np.ceil(np.log10(max(1, epochs[-1] / MOST_MARKS))))
    about = (
        _("A mark ends each epoch.") if every == 1 else _("A mark ends every {count:,} epochs.", count=every)
    )
    scene.spec["passes"] = {"steps": np.unique(ends[every - 1 :: every]).tolist(), "help": about}

    curve = Curve(np.append(np.nan, counts), template("{epochUpdates} in epoch {epoch}"))
    drawn = chart(
        _("Updates in each epoch"), _("An epoch is one pass over the rows."), [curve], foretells=True
    )
    drawn["x"] = {"range": [0.5, len(counts) + 0.5], "nticks": 6, "dtick": 1 if len(counts) < 13 else None}
    drawn["along"] = {"series": "epoch", "steps": scene.column(ends)}
    if counts.max() < 4:
        drawn["y"]["dtick"] = 1
    if len(counts) <= MOST_BARS:
        drawn["traces"] = [
            {"type": "bar", "x0": 1, "y": counts.tolist(), "marker": {"color": "var(--accent-soft)"}}
        ]
    return drawn
