"""What Save and share offers, and the files that it gives."""

from collections.abc import Callable

from pla_core import InputError
from pla_lab.analysis.report import RunReport
from pla_lab.exports.files import Download, downloads, visit_downloads
from pla_lab.exports.python_code import as_python
from pla_lab.hosts.compact.contract import Link, Named, Sharing
from pla_lab.hosts.links import LACKS_TABLE, RESTORES_ALL, THIS_MACHINE_ONLY, is_loopback
from pla_lab.session.saving import link_query
from pla_lab.session.session import Session
from pla_lab.session.setup import Setup
from pla_lab.text.i18n import _, say

Address = Callable[[str, str], str]  # from a page's name and a link's query


def describe_sharing(session: Session, step: int, with_table: bool, address: Address | None) -> Sharing:
    report = session.report_or_none()
    code, points = _python(session, report)
    return {
        "link": _link(session.setup, step, with_table, address) if address else None,
        "files": _named(downloads(session, report, step)),
        "visits": _named(visit_downloads(report)) if report else [],
        "python": code,
        "points": next(iter(_named(points)), None),
    }


def exported(session: Session, name: str, step: int) -> tuple[str, bytes]:
    """The file's name and content."""
    report = session.report_or_none()
    offered = downloads(session, report, step)
    if report and name not in offered:
        offered = visit_downloads(report) | _python(session, report)[1]
    if name not in offered:
        raise InputError("There is no run to export.")
    content = offered[name].make()
    return offered[name].file, content.encode() if isinstance(content, str) else content


def _python(session: Session, report: RunReport | None) -> tuple[str, dict[str, Download]]:
    code, points = as_python(report, session.setup) if report else ("", None)
    if not points:
        return code, {}
    return code, {"points": Download(_("The points that it reads"), "points.csv", points)}


def _named(offered: dict[str, Download]) -> list[Named]:
    return [{"name": name, "label": each.label, "help": each.help} for name, each in offered.items()]


def _link(setup: Setup, step: int, with_table: bool, address: Address) -> Link:
    table = with_table if setup.source == "upload" else None
    try:
        query = link_query(setup, step, with_table=with_table)
    except InputError as error:
        return {"address": "", "remark": say(error.message), "withTable": table}
    remark = say(LACKS_TABLE if table is False else RESTORES_ALL)
    link = address(setup.page, query)
    remark += f" {say(THIS_MACHINE_ONLY)}" if is_loopback(link) else ""
    return {"address": link, "remark": remark, "withTable": table}
