"""Work is never lost: across reloads, pages, links and the Back button."""

from playwright.sync_api import expect

from pla_lab.session.saving import link_query
from tests.browser.checks import shows_step
from tests.oracles import sample
from tests.session.acts import do, session_with


def test_a_link_opened_in_a_working_tab_loses_nothing_and_opens_once(lab_with, server):
    lab = lab_with(source="draw")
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


def test_the_playhead_outlives_pages_and_a_reload_and_edits_need_not_wait_for_the_server(lab):
    lab.press("Step forward")
    lab.go("Data")
    lab.go("Playground")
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
