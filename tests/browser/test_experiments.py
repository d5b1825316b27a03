import io

import pandas as pd
from playwright.sync_api import expect

from pla_core import generate, repeat
from tests.browser.checks import shows_step
from tests.oracles import sample


def runs_of(lab):
    return pd.read_csv(
        io.BytesIO(lab.download(lambda: lab.page.get_by_role("button", name="Download the runs").click()))
    )


def test_a_run_of_a_repeat_replays_in_the_playground(lab):
    lab.go("Experiments")
    expected = repeat(*sample("data1"), order="shuffled")
    expect(lab.page.locator(".pla-sheet")).to_contain_text(f"Updates{expected.updates.mean():.4g}")
    assert runs_of(lab)["updates"].tolist() == expected.updates.tolist()
    lab.type("Run", 17)
    lab.press("Open in the Playground")
    expect(lab.verdict).to_contain_text(f"converges in {expected.updates[16]} updates")
    lab.press("Go to end")
    shows_step(lab, *sample("data1"), order="shuffled", seed=expected.seeds[16])


def test_a_run_of_a_sweep_on_fresh_data_replays(lab):
    lab.switch("Generate")
    lab.go("Experiments")
    lab.type("Runs", 20)
    lab.page.get_by_text("Fresh data for each run").click()
    lab.switch("Sweep")
    lab.choose("Sweep over", "Points")
    lab.choose("Setting", "30")
    lab.type("Run", 5)
    run = runs_of(lab).query("setting == '30' and run == 5").iloc[0]
    lab.press("Open in the Playground")
    expect(lab.readout("points")).to_have_text("30")
    lab.press("Go to end")
    data = generate(points=30, data_seed=int(run["seed"]))
    shows_step(lab, data.X, data.y, int(run["updates"]))


def test_long_work_can_be_cancelled_and_too_much_is_refused(lab):
    lab.go("Experiments")
    lab.type("Runs", 100_000)
    expect(lab.page.get_by_role("alert")).to_contain_text("Lower the runs to 10,000, or the budget to 1,000")
    lab.choose("Sample", "Overlapping")
    lab.page.get_by_label("Runs", exact=True).fill("10000")
    lab.page.keyboard.press("Enter")
    expect(lab.page.get_by_role("progressbar")).to_be_visible()
    lab.press("Cancel")
    expect(lab.page.get_by_role("button", name="Start again")).to_be_visible()
    expect(lab.page.get_by_role("progressbar")).to_have_count(0)
