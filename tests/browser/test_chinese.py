"""A Chinese reader meets no English of Streamlit's or Plotly's."""

from playwright.sync_api import expect

from tests.english import english_among

READ_ALL = """() => {
    const shown = (node) => node.checkVisibility() && !node.closest("code, [data-testid=stIconMaterial], .katex");
    const found = [];
    for (const node of [...document.body.querySelectorAll("*")].filter(shown)) {
        const texts = [...node.childNodes].filter((child) => child.nodeType === Node.TEXT_NODE);
        found.push(...texts.map((text) => text.nodeValue));
        found.push(...["aria-label", "title", "placeholder", "data-title"].map((name) => node.getAttribute(name)));
    }
    return [document.title, ...found.filter(Boolean)];
}"""


def english(lab):
    texts = lab.settle().page.evaluate(READ_ALL)
    assert len(texts) > 20
    return english_among(texts)


def test_every_kind_of_widget_is_in_chinese(new_tab, server):
    lab = new_tab(f"{server.url}/Data", locale="zh-CN")
    page, found = lab.page, set()
    expect(page.locator("html")).to_have_attribute("lang", "zh-CN")
    for tab in page.get_by_role("tab").all():
        tab.click()
        found |= english(lab)
    lab.go("演练场")
    lab.unfold("学习率")
    lab.switch("上传")
    page.get_by_role("combobox", name="课程").fill("无此项")
    expect(page.get_by_role("listbox")).to_have_text("没有可选项")
    page.keyboard.press("Escape")
    page.get_by_label("学习率 η", exact=True).fill("-1")
    found |= english(lab)
    page.keyboard.press("Enter")
    lab.settle().press("保存与分享")
    expect(page.get_by_role("dialog").get_by_role("button", name="关闭")).to_be_visible()
    found |= english(lab)
    page.keyboard.press("Escape")
    lab.settle().press("主菜单")
    found |= english(lab)
    assert not found, sorted(found)

    page.get_by_role("menuitemradio", name="深色").click()
    expect(page.locator(".pla")).to_have_attribute("data-theme", "dark")
    page.keyboard.press("Escape")
    lab.press("English")
    expect(page.get_by_role("button", name="Main menu")).to_be_visible()
    expect(page.locator("html")).to_have_attribute("lang", "en")
