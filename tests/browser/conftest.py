import os

import pytest
from playwright.sync_api import sync_playwright

from pla_lab.exports.offline_page import offline_page
from tests.browser.driver import Lab, find_browser, launch, serve


@pytest.fixture(scope="session")
def browser():
    if not find_browser():
        reason = "no Chromium or Chrome found: install one, or set CHROMIUM to its path"
        pytest.fail(reason) if os.environ.get("CI") else pytest.skip(reason)
    with sync_playwright() as playwright:
        yield launch(playwright)


@pytest.fixture(scope="session")
def server(browser):
    with serve() as running:
        yield running
        assert "Traceback" not in running.log


@pytest.fixture
def new_tab(browser):
    """Opens a URL in a browser context of its own. No tab may throw, or reach for another host."""
    tabs = []

    def open_tab(url, **options):
        page = browser.new_context(**{"viewport": {"width": 1366, "height": 768}, **options}).new_page()
        page.set_default_timeout(20_000)
        tabs.append(Lab(page))
        return tabs[-1].open(url)

    yield open_tab
    for tab in tabs:
        exceptions = tab.page.get_by_test_id("stException").count()
        tab.page.context.close()
        assert (tab.errors, exceptions) == ([], 0)
        assert [
            url
            for url in tab.requests
            if not url.startswith(("http://127.0.0.1:", "blob:", "data:", "file:"))
        ] == []


@pytest.fixture
def lab(new_tab, server):
    return new_tab(server.url)


@pytest.fixture
def offline(new_tab, tmp_path):
    """Opens a scene as an exported page, which needs no server."""

    def open_scene(scene, step=0):
        (tmp_path / "run.html").write_text(offline_page(scene, step), "utf-8")
        return new_tab((tmp_path / "run.html").as_uri())

    return open_scene
