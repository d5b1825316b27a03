"""A Chinese reader meets no English, be it ours, Streamlit's or Plotly's."""

import re

from playwright.sync_api import expect

from pla_lab.session.saving import link_query
from pla_lab.session.setup import Setup

# Names, keys and symbols that Chinese texts use too.
# fmt: off
NAMES = {
    "PLA", "MIRA", "Adaline", "RBF", "Gram", "CSV", "PNG", "Markdown", "LaTeX", "Python", "English",
    "Shift", "Enter", "Home", "End", "data", "label", "csv", "cos", "min", "max", "exp", "sign", "best", "utf", "ascii",
}
# fmt: on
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
    return {text for text in texts if set(re.findall("[A-Za-z]{3,}", text)) - NAMES}


def test_every_page_and_fold_is_in_chinese(new_tab, server):
    quick = Setup({"runs": 3, "max_updates": 100})
    lab = new_tab(f"{server.url}?{link_query(quick, 0)}", locale="zh-CN")
    page, found = lab.page, set()
    expect(page.locator("html")).to_have_attribute("lang", "zh-CN")
    for link in page.locator(".st-key-links a").all():
        link.click()
        found |= english(lab)
        views = ".pla-tabs button, [role=tab], [class*=st-key-experiment-] [role=radio]"
        for view in page.locator(views).all()[1:]:
            view.click()
            found |= english(lab)

    lab.go("演练场")
    for fold in page.locator(".st-key-folds summary").all():
        fold.click()
        lab.settle()
    for source in ("生成", "上传"):
        lab.switch(source)
        found |= english(lab)
    page.get_by_role("combobox", name="课程").fill("无此项")
    expect(page.get_by_role("listbox")).to_have_text("没有可选项")
    page.keyboard.press("Escape")
    page.get_by_label("学习率 η", exact=True).fill("-1")
    found |= english(lab)
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("学习率 η 必须是 1e-9 到 1e9 之间的数")
    lab.press("保存与分享")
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
