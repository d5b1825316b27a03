"""Check my answer, and working by hand."""

from playwright.sync_api import expect

from pla_lab.session.saving import link_query
from tests.session.acts import do, session_with

TRACE = "update 1: w = [3 3] b = 1\nupdate 2: w = [2 2] b = 0\nupdate 3: w = [5 5] b = 1"


def test_a_pasted_trace_shows_its_first_wrong_step_without_scrolling(lab_with):
    lab = lab_with("Check", sample="li_hang")
    lab.page.get_by_role("textbox", name="Your weights, or your trace").fill(TRACE)
    lab.press("Check")
    expect(lab.page.locator(".pla-finding")).to_contain_text("Update 3 is your first wrong step")
    expect(lab.readout("update")).to_have_text("3")
    expect(lab.facts).to_contain_text("Yours: w = (5, 5)")
    expect(lab.sentence).to_be_in_viewport(ratio=1)


def test_a_link_sets_an_exercise_and_the_table_lists_every_visit(new_tab, server):
    session = session_with(sample="li_hang", by_hand=True)
    do(session, "take-over")
    lab = new_tab(f"{server.url}?{link_query(session.setup, 0)}")
    form = lab.page.get_by_test_id("exercise")
    lab.click_at(3, 3)
    form.get_by_label("New w").fill("3, 3")
    form.get_by_label("New b").fill("0")
    lab.page.keyboard.press("Enter")
    expect(form).to_contain_text("the bias never moves")
    form.get_by_label("New b").fill("1")
    lab.page.keyboard.press("Enter")
    expect(lab.sentence).to_contain_text("Right")
    expect(lab.readout("update")).to_have_text("1")

    lab.press("Done")
    lab.tool("table")
    lab.press("Every visit")
    expect(lab.page.locator(".pla-passed").first).to_contain_text("no update")
