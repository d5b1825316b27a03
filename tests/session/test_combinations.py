"""Any settings on any data: every way of seeing one set-up gives the same run."""

import csv
import json
import random
from contextlib import suppress
from urllib.parse import parse_qsl

import pytest

from pla_core import InputError
from pla_lab.analysis.experiments.repetition import run_each
from pla_lab.analysis.limits import PAGE
from pla_lab.analysis.report import RunReport
from pla_lab.commands.main import main
from pla_lab.exports.iterations import iteration_csv
from pla_lab.exports.python_code import as_python
from pla_lab.session.saving import link_query, open_link, open_saved, save
from pla_lab.session.session import Session
from tests.session.acts import reloaded, shown
from tests.session.anything import any_session

pytestmark = pytest.mark.slow


def figures(session):
    report = session.outcome()
    if not isinstance(report, RunReport):
        return list(map(str, report.parts))
    line = None if report.line is None else report.line.tolist()
    return report.run.picks.tolist(), report.run.stop, line, report.test_error, report.cv_error


@pytest.mark.parametrize("seed", range(50))
def test_pages_links_files_exports_and_the_command_agree(seed, tmp_path, capsys):
    rng = random.Random(seed)
    session = any_session(rng)
    for session.setup.page in rng.sample(["Playground", "Proof", "Dual_form"], 3):
        json.dumps(shown(session), allow_nan=False)
    setup, report = session.setup, session.outcome()

    link = dict(parse_qsl(link_query(setup, 0, with_table=True)))
    copies = (
        reloaded(session),
        Session(open_saved(save(setup)).setup),
        Session(open_link(link, setup.page).setup),
    )
    assert [figures(each) for each in copies] == [figures(session)] * 3

    (saved := tmp_path / "saved.json").write_bytes(save(setup))
    assert (main(["fit", "--open", str(saved), "--json"]) == 0) == isinstance(report, RunReport)
    if not isinstance(report, RunReport):
        return
    printed, run = json.loads(capsys.readouterr().out), report.run
    assert (printed["updates"], printed["mistakes"]) == (run.updates, run.answer.mistakes[-1])

    table = csv.DictReader(iteration_csv(report).decode("utf-8-sig").splitlines())
    assert [int(row["mistakes"]) for row in table] == run.mistakes.tolist()
    exec(as_python(report, setup)[0], copied := {})
    assert copied["run"].picks.tolist() == run.picks.tolist()


@pytest.mark.parametrize("seed", range(50, 70))
def test_a_run_of_an_experiment_opens_as_it_was_counted(seed):
    session = any_session(random.Random(seed))
    session.setup.page, repeats = "Experiments", None
    with suppress(InputError):  # such as more folds than rows
        repetition = session.repetition()
        repeats = run_each([repetition], 25, PAGE)[0].repeats
    if repeats is None:
        assert not isinstance(session.outcome(), RunReport)
        return
    session.replay(25, repetition.of_seed(int(repeats.seeds[-1])))
    session.setup.page = "Playground"
    run = session.report().run
    assert (run.updates, run.result_mistakes / run.rows) == (repeats.updates[-1], repeats.train_error[-1])
