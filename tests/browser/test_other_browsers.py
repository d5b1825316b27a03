"""One short journey in Firefox, and in WebKitGTK for Safari's engine. Playwright drives neither, so Selenium does."""

import os
import re
import shutil
import socket
import socketserver
import subprocess
import threading
from contextlib import contextmanager, suppress
from urllib.parse import urlsplit

import pytest
from selenium import webdriver
from selenium.common import StaleElementReferenceException
from selenium.webdriver.support.wait import WebDriverWait

from pla_core import train
from tests.browser.driver import needs
from tests.oracles import sample

QUIET_FIREFOX = {
    "app.normandy.enabled": False,
    "browser.region.network.url": "",
    "dom.push.connection.enabled": False,
    "media.gmp-manager.updateEnabled": False,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "network.dns.disabled": True,  # the app is reached by its address, so this stops whatever is left
    "network.proxy.type": 0,
}


@contextmanager
def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = needs(shutil.which("firefox-esr") or shutil.which("firefox"), "Firefox")
    options.page_load_strategy = "none"
    options.add_argument("-headless")
    for name, value in QUIET_FIREFOX.items():
        options.set_preference(name, value)
    service = webdriver.FirefoxService(needs(shutil.which("geckodriver"), "geckodriver"))
    with webdriver.Firefox(options, service) as driver:
        yield driver


@contextmanager
def webkit():
    path = needs(shutil.which("WebKitWebDriver"), "WebKitWebDriver")
    options = webdriver.WebKitGTKOptions()
    options.page_load_strategy = "none"
    # It cannot run without a screen. Xvfb picks a free display and prints its number.
    command = [needs(shutil.which("Xvfb"), "Xvfb"), "-displayfd", "1", "-screen", "0", "1400x1000x24"]
    with subprocess.Popen([*command, "-nolisten", "tcp"], stdout=subprocess.PIPE, text=True) as screen:
        try:
            display = {"DISPLAY": f":{screen.stdout.readline().strip()}", "GDK_BACKEND": "x11"}
            without_gpu = {"WEBKIT_DISABLE_COMPOSITING_MODE": "1"}
            service = webdriver.WebKitGTKService(path, env=os.environ | display | without_gpu)
            with webdriver.WebKitGTK(options, service) as driver:
                yield driver
        finally:
            screen.terminate()


class Tab:
    def __init__(self, driver):
        self.driver = driver
        self.wait = WebDriverWait(driver, 30, 0.02, [StaleElementReferenceException])

    def find(self, selector):
        return self.wait.until(lambda driver: driver.find_element("css selector", selector), selector)

    def click(self, name):
        button = f"//button[@aria-label='{name}' or normalize-space()='{name}']"
        self.wait.until(lambda driver: driver.find_element("xpath", button).click() or True, name)

    def shows(self, **readouts):
        for name, value in readouts.items():
            selector, text = f"[data-testid=readout-{name}]", str(value)
            self.wait.until(
                lambda _, s=selector, text=text: self.find(s).text == text, f"{name} is not {text}"
            )


@contextmanager
def slow_network(url):
    """A relay to `url` that holds back the player's code. Gives its URL, whether it is holding, and a way to let go."""
    arrives, first = threading.Event(), threading.Lock()

    def copy(source, sink):
        with suppress(OSError):
            while chunk := source.recv(65536):
                if re.match(rb"GET \S*/player\.js ", chunk) and first.acquire(blocking=False):
                    arrives.wait(60)
                sink.sendall(chunk)
            sink.shutdown(socket.SHUT_WR)

    def relay(browser, *_):
        with socket.create_connection(("127.0.0.1", urlsplit(url).port)) as app:
            threading.Thread(target=copy, args=(app, browser), daemon=True).start()
            copy(browser, app)

    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), relay) as server:
        server.daemon_threads = True
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_address[1]}", first.locked, arrives.set
        finally:
            server.shutdown()


@pytest.mark.filterwarnings("ignore:setting remote_server_addr")  # Selenium's own call
@pytest.mark.parametrize("start", [firefox, webkit])
def test_a_first_visit(start, server, exported, monkeypatch):
    monkeypatch.setenv("SE_OFFLINE", "true")
    monkeypatch.setenv("SE_AVOID_STATS", "true")
    with slow_network(server.url) as (url, is_holding, let_go), start() as driver:
        driver.set_window_size(1366, 900)
        tab, run = Tab(driver), train(*sample("data1"))
        driver.get(url)
        tab.wait.until(lambda _: is_holding(), "the player was not asked for")
        tab.find(".stApp")
        driver.execute_script(
            """window.errors = [];
            addEventListener("error", (event) => errors.push(event.message));
            addEventListener("unhandledrejection", (event) => errors.push(String(event.reason)));"""
        )
        tab.find(".stApp[data-test-script-state=notRunning] .st-key-player")
        let_go()  # both components are waiting for it by now
        tab.click("Draw")
        tab.shows(points=0)
        tab.find(".pla-axes .main-svg")
        webdriver.ActionChains(driver).move_to_element_with_offset(
            tab.find("[data-testid=plane]"), 60, -40
        ).click().perform()
        tab.shows(points=1, update=1, mistakes=0)
        tab.click("Sample")
        tab.shows(points=100)
        tab.click("Go to start")
        tab.click("Step forward")
        tab.shows(update=1, mistakes=run.mistakes[1])
        tab.click("Go to end")
        tab.shows(update=70, mistakes=0, angle=18.47)
        assert driver.execute_script("return errors") == []

        driver.get(exported)
        tab.find(".pla-offline")
        tab.click("Step forward")
        tab.shows(update=1, mistakes=run.mistakes[1], points=100)
        tab.find(".pla-axes .main-svg")
