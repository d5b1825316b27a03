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
    lab.page.get_by_label("Run", exact=True).fill("17")
    lab.press("Open in the Playground")
    expect(lab.verdict).to_contain_text(f"converges in {expected.updates[16]} updates")
    lab.press("Go to end")
    shows_step(lab, *sample("data1"), order="shuffled", seed=expected.seeds[16])
    lab.press("Back to my settings")
    expect(lab.verdict).to_contain_text("converges in 70 updates")


def test_a_count_typed_just_before_a_tap_is_the_one_used(new_tab, server):
    lab = new_tab(f"{server.url}/Experiments", has_touch=True)
    for runs in (37, 2500):
        lab.page.get_by_label("Runs", exact=True).fill(str(runs))
        file = lab.download(lambda: lab.page.get_by_role("button", name="Download the runs").tap())
        assert len(pd.read_csv(io.BytesIO(file))) == runs
    lab.page.get_by_label("Run", exact=True).fill("2400")
    lab.page.get_by_role("button", name="Open in the Playground").tap()
    updates = repeat(*sample("data1"), order="shuffled", runs=2500).updates[2399]
    expect(lab.verdict).to_contain_text(f"converges in {updates} updates")


def test_a_sweep_reads_thousands_and_says_when_edits_are_not_in_it(lab_with):
    lab = lab_with(source="generate", runs=3)
    lab.click_at(0.5, 0.5)
    expect(lab.readout("points")).to_have_text("101")
    lab.go("Experiments")
    lab.switch("Sweep")
    lab.choose("Sweep over", "Points")
    lab.type("Values", "100, 1,000, 2,000")
    expect(lab.page.locator(".pla-sheet td:first-child")).to_have_text(["100", "1000", "2000"])
    expect(lab.page.get_by_test_id("stMain")).to_contain_text("your edits by hand are not in it")


def test_an_order_is_never_compared_with_itself(lab_with):
    lab = lab_with("Experiments", algorithm="pocket", experiment="compare", contrast="order", runs=5)
    sides = lab.page.locator(".pla-sheet td:first-child")
    expect(sides).to_have_count(2)
    assert len(set(sides.all_inner_texts())) == 2


def test_a_run_of_a_sweep_on_fresh_data_replays(lab_with):
    lab = lab_with("Experiments", source="generate", runs=20)
    lab.page.get_by_text("Fresh data for each run").click()
    lab.switch("Sweep")
    lab.choose("Sweep over", "Points")
    lab.choose("Setting", "30")
    lab.type("Run", 5)
    run = runs_of(lab).query("setting == 30 and run == 5").iloc[0]
    lab.press("Open in the Playground")
    expect(lab.readout("points")).to_have_text("30")
    lab.press("Go to end")
    data = generate(points=30, data_seed=int(run["seed"]))
    shows_step(lab, data.X, data.y, int(run["updates"]))


def test_long_work_can_be_cancelled_and_too_much_is_refused(lab_with):
    lab = lab_with("Experiments", sample="overlap", runs=1)
    lab.type("Runs", 100_000)
    expect(lab.page.get_by_role("alert")).to_contain_text("the limit of 60 seconds. Lower the runs to")
    lab.page.get_by_label("Runs", exact=True).fill("5000")
    lab.page.keyboard.press("Enter")
    expect(lab.page.get_by_role("progressbar")).to_be_visible()
    lab.press("Cancel")
    expect(lab.page.get_by_role("button", name="Start again")).to_be_visible()
    expect(lab.page.get_by_role("progressbar")).to_have_count(0)
