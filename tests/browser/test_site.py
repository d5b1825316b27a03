"""The built site, under a sub-path of a plain static host."""

import json
import shutil
from urllib.parse import urlsplit

import numpy as np
import pytest
from playwright.sync_api import expect

from pla_core import train
from pla_lab.hosts.links import site_link
from pla_lab.session.saving import link_query, open_file_or_link
from pla_lab.session.session import Session
from pla_lab.session.setup import Setup
from tests.browser.checks import shows_step
from tests.browser.driver import LIGHTEST_FIRST, QUIET, THRIFTY, find_browser
from tests.oracles import sample
from tests.server import ROOT
from tests.site.serving import SUB_PATH, host_site
from tests.site.tab import SiteTab
from tools.site.markup import index_page

FIXTURES = ROOT / "tests" / "fixtures"


@pytest.fixture
def host():
    with host_site() as running:
        yield running


@pytest.fixture
def visit(browser):
    """Opens a URL as a new visitor. No tab may throw, or reach for another host."""
    tabs = []

    def open_tab(url, **options):
        context = browser.new_context(viewport={"width": 1366, "height": 768}, **options)
        tabs.append(SiteTab(context.new_page()))
        tabs[-1].page.goto(url)
        return tabs[-1]

    yield open_tab
    for tab in tabs:
        tab.page.context.close()
        assert tab.errors == []
        assert len({urlsplit(url).netloc for url in tab.requests} - {""}) == 1


def shows_as_in_the_app(tab, text):
    opened = open_file_or_link(text.encode())
    session = Session(opened.setup)
    report = session.report()
    step = min(opened.step, report.run.updates)
    expect(tab.readout("points")).to_have_text(str(session.scene_of(report).spec["plane"]["count"]))
    expect(tab.readout("update")).to_have_text(str(step))
    expect(tab.readout("mistakes")).to_have_text(str(report.run.mistakes[step]))


def test_it_plays_before_python_comes_and_loses_nothing(host, visit):
    host.lets_python_through.clear()
    tab, (X, y) = visit(host.url), sample("data1")
    tab.press("Go to end")
    shows_step(tab, X, y)
    expect(tab.page.get_by_text("are in the full app")).to_be_visible()
    assert tab.page.evaluate("document.documentElement.scrollHeight <= innerHeight")
    tab.click_at(3, 5)
    tab.page.get_by_text("Learning rate, order and epochs").click()
    tab.field("order").select_option("first")
    tab.page.reload()
    expect(tab.working).to_contain_text("Your changes will follow")
    tab.click_at(1, 8)
    host.lets_python_through.set()

    expect(tab.wait_for_python().readout("points")).to_have_text("102")
    drawn = Session(open_file_or_link(tab.export("Set-up")).setup).dataset()
    np.testing.assert_allclose(drawn.X[100:], [[3, 5], [1, 8]], atol=0.05)
    X, y = np.vstack([X, drawn.X[100:]]), np.append(y, [1, 1])
    shows_step(tab, X, y, order="first")
    table = tab.export("Iteration table").decode("utf-8-sig").splitlines()
    assert len(table) == train(X, y, order="first").updates + 2

    tab.page.get_by_role("slider", name="Update").fill("9")
    tab.press("Light or dark")
    tab.wait_until_kept()
    host.sent.clear()
    tab.page.context.set_offline(True)
    tab.page.reload()
    shows_step(tab, X, y, 9, order="first")
    expect(tab.page.locator(".pla")).to_have_attribute("data-theme", "dark")
    shows_step(tab.wait_for_python(), X, y, 9, order="first")
    tab.click_at(2, 7)
    expect(tab.readout("points")).to_have_text("103")
    assert host.sent == []


