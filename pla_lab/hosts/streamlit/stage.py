"""The player on a page."""

import time
from collections.abc import Callable

from pla_lab.analysis.report import RunReport
from pla_lab.hosts.streamlit.bridge import QUICK_SECONDS, parcel
from pla_lab.hosts.streamlit.internals.components import mount_player
from pla_lab.hosts.streamlit.progress import progress_bar
from pla_lab.hosts.streamlit.visit import Visit


def play(visit: Visit, explain: Callable[[Visit, RunReport], None] | None = None) -> None:
    """The player, and what `explain` writes beneath it."""
    stamp, began = visit.stamp(), time.thread_time()
    if explain:
        visit.drawn_frame = None  # any edit changes its numbers
    with progress_bar() as progress:
        scene = visit.session.scene(progress)
    visit.last_scene_was_slow = time.thread_time() - began > QUICK_SECONDS
    mount_player(parcel(stamp, scene))
    if explain and isinstance(report := visit.session.outcome(), RunReport):
        explain(visit, report)
