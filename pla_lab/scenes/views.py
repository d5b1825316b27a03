"""The views of a run. Each turns a `Subject` into a scene."""

from collections.abc import Callable, Sequence

from pla_core.arrays import Progress
from pla_lab.analysis.report import RunReport
from pla_lab.data.progress import watched
from pla_lab.scenes.display import DisplaySettings
from pla_lab.scenes.dual import dual_form
from pla_lab.scenes.playground import playground
from pla_lab.scenes.proof import proof
from pla_lab.scenes.scene import Scene
from pla_lab.scenes.student import check_view
from pla_lab.scenes.subject import OtherRun, Subject
from pla_lab.text.i18n import _

VIEWS: dict[str, Callable[[Subject], None]] = {
    "Playground": playground,
    "Proof": proof,
    "Dual_form": dual_form,
    "Check": check_view,
}


def scene_of(
    report: RunReport,
    view: str = "Playground",
    display: DisplaySettings | None = None,
    *,
    own_turn: bool = False,
    others: Sequence[OtherRun] = (),
    progress: Progress | None = None,
) -> Scene:
    """`own_turn` says that the visitor is to pick the next point. `others` play beside the run."""
    with watched(progress):
        subject = Subject(report, display or DisplaySettings(), own_turn, others, progress)
        VIEWS[view](subject)
    for other in others:
        if other.pin:
            _add_pin(subject.scene, other)
    return subject.scene


def _add_pin(scene: Scene, run: OtherRun) -> None:
    text = scene.names(f"{run.name}.pin", [run.pin], [0])
    about = _("The pinned run is trained on the same data, and is drawn dotted.")
    scene.spec["facts"].append(
        {"text": f"{{{text}}}", "help": about, "mark": "other", "dismiss": {"type": "unpin"}}
    )
