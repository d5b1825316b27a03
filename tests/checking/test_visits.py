"""The table of every visit, against a plain loop."""

import csv
import io
from itertools import cycle

import numpy as np
import pytest

from pla_core import InputError
from pla_lab.analysis.visits import MOST_VISITS, list_visits
from pla_lab.commands.main import main
from pla_lab.exports.visits import visits_csv, visits_latex, visits_markdown
from tests.oracles import LI_HANG
from tests.session.acts import do, pick, session_with, shown, uploaded


def test_li_hang_visit_by_visit():
    (X, y), w, expected, clean = LI_HANG, np.zeros(3), [], 0
    for row in cycle(range(3)):
        if row == 0 and clean >= 3:
            break
        score = w @ [1, *X[row]]
        clean = clean + 1 if y[row] * score > 0 else 0
        w = w + (not clean) * y[row] * np.array([1, *X[row]])
        expected.append([row + 1, score, np.sign(score), *w, bool(clean)])
    table = csv.DictReader(
        io.StringIO(visits_csv(session_with(sample="li_hang").report()).decode("utf-8-sig"))
    )
    names = ["row", "score", "prediction", "b", "w[x1]", "w[x2]"]
    assert [
        [*(float(row[name]) for name in names), row["update"] == "no update"] for row in table
    ] == expected


@pytest.mark.parametrize(
    "settings",
    [
        *({"order": order} for order in ("first", "shuffled", "reshuffled", "random", "sampled")),
        {"keep_correcting": True},
        {"epochs": 2, "zero": "negative"},
        {"max_updates": 3},
        {"sample": "iris", "multiclass": True, "epochs": 2},
    ],
)
def test_a_visit_updates_exactly_when_its_prediction_is_wrong(settings):
    report = session_with(**{"sample": "and"} | settings).report()
    visits = list_visits(report)
    assert visits.updates.tolist() == [a != b for a, b in zip(visits.labels, visits.predictions, strict=True)]
    assert visits.rows[visits.updates].tolist() == report.run.picks.tolist()
    assert len(visits.rows) == report.run.visit_count or "keep_correcting" in settings


def test_own_picks_come_first_and_the_order_goes_on_from_them():
    session = session_with(sample="li_hang")
    do(session, "take-over")
    pick(session, 2)
    assert list_visits(session.report()).rows.tolist() == [1]
    do(session, "finish")
    assert list_visits(session.report()).rows[:4].tolist() == [1, 2, 0, 1]


def test_names_stay_text():
    report = uploaded(b'=cmd|x,"50% \\input{a}_&",y\n1,2,1\n3,1,-1\n').report()
    assert "'=cmd|x" in visits_csv(report).decode()
    assert r"| \=cmd\|x | 50\% \\input\{a\}\_\& |" in visits_markdown(report).decode()
    assert r"& =cmd$|$x & 50\% \textbackslash{}input\{a\}\_\& &" in visits_latex(report).decode()


def test_past_the_limit_the_player_shows_the_first_visits_and_an_export_is_refused():
    session = session_with(sample="overlap", table="visits", max_updates=4000)
    panels = next(tab["panels"] for tab in shown(session)["tabs"] if tab["name"] == "table")
    assert (len(panels[1]["cells"][0]), panels[2]["text"]) == (
        MOST_VISITS,
        "These are the first 10,000 visits.",
    )
    with pytest.raises(InputError, match="10,000 visits"):
        visits_markdown(session.report())


def test_the_command_saves_the_table(tmp_path):
    assert main(["fit", "--sample", "li_hang", "--visits", str(tmp_path / "visits.md")]) == 0
    assert (
        "| 2 | 1 | 2 | 4 | 3 | 1 | 22 | 1 | no update | 3 | 3 | 1 |" in (tmp_path / "visits.md").read_text()
    )
    assert main(["fit", "--sample", "li_hang", "--visits", str(tmp_path / "visits.pdf")]) == 2
