"""Check my answer, and working by hand."""

from playwright.sync_api import expect

TRACE = "update 1: w = [3 3] b = 1\nupdate 2: w = [2 2] b = 0\nupdate 3: w = [5 5] b = 1"


def test_a_pasted_trace_shows_its_first_wrong_step_without_scrolling(lab_with):
    lab = lab_with("Check", sample="li_hang")
    lab.page.get_by_role("textbox", name="Your weights, or your trace").fill(TRACE)
    lab.press("Check")
    expect(lab.page.locator(".pla-finding")).to_contain_text("Update 3 is your first wrong step")
    expect(lab.readout("update")).to_have_text("3")
    expect(lab.facts).to_contain_text("Yours: w = (5, 5)")
    expect(lab.sentence).to_be_in_viewport(ratio=1)


def test_an_exercise_asks_for_each_step_and_the_table_lists_every_visit(session_player):
    lab = session_player(sample="li_hang", by_hand=True)
    lab.press("Be the algorithm")
    expect(lab.verdict).to_contain_text("Your turn")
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
