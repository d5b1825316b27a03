"""A rule or an answer that is added to its table, and nowhere else, works everywhere."""

import io

import numpy as np
import pandas as pd
import pytest

from pla_core import repeat, train
from pla_core.answers import ANSWERS, Answer, Captions
from pla_core.derived import Chosen
from pla_core.messages import Message
from pla_core.rules import RULES, Rule
from pla_lab.exports.iterations import iteration_csv
from pla_lab.exports.offline_page import offline_page
from pla_lab.hosts.compact.fields import field_of
from pla_lab.session.setup import Setup
from tests.oracles import sample
from tests.session.acts import session_with, shown


class Lagging(Chosen):
    def choose(self):
        return np.maximum(np.arange(len(self.current.mistakes)) - 1, 0)


@pytest.fixture(autouse=True)
def toys(monkeypatch):
    rule = Rule(
        Message("Unit"),
        help=Message("Moves by exactly η."),
        step=lambda visit: visit.rate / visit.length2**0.5,
        heading=Message("1/length"),
        sentence=Message("Row {row} moves w by a unit step, {change}."),
    )
    captions = Captions(
        legend=Message("lagging"),
        about=Message("The weights before this update."),
        weights=Message("Before: w = {w}   b = {b}"),
        title=Message("One behind"),
        heading=Message("mistakes before"),
        outcome=Message("{count} wrong at update {step}"),
    )
    answer = Answer(Message("Lagging"), help=Message("Is one behind."), predictor=Lagging, captions=captions)
    monkeypatch.setitem(RULES, "unit", rule)
    monkeypatch.setitem(ANSWERS, "lagging", answer)


def test_they_train():
    X, y = sample("data1")
    run, same = train(X, y, rule="unit", algorithm="lagging"), train(X, y, unit_rows=True)
    assert (run.stop, run.picks.tolist()) == ("converged", same.picks.tolist())
    np.testing.assert_allclose(run.result, same.weights[-2])
    many = repeat(X, y, rule="unit", order="shuffled", runs=30)
    assert (many.weights[3] == train(X, y, rule="unit", order="shuffled", seed=3).result).all()


def test_they_play_and_export():
    session = session_with(rule="unit", algorithm="lagging")
    report, scene = session.report(), str(shown(session))
    run = report.run
    for words in ("moves w by a unit step", "Before: w = ", "lagging", f"wrong at update {run.updates - 1}"):
        assert words in scene
    assert report.bound is None

    table = pd.read_csv(io.BytesIO(iteration_csv(report)))
    assert table["mistakes before"][1:].tolist() == run.mistakes[:-1].tolist()
    np.testing.assert_allclose(table["1/length"][1:], 1 / np.linalg.norm(run.points(run.picks), axis=1))
    assert len(offline_page(session.scene_of(report))) > len(session.scene())


def test_their_settings_describe_them():
    assert field_of(Setup(), "rule")["help"].endswith("\nUnit: Moves by exactly η.")
    assert field_of(Setup(), "algorithm")["help"].endswith("\nLagging: Is one behind.")


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ("--rule mira --rate 2", "--rule perceptron, adaline or unit"),
        ("--algorithm voted --multiclass", "--algorithm pla, pocket, averaged or lagging"),
    ],
)
def test_a_refusal_lists_them_among_what_would_do(command, options, words):
    assert words in command("fit", "--sample", "data1", *options.split())[2]
