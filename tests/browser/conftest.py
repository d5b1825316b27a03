from urllib.parse import urlsplit

import pytest
from playwright.sync_api import sync_playwright

from pla_lab.exports.offline_page import offline_page
from pla_lab.scenes.views import scene_of
from pla_lab.session.saving import link_query
from pla_lab.session.session import Session
from pla_lab.session.setup import Setup
from tests.browser.driver import LIGHTEST_FIRST, THRIFTY, VIEWPORT, Lab, launch
from tests.browser.stage import Stage
from tests.oracles import sample
from tests.scenes.playing import report_of


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        yield launch(playwright, *THRIFTY, names=LIGHTEST_FIRST)


class Profiles:
    """Browser contexts that are wiped and used again, which halves the work of opening the app.

    Each keeps one page open on the app's site, so that its process, and the scripts it has compiled, stay.
    """

    def __init__(self, browser, server):
        self._browser, self._server, self._spare, self._reusable = browser, server, [], []

    def take(self, options):
        if options:
            return self._browser.new_context(**{"viewport": VIEWPORT, **options})
        if self._spare:
            return self._spare.pop()
        context = self._browser.new_context(viewport=VIEWPORT)
        context.new_page().goto(f"{self._server.url}/_stcore/health")
        self._reusable.append(context)
        return context

    def give_back(self, context, visited):
        if context not in self._reusable:
            return context.close()
        for page in context.pages[1:]:
            page.close()
        context.unroute_all()
        context.set_offline(False)
        context.clear_permissions()
        context.clear_cookies()
        tools = context.new_cdp_session(context.pages[0])
        for host in {urlsplit(url).netloc for url in visited if url.startswith("http:")}:
            stored = {"origin": f"http://{host}", "storageTypes": "local_storage,indexeddb"}
            tools.send("Storage.clearDataForOrigin", stored)
        tools.detach()
        self._spare.append(context)


@pytest.fixture(scope="session")
def profiles(browser, server):
    return Profiles(browser, server)


@pytest.fixture
def new_tab(profiles):
    """Opens a URL as a new visitor. No tab may throw, or reach for another host."""
    tabs = []

    def open_tab(url, color_scheme=None, first="", **options):
        """`first` is a script that runs before the page's own."""
        page = profiles.take(options).new_page()
        page.emulate_media(color_scheme=color_scheme)
        page.add_init_script(first)
        page.set_default_timeout(20_000)
        tabs.append(Lab(page))
        return tabs[-1].open(url)

    yield open_tab
    exceptions = sum(tab.page.get_by_test_id("stException").count() for tab in tabs)
    for tab in reversed(tabs):
        profiles.give_back(tab.page.context, tab.requests)
    for tab in tabs:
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
def lab_with(new_tab, server):
    """Opens a page by a link to some settings, which is quicker than choosing them."""

    def open_link(page="", **settings):
        return new_tab(f"{server.url}/{page}?{link_query(Setup(settings), 0)}")

    return open_link


@pytest.fixture(scope="session")
def exported(tmp_path_factory):
    """The address of data1's exported page. A test can reach its `player`, and its modules in `bundled`."""
    page = offline_page(scene_of(report_of(*sample("data1"))))
    page = page.replace("const bundled =", "window.bundled =").replace(
        "\nnew Player(", "\nwindow.player = new Player("
    )
    page = page.replace("img-src", "media-src blob:; img-src")  # so that a test can play a recording back
    file = tmp_path_factory.mktemp("exported") / "run.html"
    file.write_text(page, "utf-8")
    return file.as_uri()


@pytest.fixture(scope="session")
def open_stage(browser, exported):
    return Stage(browser.new_page(viewport=VIEWPORT)).open(exported)


@pytest.fixture
def stage(open_stage):
    """A test that alters the page's own objects takes `new_tab(exported)` instead."""
    yield open_stage
    open_stage.clear()


@pytest.fixture
def show(stage):
    return stage.show


@pytest.fixture
def session_player(stage):
    """The player on a session with some settings, with no Streamlit between them."""
    return lambda **settings: stage.host(Session(Setup(settings)))


@pytest.fixture
def player(show):
    """The player alone, on data1."""
    return show(scene_of(report_of(*sample("data1"))))
