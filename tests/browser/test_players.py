"""Several players on one page, as a notebook has them."""

from playwright.sync_api import expect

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


def test_keys_go_to_the_focused_player_or_the_only_one(new_tab, exported):
    player = new_tab(exported)
    player.page.keyboard.press("ArrowRight")
    player.page.evaluate(ADD_PLAYER)
    player.page.keyboard.press("ArrowRight")
    expect(player.readout("update")).to_have_text(["1", "0"])
    player.plane.last.click()
    player.page.keyboard.press("End")
    expect(player.readout("update")).to_have_text(["1", "70"])
    player.page.evaluate("second.dispose()")
    player.page.keyboard.press("ArrowRight")
    expect(player.readout("update")).to_have_text(["2"])


def test_a_disposed_player_leaves_nothing_behind(new_tab, exported):
    player = new_tab(exported)
    tools = player.page.context.new_cdp_session(player.page)

    def listeners():
        count = "[window, document].flatMap((each) => Object.values(getEventListeners(each)).flat()).length"
        return tools.send("Runtime.evaluate", {"expression": count, "includeCommandLineAPI": True})["result"][
            "value"
        ]

    before = listeners()
    player.page.evaluate(COUNT_WAITING)
    player.page.evaluate(ADD_PLAYER)
    player.page.get_by_role("button", name="Play", exact=True).last.click()
    assert listeners() > before
    playing, disposed = player.page.evaluate("[waiting.size, (second.dispose(), waiting.size)]")
    assert (playing > 3, disposed, listeners()) == (True, 0, before)
