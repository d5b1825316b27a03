"""What the screen does for a newcomer and for a lecturer."""

import io
import re

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from pla_core import generate, train
from pla_lab.scenes.views import scene_of
from tests.browser.checks import RING, picture
from tests.oracles import LI_HANG, sample
from tests.scenes.playing import report_of

DATA1, REFERENCE, INK = sample("data1"), (0, 128, 93), (28, 33, 48)

# Keeps the direction of the last stroke of each colour on the weight-space canvas.
WATCH_STROKES = """() => {
    const pen = document.querySelector(".pla-vectors canvas").getContext("2d");
    let path = [];
    window.bearings = {};
    const before = (name, note) => {
        const call = pen[name].bind(pen);
        pen[name] = (...values) => { note(...values); call(...values); };
    };
    before("beginPath", () => (path = []));
    before("lineTo", (x, y) => path.push([x, y]));
    before("stroke", () => {
        if (path.length === 2) bearings[pen.strokeStyle] = Math.atan2(path[1][1] - path[0][1], path[1][0] - path[0][0]);
    });
}"""


def painted(lab):
    lab.page.evaluate("new Promise((go) => requestAnimationFrame(() => requestAnimationFrame(go)))")


def count(image, colour):
    return int((np.abs(np.asarray(image)[..., :3].astype(int) - colour).max(axis=2) < 25).sum())


def on_plane(lab, colour):
    painted(lab)
    left, top, width, height = (round(lab.plane.bounding_box()[key]) for key in ("x", "y", "width", "height"))
    return count(picture(lab)[top : top + height, left : left + width], colour)


def resize(lab, width, height):
    lab.page.set_viewport_size({"width": width, "height": height})
    painted(lab)


@pytest.mark.parametrize("x0", [1, 0], ids=["projected", "two weights"])
def test_the_drawn_angle_is_the_readout(show, x0):
    X, y = DATA1 if x0 else (DATA1[0], np.where(DATA1[0] @ [-1.0, 1.2] > 0, 1, -1))
    report = report_of(X, y, x0=x0)
    lab = show(scene_of(report))
    lab.tool("vectors")
    expect(lab.page.locator(".pla-vectors canvas")).to_have_attribute("height", re.compile("[0-9]"))
    lab.page.evaluate(WATCH_STROKES)
    for step in (1, 2, 5, report.run.updates):
        lab.page.get_by_role("slider", name="Update").fill(str(step))
        bearings = lab.page.evaluate("bearings")
        w, w_f = (bearings["#{:02x}{:02x}{:02x}".format(*colour)] for colour in (INK, REFERENCE))
        drawn = np.degrees(np.arccos(np.cos(w - w_f)))
        assert drawn == pytest.approx(float(lab.readout("angle").inner_text()), abs=0.006)


def test_the_start_is_quiet_help_opens_and_the_legend_switches_layers(show):
    lab = show(scene_of(report_of(*DATA1)))
    intro, bubble = lab.page.get_by_test_id("intro"), lab.page.get_by_role("tooltip")
    expect(intro).to_contain_text("w ← w + y·x, b ← b + y")
    assert (on_plane(lab, RING), on_plane(lab, REFERENCE)) == (0, 0)
    lab.verdict.click()
    expect(bubble).to_contain_text("The bound is the most updates")
    lab.press("Step forward")
    expect(intro).to_be_hidden()
    expect(bubble).to_be_hidden()
    assert min(on_plane(lab, RING), on_plane(lab, REFERENCE)) > 100

    lab.page.locator("[data-name=layer-negative]").focus()
    lab.page.keyboard.press("Tab")
    expect(bubble).to_contain_text("separates the data with the largest margin")
    lab.page.keyboard.press("Space")
    assert on_plane(lab, REFERENCE) == 0
    exported = Image.open(io.BytesIO(lab.download(lambda: lab.tool("picture"))))
    assert count(exported, REFERENCE) == 0 < count(exported, RING)


