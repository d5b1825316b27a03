"""What a session makes of each link. This one file runs both in CPython and in the site's Python."""

import base64
import json
from pathlib import Path
from urllib.parse import parse_qsl

from pla_lab.analysis.report import RunReport
from pla_lab.session.saving import open_link
from pla_lab.session.session import Session


def outcome(page, query):
    session = Session(open_link(dict(parse_qsl(query)), page).setup)
    report = session.outcome()
    return {
        "picks": report.run.picks.tolist() if isinstance(report, RunReport) else None,
        "scene": base64.b64encode(session.scene()).decode(),
    }


def write_outcomes(folder):
    links = json.loads(Path(folder, "links.json").read_text())
    Path(folder, "outcomes.json").write_text(json.dumps([outcome(*link) for link in links]))