def test_after_a_damaged_link_a_long_run_shows_progress_and_is_cancelled_with_nothing_lost(host, visit):
    tab = visit(f"{host.url}?v=2&s=eNqrVi&t=3", locale="zh-CN").wait_for_python()
    expect(tab.notices).to_contain_text("损坏")
    tab.press("English")
    tab.press("Generate")
    tab.type_in("noise", 0.2)
    expect(tab.verdict).to_contain_text("Not separable")
    tab.click_at(0.1, 0.1)
    expect(tab.readout("points")).to_have_text("101")
    for workers, stuck in enumerate((False, True), 1):
        if stuck:  # as inside one long call of numpy's: only a new worker helps
            tab.workers[0].evaluate("() => { XMLHttpRequest.prototype.open = () => { for (;;); }; }")
        tab.type_in("dimension", 20)
        tab.type_in("points", 100_000)
        # A worker may get stuck before it has said how far it is.
        expect(tab.working.locator("progress" if stuck else "progress[value]")).to_be_visible()
        tab.press("Cancel")
        expect(tab.verdict).to_contain_text("Cancelled", timeout=60_000)
        assert len(tab.workers) == workers
        tab.type_in("points", 100)
        tab.type_in("dimension", 2)
        expect(tab.readout("points")).to_have_text("101")
    tab.tool("undo")
    expect(tab.readout("points")).to_have_text("100")


def test_links_and_saved_files_open_or_say_why_not(host, visit, tmp_path):
    link = site_link(host.url, "Proof", link_query(Setup({"source": "generate"}), 3))
    tab = visit(link).wait_for_python()
    shows_as_in_the_app(tab, link)
    expect(tab.page.locator(".pla-argument")).to_have_count(3)
    assert tab.page.url == host.url
    tab.press("Save and share")
    expect(tab.page.get_by_role("textbox", name="Link")).to_have_value(link)
    tab.page.keyboard.press("Escape")

    for name in ("link-v1.txt", "saved-v2.json", "link-v2.txt"):
        tab.open_file(FIXTURES / name)
        shows_as_in_the_app(tab, (FIXTURES / name).read_text("utf-8"))
    sentence = tab.sentence.inner_text()
    tab.open_file(FIXTURES / "upload-edits-v1.json")
    expect(tab.notices).to_contain_text("only the full app can")
    (tmp_path / "run.html").write_bytes(tab.export("Offline page"))
    tab.page.goto((tmp_path / "run.html").as_uri())
    expect(tab.sentence).to_have_text(sentence, use_inner_text=True)
    expect(tab.page.locator(".pla-axes .xtick").first).to_be_attached()


def republished(folder, copy):
    """The same site as another build, in which the earlier one's script is gone and the title is new."""
    shutil.copytree(folder, copy, copy_function=shutil.copyfile)
    page = (copy / "index.html").read_text("utf-8")
    build = json.loads(page.partition('type="application/json">')[2].partition("</script>")[0])
    (copy / build["assets"]["main"]).rename(copy / "assets" / "main-new.js")
    build["id"], build["assets"]["main"], build["words"]["en"]["title"] = "new", "assets/main-new.js", "New"
    (copy / "index.html").write_text(index_page(build), "utf-8")
    return copy


@pytest.mark.parametrize(
    ("name", "neighbours"),
    [("127.0.0.1", ["/"]), ("classroom.test", [])],  # the second is plain http to the browser
)
def test_a_new_build_arrives_and_another_site_on_the_host_keeps_apart(
    name, neighbours, browser, host, tmp_path
):
    flags = [
        *QUIET,
        *THRIFTY,
        "--no-proxy-server",
        "--host-resolver-rules=MAP classroom.test 127.0.0.1",
    ]
    origin = host.origin.replace("127.0.0.1", name)
    host.folders["/"] = host.folders[SUB_PATH]
    with browser.browser_type.launch_persistent_context(
        tmp_path / "profile", executable_path=find_browser(LIGHTEST_FIRST), args=flags
    ) as context:
        tab = SiteTab(context.pages[0])
        tab.page.goto(origin + SUB_PATH)
        assert tab.page.evaluate("isSecureContext") == (name == "127.0.0.1")
        tab.click_at(3, 5)
        expect(tab.wait_for_python().readout("points")).to_have_text("101")
        for path in neighbours:
            tab.page.goto(origin + path)
            expect(tab.wait_for_python().readout("points")).to_have_text("100")

        host.folders[SUB_PATH] = republished(host.folders["/"], tmp_path / "new")
        host.sent.clear()
        tab.page.goto(origin + SUB_PATH)
        expect(tab.page).to_have_title("New")
        expect(tab.wait_for_python().readout("points")).to_have_text("101")
        assert not [file for file in host.sent if file.stat().st_size > 200_000]
        assert tab.errors == []
