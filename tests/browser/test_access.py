import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser.checks import shows_step
from tests.browser.driver import serve
from tests.browser.proxy import proxy_to
from tests.oracles import sample

OUR_MARKUP = ".pla, .pla-share, .pla-notice, .pla-sheet, .pla-brand, [data-tag]"


def serious_faults(lab, options):
    run = "([ours, options]) => axe.run(ours, options).then((results) => results.violations)"
    found = lab.page.evaluate(run, [OUR_MARKUP, {"resultTypes": ["violations"], **options}])
    return [
        (each["id"], each["nodes"][0]["html"]) for each in found if each["impact"] in ("serious", "critical")
    ]


@pytest.mark.parametrize(("theme", "options"), [("light", {}), ("dark", {"runOnly": ["color-contrast"]})])
def test_axe_finds_no_serious_fault(new_tab, server, theme, options):
    lab = new_tab(server.url, color_scheme=theme)
    lab.page.evaluate(Axe().axe_script)
    expect(lab.page.locator(".pla")).to_have_attribute("data-theme", theme)
    lab.press("Pocket on noise")
    lab.settle().unfold("Learning rate, order")
    lab.type("Budget", 50)  # for Experiments makes a thousand such runs
    for page in ("Playground", "Proof", "Dual form", "Data", "Experiments"):
        lab.go(page)
        for tab in lab.page.locator(".pla-tabs button").all() or [None]:
            if tab:
                tab.click()
            assert serious_faults(lab, options) == []


def test_the_language_follows_the_browser_and_has_a_switch(new_tab, server):
    lab = new_tab(server.url, locale="zh-CN")
    expect(lab.verdict).to_have_text("线性可分 · 更新 70 次后收敛 · 上界 2,060")
    lab.press("前进一步")
    expect(lab.sentence).to_contain_text("样本 1 (2.6487, 4.5192) 属于 +1")
    lab.switch("口袋算法")
    lab.switch("上传")
    lab.upload("empty.csv", b"a,b,c\n")
    expect(lab.page.get_by_role("alert")).to_contain_text("没有样本")
    lab.press("English")
    expect(lab.page.get_by_role("alert")).to_contain_text("no rows of data")
    expect(lab.page.get_by_role("radio", name="Pocket")).to_be_checked()
    shows_step(lab, *sample("data1"), 1, algorithm="pocket")


def test_no_page_is_wider_than_the_screen_and_the_canvas_is_sharp(new_tab, server):
    lab = new_tab(server.url, device_scale_factor=2)
    assert lab.plane.locator("canvas").evaluate("canvas => canvas.width / canvas.clientWidth") == 2
    main = lab.page.get_by_test_id("stMain")
    for page in ("Playground", "Data", "Proof", "Dual form", "Experiments", "Check"):
        lab.go(page)
        for width, height in ((390, 844), (1920, 1080)):
            lab.page.set_viewport_size({"width": width, "height": height})
            lab.settle().page.wait_for_function(
                "main => main.scrollWidth <= main.clientWidth", arg=main.element_handle()
            )


def test_the_keyboard_reaches_every_control_of_the_player(lab):
    controls = lab.page.locator(".pla :is(button:enabled, input, [tabindex='0']):visible")
    controls.first.focus()
    for control in controls.all()[1:]:
        lab.page.keyboard.press("Tab")
        expect(control).to_be_focused()
        expect(control).to_have_css("outline-style", "solid")


@pytest.mark.parametrize(("motion", "swings"), [("no-preference", True), ("reduce", False)])
def test_the_line_swings_unless_motion_is_reduced(player, motion, swings):
    player.page.emulate_media(reduced_motion=motion)
    player.page.get_by_role("slider", name="Speed").fill("0")
    player.press("Step forward")
    pictures = player.page.evaluate("""async () => {
        const [seen, update] = [new Set(), document.querySelector("[data-testid=readout-update]")];
        document.querySelector(".pla-primary").click();
        while (update.textContent !== "3") {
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
        lab.switch("Draw")
        lab.click_at(1, 1)
        lab.press("Save and share")
        link = lab.page.locator(".st-key-link code").inner_text()
        assert link.startswith(url)
        expect(new_tab(link).readout("points")).to_have_text("1")
        assert all(request.startswith((url, "blob:", "data:")) for request in lab.requests)
