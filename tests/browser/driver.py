"""Starts a browser, and works the page as a person would. The benchmarks use this too."""

import os
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect

BROWSERS = [
    "chromium",
    "chromium-browser",
    "google-chrome",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    r"C:\Program Files\Google\Chrome\Application\chrome.exe",
]
# The same engine without a browser's window around it. The benchmarks use a whole browser, as people do.
LIGHTEST_FIRST = ["chromium-headless-shell", *BROWSERS]
VIEWPORT = {"width": 1366, "height": 768}
QUIET = ["--disable-quic", "--disable-background-networking", "--disable-component-update", "--disable-sync"]
# Tabs share the scripts that their process has compiled, and little lives long enough to be worth compiling twice.
# Two cores gain nothing from more processes or threads.
THRIFTY = [
    "--process-per-site",
    "--js-flags=--no-script-streaming --no-turbofan --wasm-tiering-budget=1000000000",
    "--in-process-gpu",
    "--enable-features=NetworkServiceInProcess2,CDPScreenshotNewSurface",  # the second is Playwright's own
    "--num-raster-threads=1",
    "--disable-smooth-scrolling",
]
# Streamlit's page looks idle between asking for a rerun and hearing that it began. So watch its socket,
# and the requests that carry gestures.
WATCH_RERUNS = """{
    const [send, RERUN] = [WebSocket.prototype.send, 0x5a]; // the first byte of that request
    WebSocket.prototype.send = function (message) {
        if (message[0] === RERUN) {
            window.rerunAskedAt = Date.now();
            this.addEventListener("message", () => (window.rerunAskedAt = 0), { once: true });
        }
        send.call(this, message);
    };
    const fetch = window.fetch;
    window.posting = 0;
    window.fetch = async (...request) => {
        window.posting++;
        try {
            const response = await fetch(...request);
            await response.clone().arrayBuffer();
            return response;
        } finally {
            window.posting--;
        }
    };
}"""

expect.set_options(timeout=20_000)


def needs(path, program):
    """A test skips without its program, but fails in CI."""
    if not path:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{program} was not found")
    return path


def find_browser(names=BROWSERS):
    return next(filter(None, map(shutil.which, [os.environ.get("CHROMIUM", ""), *names])), None)


def launch(playwright, *flags, names=BROWSERS):
    path = needs(find_browser(names), "Chromium or Chrome (on the PATH, or named by $CHROMIUM)")
    return playwright.chromium.launch(executable_path=path, args=[*QUIET, "--disable-gpu", *flags])


class Lab:
    """One browser tab on the app."""

    def __init__(self, page):
        self.page, self.errors, self.requests = page, [], []
        page.add_init_script(WATCH_RERUNS)
        page.on("pageerror", lambda error: self.errors.append(error.stack))
        page.on("request", lambda request: self.requests.append(request.url))
        self.plane, self.verdict = page.get_by_test_id("plane"), page.get_by_test_id("verdict")
        self.axes = page.locator(".pla-axes")
        self.sentence, self.facts = page.get_by_test_id("sentence"), page.locator(".pla-facts")

    def open(self, url):
        self.page.goto(url)
        expect(self.page.locator(".pla-share, .pla-offline .pla")).to_be_visible()
        return self._loaded()

    def reload(self):
        """The last scene shows at once, so this waits until the server has had its say."""
        self.settle().page.reload()
        expect(self.page.locator(".pla-share")).to_be_visible()
        return self._loaded()

    def _loaded(self):
        self.page.wait_for_function(
            "!document.querySelector('.stApp') || document.querySelector('.st-key-lessons')"
        )
        return self.settle().drawn()

    def drawn(self):
        self.page.wait_for_function("window.Plotly || !document.querySelector('.pla')")
        for _ in range(3):  # the first plots keep the page busy for a while
            self.page.evaluate("new Promise((go) => requestIdleCallback(() => go(), { timeout: 3000 }))")
        return self

    def settle(self, at_most_ms=120_000):
        """Wait until Streamlit has been idle for a moment."""
        self.page.evaluate(
            """async (most) => {
                const busy = () =>
                    window.posting ||
                    Date.now() - window.rerunAskedAt < 5000 ||
                    document.querySelector(".stApp:not([data-test-script-state=notRunning])");
                const end = Date.now() + most;
                for (let quiet = 0; quiet < 4 && Date.now() < end; quiet = busy() ? 0 : quiet + 1) {
                    await new Promise((go) => setTimeout(go, 35));
                }
            }""",
            at_most_ms,
        )
        return self

    def readout(self, name):
        return self.page.get_by_test_id(f"readout-{name}")

    def press(self, name):
        self.page.get_by_role("button", name=name, exact=True).click()

    def tool(self, name):
        self.page.locator(f".pla [data-name='{name}']").click()

    def switch(self, name):
        self.page.get_by_role("radio", name=name, exact=True).click()
        self.settle()

    def go(self, page):
        self.page.locator(".st-key-links").get_by_role("link", name=page, exact=True).click()
        self.settle()

    def unfold(self, title):
        self.page.locator("summary", has_text=title).click()
        self.settle()

    def choose(self, label, option):
        box = self.page.get_by_role("combobox", name=label)
        box.click()
        self.page.get_by_role("option", name=option).first.click()
        self.settle()

    def type(self, label, value):
        field = self.page.get_by_label(label, exact=True).and_(self.page.locator("input"))
        field.fill(str(value))
        field.press("Enter")
        self.settle()

    def upload(self, name, content, into="data"):
        if into == "data" and not self.page.locator(".st-key-upload-data").count():
            self.switch("Upload")
        file = {"name": name, "mimeType": "application/octet-stream", "buffer": content}
        with self.page.expect_response(lambda response: response.request.method == "PUT"):
            self.page.locator(f".st-key-upload-{into} input[type=file]").set_input_files(file)
        self.settle()

    def download(self, act):
        with self.page.expect_download(timeout=60_000) as started:
            act()
        return Path(started.value.path()).read_bytes()

    def pixel(self, x, y):
        """Where Plotly's own axes put a point, which the player's arithmetic has no part in."""
        self.page.wait_for_function("document.querySelector('.pla-axes')?._fullLayout")
        self.page.evaluate("new Promise((go) => requestAnimationFrame(() => setTimeout(go, 50)))")
        return self.axes.evaluate(
            """(axes, [x, y]) => {
                const [{ xaxis, yaxis }, box] = [axes._fullLayout, axes.getBoundingClientRect()];
                return [box.left + xaxis._offset + xaxis.d2p(x), box.top + yaxis._offset + yaxis.d2p(y)];
            }""",
            [x, y],
        )

    def click_at(self, x, y):
        self.page.mouse.click(*self.pixel(x, y))

    def drag(self, start, end):
        start, end = self.pixel(*start), self.pixel(*end)
        self.page.mouse.move(*start)
        self.page.mouse.down()
        self.page.mouse.move(*end, steps=8)
        self.page.mouse.up()
