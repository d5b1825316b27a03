import io

import pandas as pd
from playwright.sync_api import expect

from pla_core import repeat
from tests.oracles import sample


def test_a_count_typed_just_before_a_tap_is_the_one_used(new_tab, server):
    lab = new_tab(f"{server.url}/Experiments", has_touch=True)
    expect(lab.page.locator(".pla-figure .point").first).to_be_attached()
    lab.page.get_by_label("Runs", exact=True).fill("2500")
    file = lab.download(lambda: lab.page.get_by_role("button", name="Download the runs").tap())
    assert len(pd.read_csv(io.BytesIO(file))) == 2500
    lab.page.get_by_label("Run", exact=True).fill("2400")
    lab.page.get_by_role("button", name="Open in the Playground").tap()
    updates = repeat(*sample("data1"), order="shuffled", runs=2500).updates[2399]
    expect(lab.verdict).to_contain_text(f"converges in {updates} updates")


def test_long_work_can_be_cancelled(lab_with):
    lab = lab_with("Experiments", sample="overlap", runs=1)
    lab.page.get_by_label("Runs", exact=True).fill("5000")
    lab.page.keyboard.press("Enter")
    expect(lab.page.get_by_role("progressbar")).to_be_visible()
    lab.press("Cancel")
    expect(lab.page.get_by_role("button", name="Start again")).to_be_visible()
    expect(lab.page.get_by_role("progressbar")).to_have_count(0)
