"""Who gets a key press, and what the player needs of a browser."""

import pytest
from playwright.sync_api import expect


def play_button(lab):
    return lab.page.locator(".pla-primary")


def keys_drive_the_player(lab):
    keyboard = lab.settle().page.keyboard
    for key, step in (("Home", "0"), ("ArrowRight", "1"), ("ArrowRight", "2"), ("ArrowLeft", "1")):
        keyboard.press(key)
        expect(lab.readout("update")).to_have_text(step)
    keyboard.press("Space")
    expect(lab.readout("update")).not_to_have_text("1")
    keyboard.press("Space")
    expect(play_button(lab)).to_have_text("Play")


def test_space_plays_a_lesson_just_clicked_and_its_tip_goes_once_it_is_not_true(lab):
    lab.press("The textbook example")
    lab.settle().page.keyboard.press("Space")
    expect(lab.settle().readout("update")).to_have_text("1")
    expect(play_button(lab)).to_have_text("Pause")
    expect(lab.page.locator(".pla-tip")).to_be_visible()
    lab.click_at(2, 2.5)
    expect(lab.page.locator(".pla-tip")).to_have_count(0)


def test_after_a_click_on_any_kind_of_setting_the_keys_drive_the_player(lab):
    lab.switch("Pocket")
    keys_drive_the_player(lab)
    expect(lab.page.get_by_role("radio", name="Pocket")).to_be_checked()
    lab.choose("Sample", "Overlapping")
    keys_drive_the_player(lab)
    expect(lab.page.get_by_role("listbox")).to_have_count(0)
    lab.unfold("Scaling")
    keys_drive_the_player(lab)
    lab.page.get_by_text("Standardize", exact=True).click()
    keys_drive_the_player(lab)
    expect(lab.facts).to_contain_text("In the data's units")
    lab.page.get_by_test_id("stNumberInputStepUp").first.click()
    keys_drive_the_player(lab)


def test_typing_and_controls_reached_by_keyboard_keep_their_keys(lab):
    keyboard = lab.page.keyboard
    lab.switch("Generate")
    field = lab.page.get_by_role("spinbutton", name="Points")
    field.click()
    for key in ("End", "ArrowLeft", "7", "Home", "1"):
        keyboard.press(key)
    expect(field).to_have_value("11070")
    field.fill("50")
    field.press("Enter")
    lab.settle().unfold("Scaling")
    toggle = lab.page.locator("input[aria-label=Standardize]")
    toggle.focus()
    for key in ("Shift+Tab", "Tab"):
        keyboard.press(key)
    expect(toggle).to_be_focused()
    keyboard.press("Space")
    expect(lab.facts).to_contain_text("In the data's units")
    expect(lab.readout("update")).to_have_text("0")


def test_copy_buttons_work_where_the_browser_offers_no_clipboard(new_tab, server):
    lab = new_tab(server.url, first="delete Navigator.prototype.clipboard")
    lab.press("Save and share")
    lab.unfold("Copy as Python")
    blocks = lab.page.get_by_role("dialog").get_by_test_id("stCode")
    expect(blocks).to_have_count(2)
    for block in blocks.all():
        block.hover()
        block.get_by_role("button").click()
        block.evaluate("block => block.after(document.createElement('textarea'))")
        pasted = lab.page.locator("textarea").last
        pasted.press("ControlOrMeta+v")
        expect(pasted).to_have_value(block.locator("code").text_content())


@pytest.mark.parametrize("missing", ["window.MediaRecorder", "HTMLCanvasElement.prototype.captureStream"])
def test_the_notice_that_video_cannot_be_recorded_goes_again(new_tab, exported, missing):
    player = new_tab(exported, first=f"delete {missing}")
    player.page.clock.install()
    player.tool("video")
    expect(player.sentence).to_have_text("This browser cannot record video.")
    player.page.clock.fast_forward(5000)
    expect(player.sentence).to_contain_text("At the start")


def test_presenter_mode_is_entered_and_driven_by_keys_and_can_give_the_plot_the_panels_room(lab):
    narrow = lab.plane.bounding_box()["width"]
    lab.page.get_by_role("button", name="Presenter mode").press("Space")
    keys_drive_the_player(lab)
    expect(lab.page.locator(".pla-presenting")).to_be_visible()
    expect(lab.page.get_by_role("button", name="Be the algorithm")).to_be_visible()
    lab.press("Show or hide the panel")
    expect(lab.page.locator(".pla-side")).to_be_hidden()
    lab.page.keyboard.press("End")
    expect(lab.readout("update")).to_have_text("70")
    assert lab.settle().plane.bounding_box()["width"] > 1.7 * narrow
    lab.page.keyboard.press("Escape")
    expect(lab.page.locator(".pla-side")).to_be_visible()
