"""The limit on time, on a clock that the tests move themselves."""

from contextlib import suppress
from dataclasses import replace
from itertools import count
from types import SimpleNamespace

import pytest

from pla_core import GeneratorSettings, InputError, Settings
from pla_core.messages import Message
from pla_lab.analysis import clock
from pla_lab.analysis.clock import Clock, TooSlowError
from pla_lab.analysis.experiments.compare import Pairing, compare
from pla_lab.analysis.experiments.repetition import Repetition, curves_of, run_each
from pla_lab.analysis.experiments.settings import ExperimentSettings
from pla_lab.analysis.experiments.sweep import sweep
from pla_lab.analysis.limits import PAGE
from pla_lab.analysis.report import RunReport
from pla_lab.data.preparation import PreparationSettings
from tests.session.acts import session_with


@pytest.fixture
def timed(monkeypatch):
    """Works through parts of 1,000 runs that take so many seconds each. Returns the time, and any share advised."""
    time = SimpleNamespace(now=0.0)
    monkeypatch.setattr(clock, "now", lambda: time.now)

    def work(*parts):
        time.now, advised = 0.0, []
        timer = Clock(60, 1000 * len(parts), lambda share: advised.append(share) or Message(""), None)
        with suppress(TooSlowError):
            for seconds in parts:
                progress = timer.part(1000)
                progress(0)
                for run in range(1000):
                    time.now += seconds / 1000
                    progress((run + 1) / 1000)
        return time.now, advised[0] if advised else None

    return work


@pytest.mark.parametrize("parts", [(59,), (1, 2, 5, 10, 30), (2.9,) * 20])
def test_work_that_fits_is_never_refused(timed, parts):
    assert timed(*parts) == (pytest.approx(sum(parts)), None)


@pytest.mark.parametrize(
    ("parts", "within"), [((120,), 3), ((1e4,), 11), ((70,), 10), ((10,) * 20, 2), ((0.1, 1, 100, 1000), 3)]
)
def test_work_that_does_not_is_refused_early(timed, parts, within):
    spent, share = timed(*parts)
    assert spent < within
    assert 0 < share < 0.7


def test_what_a_refusal_advises_is_accepted(timed):
    _, share = timed(500)
    assert timed(500 * share) == (pytest.approx(42), None)


@pytest.mark.parametrize(
    ("quantity", "values"), [("points", (1, 2, 5, 10, 20)), ("margin", (0.5, 0.25, 0.1, 0.05, 0.025))]
)
def test_a_sweep_is_judged_by_its_dearest_value_early(monkeypatch, quantity, values):
    time, run = SimpleNamespace(now=0.0), Repetition.run
    monkeypatch.setattr(clock, "now", lambda: time.now)

    def slowly(repetition, runs, progress):
        value = repetition.values[quantity]
        for done in range(runs + 1):
            progress(done / runs)
            time.now += (value if quantity == "points" else 0.5 / value) / 1000
        return run(repetition, 1)

    monkeypatch.setattr(Repetition, "run", slowly)
    assert len(sweep(NOISY, quantity, values, 1400, PAGE).outcomes) == 5  # 53 seconds
    time.now = 0.0
    with pytest.raises(TooSlowError):
        sweep(NOISY, quantity, values, 3000, PAGE)
    assert time.now < 6  # of 114


def test_one_run_that_would_count_for_too_long_is_refused_early(monkeypatch):
    monkeypatch.setattr(clock, "now", count(step=0.5).__next__)
    shares = []
    with pytest.raises(TooSlowError, match="Lower the budget"):
        run_each([NOISY.changed(algorithm="voted", points=20_000)], 1, PAGE, shares.append)
    assert sum(share > 0.2 for share in shares) < 8  # of the reports while it counts votes


NOISY = Repetition(
    Settings(order="shuffled", max_updates=3000),
    PreparationSettings(),
    generator=GeneratorSettings(noise=0.2),
)
REQUESTS = {
    "one run": lambda limits: RunReport(NOISY.prepared(), NOISY.settings, limits),
    "folds": lambda limits: NOISY.changed(folds=5).fold_errors(limits),
    "repeats": lambda limits: run_each([NOISY], 100, limits),
    "fresh": lambda limits: run_each([replace(NOISY, fresh=True)], 100, limits),
    "votes": lambda limits: run_each([NOISY.changed(algorithm="voted")], 100, limits),
    "curves": lambda limits: curves_of(NOISY, 100, limits),
    "sweep": lambda limits: sweep(NOISY, "rate", None, 100, limits),
    "compare": lambda limits: compare(Pairing.of(NOISY, ExperimentSettings()), 100, limits),
}


@pytest.mark.parametrize("request_", REQUESTS)
def test_every_kind_of_request_is_timed(monkeypatch, request_):
    monkeypatch.setattr(clock, "now", count(step=15).__next__)
    with pytest.raises(TooSlowError, match="Lower the"):
        REQUESTS[request_](PAGE)


def test_curves_and_folds_are_refused_by_the_memory_that_they_would_take():
    small = replace(PAGE, curve_updates=200, fold_cells=199)
    assert len(curves_of(NOISY.changed(noise=0), 2, small).train_error) <= 201
    with pytest.raises(InputError, match="for curves is 200 updates"):
        curves_of(NOISY, 2, small)
    with pytest.raises(InputError, match="With folds"):
        NOISY.changed(folds=2).fold_errors(small)


@pytest.mark.slow
def test_the_digits_are_told_apart_at_the_default_budget():
    assert session_with(sample="digits", multiclass=True).report().run.stop == "converged"
