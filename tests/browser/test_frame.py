"""What surrounds the player: the way in on a phone, help, and notices."""

import numpy as np
from playwright.sync_api import expect

from tests.browser.checks import drawn_points, shows_step
from tests.oracles import sample


def test_a_phone_shows_the_way_in_and_then_the_lesson_and_a_tap_adds_a_point(new_tab, server):
    lab = new_tab(server.url, viewport={"width": 390, "height": 844}, has_touch=True, is_mobile=True)
    way_in = lab.page.get_by_test_id("stExpandSidebarButton")
    assert "Data and lessons" in way_in.evaluate("button => getComputedStyle(button, '::after').content")
    way_in.tap()
    lab.page.get_by_role("button", name="Help for Course").tap()
    expect(lab.page.get_by_role("tooltip")).to_contain_text("conventions and symbols")
    lab.page.get_by_role("button", name="The textbook example").tap()
    expect(lab.readout("points")).to_have_text("3")
    expect(lab.page.get_by_test_id("stSidebar")).to_have_attribute("data-collapsed", "true")
    lab.settle().page.touchscreen.tap(*lab.pixel(2, 2.5))
    np.testing.assert_allclose(drawn_points(lab), [[2, 2.5, 1]], atol=0.05)


def test_settings_by_keyboard_and_a_refusal_that_moves_nothing(lab, server):
    lab.click_at(2, 7)  # the first edit redraws the sidebar; the later one, alone, would not
    lab.settle().page.get_by_role("combobox", name="Course").focus()
    lab.page.keyboard.press("Shift+Tab")
    expect(lab.page.get_by_role("tooltip")).to_contain_text("conventions and symbols")

    lab.unfold("Start, bias and ties")
    lab.page.get_by_text("Through the origin").click()
    expect(lab.verdict).to_contain_text("through the origin")
    lab.settle().page.get_by_test_id("stCheckbox").get_by_text("Through the origin").click()
    expect(lab.verdict).not_to_contain_text("through the origin")

    lab.unfold("Learning rate, order")
    order = lab.page.get_by_role("combobox", name="Order")
    expect(order).to_have_value("Cyclic: row after row (default)")
    lab.switch("Pocket")
    expect(order).to_have_value("A random mistake (default)")

    place = lab.plane.bounding_box()
    lab.type("Budget", -5)
    expect(lab.page.get_by_role("alert")).to_contain_text("Budget must be a whole number from 0")
    assert lab.plane.bounding_box() == place
    lab.click_at(3, 8)
    expect(lab.page.get_by_role("alert")).to_have_count(0)

    lab.open(f"{server.url}?v=2&s=damaged")  # bringing back the tab's work must not wipe this notice
    expect(lab.readout("points")).to_have_text("102")
    lab.settle().press("Dismiss")
    expect(lab.page.get_by_role("alert")).to_have_count(0)

    lab.page.get_by_role("button", name="Pocket on noise").press("Enter")
    lab.settle().page.keyboard.press("Space")
    expect(lab.readout("update")).not_to_have_text("0")


def test_a_section_stays_open_and_a_tap_on_the_player_comes_after_what_was_just_typed(lab):
    lab.unfold("Learning rate, order")
    lab.type("Budget", 9)
    lab.press("More")
    lab.page.get_by_role("spinbutton", name="Learning rate").evaluate(
        """(field) => {
            field.select();
            field.focus();
            document.execCommand("insertText", false, "0.5");
            field.blur();
            document.querySelector(".pla [data-name=pin]").click();
        }"""
    )
    title = lab.page.locator("summary", has_text="Learning rate, order")
    expect(title).to_contain_text("Learning rate η: 0.5 Budget: 9")
    expect(lab.facts).to_contain_text("Pinned. Change a setting to compare.")
    lab.press("Go to end")
    shows_step(lab, *sample("data1"), rate=0.5, max_updates=9)
