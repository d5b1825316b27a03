import re

from playwright.sync_api import expect

from tests.browser.checks import shows_step
from tests.oracles import LI_HANG


def test_names_stay_text_everywhere(lab):
    names = ["<b>a</b>", "$x$ ![a](b)", "=1+1"]
    lab.upload(
        "<i>:smile:**.csv", f"{','.join(names)}\n1,2,<img src=x>\n3,1,**{{b}}**\n2,2,**{{b}}**\n".encode()
    )
    for name in names[:2]:
        expect(lab.page.locator(".pla-axes")).to_contain_text(name)
    expect(lab.page.locator(".pla-legend")).to_contain_text("+1: <img src=x>−1: **{b}**")
    expect(lab.page.locator(".pla-notice")).to_contain_text("<i>:smile:**.csv\nLabel column: =1+1")
    lab.go("Data")
    lab.page.get_by_role("tab", name="Scatter matrix").click()
    for name in names[:2]:
        expect(lab.page.locator(".pla-figure")).to_contain_text(name)
        expect(lab.page.get_by_test_id("stMultiSelect").first).to_contain_text(name)
    assert lab.page.locator("img[src=x], img[src=b], .katex").count() == 0
    assert b"'=1+1" in lab.download(lambda: lab.page.get_by_role("button", name="Download as CSV").click())


def test_the_scatter_matrix_chooses_features_and_a_cell_can_be_typed_over(lab_with):
    lab = lab_with("Data", sample="iris")
    lab.page.get_by_role("tab", name="Scatter matrix").click()
    lab.page.locator(".x6y6 .point").first.click(force=True)
    expect(lab.page.get_by_test_id("stMultiSelect").first).not_to_contain_text("sepal")
    lab.settle().page.get_by_role("tab", name="Edit cells").click()
    box = lab.settle().page.get_by_test_id("stDataFrame").bounding_box()
    lab.page.mouse.click(box["x"] + 120, box["y"] + 50)
    lab.settle().page.keyboard.press("Enter")
    lab.page.locator(".gdg-input").fill("7.125")
    lab.page.keyboard.press("Enter")
    lab.settle().press("Apply the changes")
    lab.settle().go("Playground")
    expect(lab.axes).to_contain_text("petal width")
    lab.press("Step forward")
    expect(lab.sentence).to_contain_text("Row 1 (7.125, 0.2)")


def test_a_pastes_error_is_not_covered_and_the_paste_can_be_mended(lab):
    lab.switch("Upload")
    lab.page.get_by_role("button", name="Paste a table").click()
    lab.page.get_by_role("textbox").fill("Homework 1\nDue on 3 March 2024\nRun PLA 2000 times")
    lab.press("Use this table")
    expect(lab.page.get_by_role("alert")).to_contain_text("not a table")
    expect(lab.page.get_by_role("textbox")).to_be_hidden()
    lab.page.get_by_role("button", name="Paste a table").click()
    expect(lab.page.get_by_role("textbox")).to_have_value(re.compile("Homework"))
    lab.settle().page.get_by_role("textbox").fill("3\t3\t1\n4\t3\t1\n1\t1\t-1")
    lab.press("Use this table")
    shows_step(lab, *LI_HANG, 0)
