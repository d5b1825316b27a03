"""The files that a visitor can take away from a run, whichever host offers them."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from pla_core.messages import Message
from pla_lab.analysis.report import RunReport
from pla_lab.exports.iterations import iteration_csv
from pla_lab.exports.offline_page import offline_page
from pla_lab.exports.visits import VISIT_FORMATS
from pla_lab.scenes.display import DisplaySettings
from pla_lab.session.saving import save
from pla_lab.session.session import Session
from pla_lab.text.i18n import _


@dataclass(frozen=True)
class Download:
    label: str
    file: str
    make: Callable[[], str | bytes]
    help: str = ""


VISITS = Message("Table of every visit")


def downloads(session: Session, report: RunReport | None, step: int) -> dict[str, Download]:
    """With no run there is still the set-up."""
    about = _("Everything, uploaded data included, to open here later.")
    found = {"set-up": Download(_("Set-up"), "perceptron-lab.json", lambda: save(session.setup, step), about)}
    if report:
        found["offline"] = Download(
            _("Offline page"),
            "perceptron.html",
            lambda: offline_page(session.scene_of(report), step),
            _("One HTML file that plays this run with no network. It holds the points that are drawn."),
        )
        display = session.setup.get(DisplaySettings)
        found["iterations"] = Download(
            _("Iteration table"), "updates.csv", partial(iteration_csv, report, display)
        )
    return found


def visit_downloads(report: RunReport) -> dict[str, Download]:
    return {
        f"visits-{ending}": Download(name, f"visits.{ending}", partial(make, report))
        for ending, (name, make) in VISIT_FORMATS.items()
    }
