"""Work is never lost: across reloads, lessons, links, the Back button and changes of data."""

from playwright.sync_api import expect

from pla_lab.session.saving import link_query
from tests.browser.checks import shows_step
from tests.oracles import LI_HANG, sample
from tests.session.acts import do, session_with


def test_edited_data_is_marked_and_both_it_and_its_original_outlive_a_reload(lab):
    sidebar = lab.page.get_by_test_id("stSidebar")
    lab.press("Clear")
    expect(sidebar).to_contain_text("Edited by hand")
    lab.click_at(2, 2)
    expect(lab.readout("points")).to_have_text("1")
    lab.reload()
    expect(sidebar.get_by_role("combobox", name="Sample")).to_have_value("data1, edited")
    lab.press("Restore")
    expect(lab.verdict).to_contain_text("converges in 70 updates")
    lab.reload().press("Bring it back")
    expect(lab.readout("points")).to_have_text("1")


def test_a_link_opened_in_a_working_tab_loses_nothing_and_opens_once(lab, server):
    lab.switch("Upload")
    lab.page.get_by_role("button", name="Paste a table").click()
    lab.page.get_by_role("textbox").fill("3\t3\t1\n4\t3\t1\n1\t1\t-1")
    lab.press("Use this table")
    shows_step(lab, *LI_HANG, 0)
    lab.page.keyboard.press("Escape")
    lab.switch("Draw")
    lab.click_at(1, 1)
    expect(lab.readout("points")).to_have_text("1")
    theirs = session_with(source="draw")
    do(theirs, "add", points=[[1, 2, 1], [2, 1, -1]])
    lab.settle().open(f"{server.url}/?{link_query(theirs.setup, 0)}")
    expect(lab.page.get_by_role("button", name="Bring it back")).to_be_visible()
    lab.click_at(1.5, 2)
    expect(lab.readout("points")).to_have_text("3")
    assert "?" not in lab.page.url
    lab.settle().page.go_back()
    expect(lab.readout("points")).to_have_text("3")
    lab.settle().press("Bring it back")
    expect(lab.readout("points")).to_have_text("1")
    lab.switch("Upload")
    expect(lab.readout("points")).to_have_text("3")
    expect(lab.page.locator(".pla-notice")).to_contain_text("pasted.txt")


def test_be_the_algorithm_stays_with_its_data(lab):
    lab.press("Be the algorithm")
    expect(lab.verdict).to_contain_text("Your turn")
    lab.click_at(*sample("data1")[0][18])
    expect(lab.sentence).to_contain_text("Row 19")
    lab.switch("Draw")
    for x in (1, 2):
        lab.click_at(x, 1)
    expect(lab.readout("points")).to_have_text("2")
    lab.switch("Sample")
    lab.press("Done")
    lab.settle().page.get_by_role("slider", name="Update").fill("1")
    expect(lab.sentence).to_contain_text("Row 19")


def test_a_corrected_cell_outlives_a_change_of_classes(lab):
    lab.upload("three.csv", b"a,b,kind\n1,2,x\n3,1,y\n4,4,z\n")
    lab.go("Data")
    lab.page.get_by_role("tab", name="Edit cells").click()
    box = lab.settle().page.get_by_test_id("stDataFrame").bounding_box()
    lab.page.mouse.click(box["x"] + 120, box["y"] + 50)
    lab.settle().page.keyboard.press("Enter")
    lab.page.locator(".gdg-input").fill("7.125")
    lab.page.keyboard.press("Enter")
    lab.settle().press("Apply the changes")
    lab.settle().choose("Class −1", "z")
    lab.go("Playground")
    lab.press("Step forward")
    expect(lab.sentence).to_contain_text("Row 1 (7.125, 2)")
    expect(lab.readout("points")).to_have_text("2")


def test_one_tick_puts_a_small_table_in_a_link(lab, new_tab):
    lab.upload("mine.csv", b"3,3,1\n4,3,1\n1,1,-1\n")
    lab.press("Save and share")
    lab.page.get_by_text("Include my table in the link").click()
    expect(lab.page.get_by_role("dialog")).to_contain_text("It restores this page")
    shows_step(new_tab(lab.page.locator(".st-key-link code").inner_text()), *LI_HANG, 0)


def test_predictions_are_offered_only_while_there_is_a_run(lab):
    lab.unfold("Test and predict")
    lab.upload("new.csv", b"2,5\n6,1\n", into="predict")
    button = lab.page.get_by_role("button", name="Download predictions")
    expect(button).to_be_visible()
    lab.press("Clear")
    expect(button).to_have_count(0)


def test_after_a_reload_the_run_plays_and_takes_edits_before_the_server_is_heard(lab):
    lab.press("Step forward")
    held = []
    lab.page.route("**/_stcore/health", lambda request: held.append(request))
    lab.page.reload()
    shows_step(lab, *sample("data1"), 1)
    lab.press("Step forward")
    lab.click_at(1, 7)
    expect(lab.page.locator(".pla-share")).to_have_count(0)
    lab.page.unroute_all()
    expect(lab.readout("points")).to_have_text("101")
    expect(lab.page.get_by_test_id("stMain").get_by_test_id("readout-update")).to_have_text("2")
