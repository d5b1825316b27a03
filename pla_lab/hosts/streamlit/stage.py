"""The player on a page: which run and scene it gets, and what the visitor may do in it."""

from collections.abc import Callable
from typing import Any

import streamlit as st

from pla_core import InputError
from pla_core.arrays import Progress
from pla_core.messages import Message
from pla_lab.analysis.report import RunReport, as_dual
from pla_lab.analysis.verdict import Offer, Verdict, refusal
from pla_lab.data.dataset import Dataset
from pla_lab.hosts.streamlit.bridge import receive, show_bridge
from pla_lab.hosts.streamlit.components import mount_player
from pla_lab.hosts.streamlit.progress import progress_bar
from pla_lab.hosts.streamlit.visit import Visit
from pla_lab.scenes.common import Showing, idle_scene
from pla_lab.scenes.dual import dual_scene
from pla_lab.scenes.playground import playground_scene
from pla_lab.scenes.proof import proof_scene
from pla_lab.scenes.scene import Scene
from pla_lab.text.i18n import language, say


def current_report(visit: Visit, progress: Progress | None = None) -> RunReport:
    setup = visit.setup
    settings = as_dual(setup.settings, setup.view.kernel) if visit.page == "Dual_form" else setup.settings
    return visit.session.report(settings, progress)


def current_scene(visit: Visit, report: RunReport, progress: Progress | None = None) -> Scene:
    setup, target = visit.setup, visit.session.target()
    showing = Showing(
        target=None if target is None else tuple(target),
        curve=setup.view.curve,
        probe=setup.probe,
        own_turn=visit.session.own_picks(report.settings) is not None and not setup.algorithm_finishes,
    )
    build = {"Proof": proof_scene, "Dual_form": dual_scene}.get(visit.page, playground_scene)
    key = build, report, showing, visit.language
    return visit.session.remember("scene", key, lambda: build(report, showing, progress))


@st.fragment
def play(visit: Visit, explain: Callable[[Visit, RunReport], None] | None = None) -> None:
    """The player, and what `explain` writes beneath it. An edit reruns this alone, which halves its wait."""
    language.set(visit.language)
    receive(visit)
    if visit.frame_is_stale or visit.notices:
        st.rerun()
    show_bridge(visit)
    report = _show_player(visit)
    if report and explain:
        explain(visit, report)


def _show_player(visit: Visit) -> RunReport | None:
    """Without a run it shows the points alone, and says why."""
    report, dataset = None, Dataset.empty(("", ""))
    # Read before the work, so that the browser is never told of an edit that this scene lacks.
    answered, idle = visit.answered, None
    with progress_bar() as progress:
        try:
            dataset = visit.session.dataset()
            if visit.is_cancelled:
                idle = Verdict("warn", [Message("Cancelled")], [Offer(Message("Start again"), "view", {})])
            elif len(dataset.y) == 0:
                idle = Verdict("plain", [Message("No points yet"), Message("click on the plane to add some")])
            else:
                report = current_report(visit, progress)
                scene = current_scene(visit, report, progress)
        except InputError as error:
            report, idle = None, refusal(error)
    if idle:
        scene = idle_scene(dataset, idle)
    mount_player(scene.encode(controls=_controls(visit, dataset, report, answered), cue=visit.cue))
    return report


def _controls(visit: Visit, dataset: Dataset, report: RunReport | None, answered: int) -> dict[str, Any]:
    setup = visit.setup
    can_pick = report is not None and visit.session.takes_own_picks(report.settings)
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
