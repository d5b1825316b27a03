import io

import pandas as pd

from pla_core import generate, repeat
from tests.oracles import sample
from tests.pages.screen import shows_run, verdict


def runs_of(visitor):
    return pd.read_csv(io.BytesIO(visitor.download("Download the runs")))


def test_a_run_of_a_repeat_replays_in_the_playground(visitor):
    expected = repeat(*sample("data1"), order="shuffled")
    assert visitor.go("Experiments").rows[0][:2] == ["Updates", f"{expected.updates.mean():.4g}"]
    assert "Runs: 1,000 · did not converge: 0" in visitor.text
    assert runs_of(visitor)["updates"].tolist() == expected.updates.tolist()
    visitor.enter("Run", 17).press("Open in the Playground")
    shows_run(visitor, *sample("data1"), order="shuffled", seed=expected.seeds[16])
    assert "converges in 70 updates" in verdict(visitor.press("Back to my settings"))


def test_a_sweep_reads_thousands_and_says_when_edits_are_not_in_it(visitor_with):
    visitor = visitor_with(source="generate", runs=3).add(0.5, 0.5, 1).go("Experiments")
    visitor.choose("Experiment", "Sweep").choose("Sweep over", "Points").enter("Values", "100, 1,000, 2,000")
    assert [row[0] for row in visitor.rows] == ["100", "1000", "2000"]
    assert "your edits by hand are not in it" in visitor.text


def test_an_order_is_never_compared_with_itself(visitor_with):
    visitor = visitor_with("Experiments", algorithm="pocket", experiment="compare", contrast="order", runs=5)
    one, other = (row[0] for row in visitor.rows)
    assert one != other


def test_a_run_of_a_sweep_on_fresh_data_replays(visitor_with):
    visitor = visitor_with("Experiments", source="generate", runs=20).enter("Fresh data for each run", True)
    visitor.choose("Experiment", "Sweep").choose("Sweep over", "Points")
    visitor.choose("Setting", "30").enter("Run", 5)
    run = runs_of(visitor).query("setting == 30 and run == 5").iloc[0]
    data = generate(points=30, data_seed=int(run["seed"]))
    shows_run(visitor.press("Open in the Playground"), data.X, data.y)
    assert visitor.scene["steps"] == run["updates"]


def test_too_much_work_is_refused(visitor_with):
    visitor = visitor_with("Experiments", sample="overlap", runs=100_000)
    assert "the limit of 60 seconds. Lower the runs to" in visitor.alerts
