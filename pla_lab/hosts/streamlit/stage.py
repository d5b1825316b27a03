"""The player on a page."""

import time

from pla_lab.hosts.streamlit.bridge import QUICK_SECONDS, parcel
from pla_lab.hosts.streamlit.internals.components import mount_player
from pla_lab.hosts.streamlit.visit import Visit


def play(visit: Visit) -> None:
    stamp, began = visit.stamp(), time.thread_time()
    scene = visit.session.scene()
    visit.last_scene_was_slow = time.thread_time() - began > QUICK_SECONDS
    # The same scene keeps its stamp. Streamlit then sees a message that the browser has, and sends only its hash.
    if visit.drawn_scene is None or visit.drawn_scene[0] != hash(scene):
        visit.drawn_scene = hash(scene), stamp
    mount_player(parcel(visit.drawn_scene[1], scene))
