import re

import numpy as np
import pytest
from playwright.sync_api import expect

from pla_core import generate, train
from pla_lab.scenes.views import scene_of
from tests.browser.checks import NEGATIVE, POSITIVE, RING, has_colour, picture, shows_step
from tests.oracles import sample
from tests.scenes.playing import report_of

DATA1 = sample("data1")


def test_it_opens_on_data1_fits_the_screen_and_the_keyboard_reaches_every_control(lab):
    expect(lab.verdict).to_have_text("Separable · converges in 70 updates · bound 2,060")
    shows_step(lab, *DATA1, 0)
    assert lab.page.get_by_test_id("stMain").evaluate("main => main.scrollHeight <= main.clientHeight")
    controls = lab.page.locator(".pla :is(button:enabled, input, [tabindex='0']):visible").element_handles()
    controls[0].focus()
    for control in controls[1:]:
        lab.page.keyboard.press("Tab")
        assert (
            control.evaluate("node => node.matches(':focus') && getComputedStyle(node).outlineStyle")
            == "solid"
        )


def test_buttons_keys_scrubber_and_charts_move_the_playhead(player):
    for name, step in [("Step forward", 1), ("Step forward", 2), ("Step back", 1), ("Go to end", 70)]:
        player.press(name)
        shows_step(player, *DATA1, step)
    expect(player.sentence).to_contain_text("Row 19 (1.169, 0.9008) is +1 but scored −3.00378")
    expect(player.facts).to_have_text("w = (−32.2687, 26.5279)   b = 14")
    for key, step in [("ArrowLeft", 69), ("Home", 0), ("ArrowRight", 1), ("End", 70)]:
        player.page.keyboard.press(key)
        shows_step(player, *DATA1, step)
    player.page.get_by_role("slider", name="Update").fill("12")
    shows_step(player, *DATA1, 12)
    player.page.locator(".pla-track").first.click()
    shows_step(player, *DATA1, 35)


def test_play_pause_and_speed(player):
    player.press("Step forward")
    player.page.keyboard.press("Space")
    expect(player.readout("update")).to_have_text(re.compile(r"^([3-9]|\d\d)$"))
    expect(player.sentence).to_have_attribute("aria-live", "off")
    player.press("Pause")
    expect(player.sentence).to_have_attribute("aria-live", "polite")
    shows_step(player, *DATA1, int(player.readout("update").inner_text()))
    player.page.get_by_role("slider", name="Speed").fill("12")
    player.press("Play")
    shows_step(player, *DATA1, 70)
    expect(player.page.get_by_role("button", name="Play", exact=True)).to_be_visible()


@pytest.mark.parametrize("zero", ["mistake", "negative"])
def test_rings_are_the_mistakes_also_on_ties(show, zero):
    X = np.array([[0.1, 0.2], [0.3, 0.0], [0.0, 0.3], [0.2, 0.1], [0.3, 0.3], [0.1, 0.0]])
    y = np.array([1, -1, -1, 1, 1, -1])
    lab = show(scene_of(report_of(X, y, zero=zero)))
    run, pixels = train(X, y, zero=zero), [lab.pixel(*x) for x in X]
    for step in range(1, 8):
        lab.press("Step forward")
        image = picture(lab)
        assert [has_colour(image, pixel, RING, 14) for pixel in pixels] == run.wrong_at(step).tolist()


def test_an_offer_and_a_charts_choice_change_the_settings(lab_with):
    lab = lab_with(sample="overlap")
    lab.press("Use Pocket")
    expect(lab.page.get_by_role("radio", name="Pocket")).to_be_checked()
    lab.press("Loss")
    expect(lab.page.get_by_role("button", name="Loss")).to_have_attribute("aria-pressed", "true")


@pytest.mark.parametrize("dimension", [1, 3, 9])
def test_any_dimension_plays(show, dimension):
    data = generate(dimension=dimension, points=40)
    lab = show(scene_of(report_of(data.X, data.y)))
    lab.press("Step forward")
    shows_step(lab, data.X, data.y, 1)
    lab.press("Go to end")
    shows_step(lab, data.X, data.y)
    before = picture(lab)
    box = lab.plane.bounding_box()
    if dimension == 9:
        inside = before[
            round(box["y"]) : round(box["y"] + box["height"]),
            round(box["x"]) : round(box["x"] + box["width"]),
        ]
        middle = inside.shape[1] // 2
        for colour, right_side in ((POSITIVE, True), (NEGATIVE, False)):
            columns = np.flatnonzero((np.abs(inside - colour).max(axis=2) < 10).any(axis=0))
            assert columns.min() > middle - 8 if right_side else columns.max() < middle + 8
    lab.page.mouse.move(box["x"] + 50, box["y"] + 50)
    lab.page.mouse.down()
    lab.page.mouse.move(box["x"] + 150, box["y"] + 80, steps=3)
    lab.page.mouse.up()
    assert (picture(lab) != before).mean() > 0.005


def test_a_long_run_shows_progress_and_stays_cancelled(lab_with):
    lab = lab_with(source="generate", dimension=20, noise=0.2)
    lab.page.get_by_label("Points", exact=True).fill("500000")
    lab.page.keyboard.press("Enter")
    lab.press("Cancel")
    expect(lab.verdict).to_have_text("Cancelled")
    lab.press("Save and share")
    expect(lab.page.get_by_role("dialog")).to_contain_text("Set-up")
    expect(lab.page.get_by_role("dialog")).not_to_contain_text("Offline page")
    expect(lab.page.locator(".stApp")).to_have_attribute("data-test-script-state", "notRunning")
    expect(lab.verdict).to_have_text("Cancelled")
