import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from pla_lab.session.saving import link_query
from pla_lab.session.setup import Setup
from tests.browser.proxy import proxy_to
from tests.server import serve

OUR_MARKUP = ".pla, .pla-share, .pla-notice, .pla-sheet, .pla-brand, [data-tag]"


def serious_faults(lab, within, options):
    run = "([ours, options]) => axe.run(ours, options).then((results) => results.violations)"
    found = lab.page.evaluate(run, [within, {"resultTypes": ["violations"], **options}])
    return [
        (each["id"], each["nodes"][0]["html"]) for each in found if each["impact"] in ("serious", "critical")
    ]


def every_page(lab):
    """Goes through the pages, each with something to show."""
    for page in ("Experiments", "Data", "Check"):
        lab.go(page)
        yield
    lab.page.get_by_role("button", name="Pocket on noise").dispatch_event("click")
    yield lab.settle()
    for page in ("Proof", "Dual form"):
        lab.go(page)
        yield


def faults_on_each_tab(lab, options):
    found = serious_faults(lab, OUR_MARKUP, options)
    for tab in lab.page.locator(".pla-tabs button[aria-pressed=false]").element_handles():
        tab.dispatch_event("click")
        found += serious_faults(lab, ".pla-side", options)
    return found


def test_axe_finds_no_serious_fault(lab_with):
    lab = lab_with("Experiments", runs=20)
    lab.page.evaluate(Axe().axe_script)
    for _ in every_page(lab):
        assert faults_on_each_tab(lab, {}) == []


def test_on_a_dark_phone_text_has_contrast_and_no_page_is_too_wide(new_tab, server):
    link = f"{server.url}/Experiments?{link_query(Setup({'runs': 20}), 0)}"
    lab, contrast = new_tab(link, color_scheme="dark"), {"runOnly": ["color-contrast"]}
    lab.page.evaluate(Axe().axe_script)
    assert serious_faults(lab, OUR_MARKUP, contrast) == []  # with the sidebar, which a phone hides
    lab.page.set_viewport_size({"width": 390, "height": 844})
    for _ in every_page(lab):
        main = lab.page.get_by_test_id("stMain").element_handle()
        lab.page.wait_for_function("main => main.scrollWidth <= main.clientWidth", arg=main)
        assert faults_on_each_tab(lab, contrast) == []
    expect(lab.page.locator(".pla")).to_have_attribute("data-theme", "dark")


def test_the_canvas_is_sharp(new_tab, exported):
    canvas = new_tab(exported, device_scale_factor=2).plane.locator("canvas")
    assert canvas.evaluate("canvas => canvas.width / canvas.clientWidth") == 2


@pytest.mark.parametrize(("motion", "swings"), [("no-preference", True), ("reduce", False)])
def test_the_line_swings_unless_motion_is_reduced(player, motion, swings):
    player.page.emulate_media(reduced_motion=motion)
    player.page.get_by_role("slider", name="Speed").fill("1")
    player.press("Step forward")
    pictures = player.page.evaluate("""async () => {
        const [seen, update] = [new Set(), document.querySelector("[data-testid=readout-update]")];
        document.querySelector(".pla-primary").click();
        while (update.textContent !== "3" && seen.size < 2) {
            await new Promise(requestAnimationFrame);
            if (update.textContent === "2") seen.add(document.querySelector(".pla-surface canvas").toDataURL());
        }
        return seen.size;
    }""")
    assert (pictures > 1) == swings


def test_behind_a_proxy_under_a_sub_path(new_tab):
    with serve(base="class/lab") as server, proxy_to(server.url) as url:
        lab = new_tab(f"{url}/Proof")
        lab.go("Playground")
        lab.upload("mine.csv", b"3,3,1\n4,3,1\n1,1,-1\n")
        lab.click_at(2, 3)
        expect(lab.readout("points")).to_have_text("4")
        lab.press("Save and share")
        expect(lab.page.locator(".st-key-link code")).to_contain_text(f"{url}?v=")
        assert b"mine.csv" in lab.download(lab.page.get_by_role("button", name="Set-up").first.click)
        assert all(request.startswith((url, "blob:", "data:")) for request in lab.requests)
