"""Several players on one page, as a notebook has them."""

import pytest
from playwright.sync_api import expect

from pla_lab.exports.offline_page import offline_page
from pla_lab.scenes.views import scene_of
from tests.oracles import sample
from tests.scenes.playing import report_of

ADD_PLAYER = """() => {
    const [{ Player }, { Scene }] = [bundled["player.js"], bundled["scene/scene.js"]];
    const bytes = Uint8Array.from(atob(document.getElementById("scene").textContent), (each) => each.charCodeAt(0));
    window.second = new Player(document.body.appendChild(document.createElement("div")), new Scene(bytes));
}"""
# Counts the observers, timers and frames that are waiting.
COUNT_WAITING = """() => {
    window.waiting = new Set();
    for (const [ask, cancel] of [["setTimeout", "clearTimeout"], ["requestAnimationFrame", "cancelAnimationFrame"]]) {
        const [realAsk, realCancel] = [window[ask], window[cancel]];
        window[ask] = (work, time) => {
            const id = realAsk((now) => (waiting.delete(ask + id), work(now)), time);
            waiting.add(ask + id);
            return id;
        };
        window[cancel] = (id) => (waiting.delete(ask + id), realCancel(id));
    }
    window.ResizeObserver = class extends ResizeObserver {
        observe(node) { waiting.add(this); super.observe(node); }
        disconnect() { waiting.delete(this); super.disconnect(); }
    };
}"""


@pytest.fixture
def lab(new_tab, tmp_path):
    """An offline page whose modules are within the test's reach."""
    page = offline_page(scene_of(report_of(*sample("data1"))))
    (tmp_path / "run.html").write_text(page.replace("const bundled =", "window.bundled ="), "utf-8")
    return new_tab((tmp_path / "run.html").as_uri())


def test_keys_go_to_the_focused_player_or_the_only_one(lab):
    lab.page.keyboard.press("ArrowRight")
    lab.page.evaluate(ADD_PLAYER)
    lab.page.keyboard.press("ArrowRight")
    expect(lab.readout("update")).to_have_text(["1", "0"])
    lab.plane.last.click()
    lab.page.keyboard.press("End")
    expect(lab.readout("update")).to_have_text(["1", "70"])
    lab.page.evaluate("second.dispose()")
    lab.page.keyboard.press("ArrowRight")
    expect(lab.readout("update")).to_have_text(["2"])


def test_a_disposed_player_leaves_nothing_behind(lab):
    tools = lab.page.context.new_cdp_session(lab.page)

    def listeners():
        count = "[window, document].flatMap((each) => Object.values(getEventListeners(each)).flat()).length"
        return tools.send("Runtime.evaluate", {"expression": count, "includeCommandLineAPI": True})["result"][
            "value"
        ]

    before = listeners()
    lab.page.evaluate(COUNT_WAITING)
    lab.page.evaluate(ADD_PLAYER)
    lab.page.get_by_role("button", name="Play", exact=True).last.click()
    assert listeners() > before
    playing, disposed = lab.page.evaluate("[waiting.size, (second.dispose(), waiting.size)]")
    assert (playing > 3, disposed, listeners()) == (True, 0, before)
