"""The player on a page: which run and scene it gets, and what the visitor may do in it."""

from collections.abc import Callable
from typing import Any

import numpy as np
import streamlit as st

from pla_core import InputError
from pla_core.arrays import Progress
from pla_core.messages import Message
from pla_lab.dataset import Dataset
from pla_lab.figures.common import Showing, idle_scene
from pla_lab.figures.dual import dual_scene
from pla_lab.figures.playground import playground_scene
from pla_lab.figures.proof import proof_scene
from pla_lab.figures.scene import Scene
from pla_lab.i18n import language, say
from pla_lab.study import Study, as_dual
from pla_lab.ui.bridge import receive, show_bridge
from pla_lab.ui.components import mount_player
from pla_lab.ui.progress import progress_bar
from pla_lab.ui.visit import Visit
from pla_lab.verdict import Offer, Verdict, refusal


def current_study(visit: Visit, progress: Progress | None = None) -> Study:
    setup = visit.setup
    settings = as_dual(setup.settings, setup.view.kernel) if visit.page == "Dual_form" else setup.settings
    return visit.bench.study(settings, progress)


def current_scene(visit: Visit, study: Study, progress: Progress | None = None) -> Scene:
    setup, target = visit.setup, visit.bench.target()
    showing = Showing(
        target=None if target is None else tuple(target),
        curve=setup.view.curve,
        probe=setup.probe,
        own_turn=visit.bench.own_picks(study.settings) is not None and not setup.algorithm_finishes,
    )
    build = {"Proof": proof_scene, "Dual_form": dual_scene}.get(visit.page, playground_scene)
    key = build, study, showing, visit.language
    return visit.bench.remember("scene", key, lambda: build(study, showing, progress))


@st.fragment
def play(visit: Visit, explain: Callable[[Visit, Study], None] | None = None) -> None:
    """The player, and what `explain` writes beneath it. An edit reruns this alone, which halves its wait."""
    language.set(visit.language)
    receive(visit)
    if visit.frame_is_stale or visit.notices:
        st.rerun()
    show_bridge(visit)
    study = _show_player(visit)
    if study and explain:
        explain(visit, study)


def _show_player(visit: Visit) -> Study | None:
    """Without a run it shows the points alone, and says why."""
    study, dataset = None, Dataset(np.empty((0, 2)), np.empty(0), ("", ""))
    # Read before the work, so that the browser is never told of an edit that this scene lacks.
    answered, idle = visit.answered, None
    with progress_bar() as progress:
        try:
            dataset = visit.bench.dataset()
            if visit.is_cancelled:
                idle = Verdict("warn", [Message("Cancelled")], [Offer(Message("Start again"), "view", {})])
            elif len(dataset.y) == 0:
                idle = Verdict("plain", [Message("No points yet"), Message("click on the plane to add some")])
            else:
                study = current_study(visit, progress)
                scene = current_scene(visit, study, progress)
        except InputError as error:
            study, idle = None, refusal(error)
    if idle:
        scene = idle_scene(dataset, idle)
    mount_player(scene.encode(controls=_controls(visit, dataset, study, answered), cue=visit.cue))
    return study


def _controls(visit: Visit, dataset: Dataset, study: Study | None, answered: int) -> dict[str, Any]:
    setup = visit.setup
    can_pick = study is not None and visit.bench.takes_own_picks(study.settings)
    picks = setup.own_picks if can_pick else None
    return {
        "data": setup.data_key,
        "answered": answered,
        "editable": len(dataset.features) == 2 and any(dataset.features),
        "canUndo": bool(setup.history.past),
        "canRedo": bool(setup.history.future),
        "canPick": can_pick,
        "picking": None if picks is None else {"count": len(picks), "finished": setup.algorithm_finishes},
        "answer": {"id": visit.answer[0], "text": say(visit.answer[1])} if visit.answer else None,
        "tip": say(visit.tip[1]) if visit.tip and visit.tip[0] == setup.fingerprint else None,
    }