def test_nothing_tells_how_a_run_ends_while_that_is_hidden(show):
    lab = show(scene_of(report_of(*DATA1)), 3)
    lab.tool("more")
    lab.tool("hideFuture")
    expect(lab.verdict).to_have_text("Will it converge?")
    expect(lab.page.get_by_role("slider", name="Update")).to_have_attribute("max", "3")
    expect(lab.page.locator(".pla-chart .xtick").last).to_have_text("10")
    assert on_plane(lab, REFERENCE) == 0
    assert not {"70", "Separable", "Angle"} & set(lab.page.locator(".pla").inner_text().split())
    box = lab.page.locator(".pla-track").bounding_box()
    left, top, width, height = (round(box[key]) for key in ("x", "y", "width", "height"))
    past, future = np.split(
        picture(lab)[top : top + height, left : left + width], [width * 32 // 100], axis=1
    )
    assert count(future, RING) == 0 < count(past, RING)
    lab.tool("table")
    expect(lab.page.locator(".pla-steps tbody tr")).to_have_count(4)


def test_a_pinned_run_and_hidden_layers_outlive_a_reload(lab):
    lab.tool("more")
    lab.tool("pin")
    expect(lab.facts).to_contain_text("Pinned")
    lab.switch("Pocket")
    lab.tool("layer-ring")
    lab.reload()
    expect(lab.facts).to_contain_text("Pinned with Algorithm: PLA")
    expect(lab.page.get_by_role("switch", name="mistake")).not_to_be_checked()
    lab.press("Go to end")
    expect(lab.facts).to_contain_text("pinned: w = (−32.2687, 26.5279)   b = 14")
    lab.press("Dismiss")
    expect(lab.facts).not_to_contain_text("pinned")

    lab.page.mouse.dblclick(*lab.pixel(2, 8))
    expect(lab.settle().readout("points")).to_have_text("101")
    lab.go("Proof")
    expect(lab.page.locator(".pla-argument")).to_have_count(3)
    assert lab.page.get_by_test_id("stMain").evaluate("main => main.scrollHeight <= main.clientHeight")


def test_presenting_and_small_screens(show):
    data = generate(dimension=10)
    lab = show(scene_of(report_of(data.X, data.y, algorithm="pocket")), 5)
    resize(lab, 390, 844)
    expect(lab.page.locator(".pla-toolbar button:visible")).to_have_count(1)
    sentence, side = lab.sentence.bounding_box(), lab.page.locator(".pla-side").bounding_box()
    assert sentence["y"] + sentence["height"] <= side["y"]
    lab.tool("table")
    table, last = (lab.page.locator(each).last.bounding_box() for each in (".pla-steps", ".pla-steps th"))
    assert last["x"] + last["width"] <= table["x"] + table["width"] + 1

    resize(lab, 1366, 768)
    # A page that fills the screen cannot be resized.
    lab.page.evaluate(
        "Object.defineProperty(document, 'fullscreenEnabled', { value: false, configurable: true })"
    )
    lab.press("Presenter mode")
    lab.page.evaluate("delete document.fullscreenEnabled")
    expect(lab.page.locator(".pla-steps")).to_be_visible()
    expect(lab.readout("answer")).to_be_visible()
    expect(lab.readout("answer")).to_have_text(
        str(train(data.X, data.y, algorithm="pocket").mistakes[:6].min())
    )
    resize(lab, 844, 390)
    assert lab.plane.bounding_box()["height"] > 300


def test_a_pause_holds_a_recording(show):
    lab = show(scene_of(report_of(*LI_HANG)))
    lab.page.get_by_role("slider", name="Speed").fill("0")
    lab.tool("video")
    lab.press("Pause")
    expect(lab.sentence).to_contain_text("Recording is paused")
    lab.page.get_by_role("slider", name="Speed").fill("8")
    assert len(lab.download(lambda: lab.press("Play"))) > 1000
