import io
import re

import pandas as pd
from playwright.sync_api import expect

from pla_core import train
from tests.browser.checks import csv_of, shows_step
from tests.oracles import LI_HANG, sample

MELONS = "编号,密度,含糖率,好瓜\n1,0.7,0.46,是\n2,0.77,0.38,是\n3,0.24,0.27,否\n4,?,0.2,否\n5,0.34,0.1,否\n"


def test_an_upload_is_explained_and_survives_pages_and_a_failed_upload(lab):
    lab.upload("瓜.csv", MELONS.encode())
    expect(lab.readout("points")).to_have_text("4")
    lab.go("Data")
    for text in ("Line 5", "编号", "Rows dropped: 1"):
        expect(lab.page.get_by_test_id("stMain").locator(".pla-sheet", has_text=text)).to_be_visible()
    lab.choose("Class +1", "否")
    lab.go("Playground")
    expect(lab.page.locator(".pla-legend")).to_contain_text("+1: 否−1: 是")
    lab.upload("junk.bin", bytes(range(256)) * 4)
    expect(lab.page.get_by_role("alert")).to_contain_text("junk.bin")
    expect(lab.readout("points")).to_have_text("4")


def test_an_ambiguous_file_is_settled_on_the_data_page(lab):
    lab.upload("unclear.csv", b"a;b;kind\n1,234;2,345;x\n3,456;4,567;y\n")
    expect(lab.readout("points")).to_have_text("100")
    lab.page.get_by_role("link", name="Settle it").click()
    lab.choose("Decimal mark", "1,5")
    lab.go("Playground")
    lab.press("Step forward")
    expect(lab.sentence).to_contain_text("(1.234, 2.345)")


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


def test_the_scatter_matrix_chooses_features(lab_with):
    lab = lab_with("Data", sample="iris")
    lab.page.get_by_role("tab", name="Scatter matrix").click()
    lab.page.locator(".x6y6 .point").first.click(force=True)
    expect(lab.page.get_by_test_id("stMultiSelect").first).not_to_contain_text("sepal")
    lab.go("Playground")
    expect(lab.page.locator(".pla-axes")).to_contain_text("petal width")


def test_a_test_file_a_probe_and_predictions_use_the_pocket(lab):
    X, y = sample("overlap")
    run = train(X[:80], y[:80], algorithm="pocket")
    lab.upload("train.csv", csv_of(X[:80], y[:80]))
    lab.switch("Pocket")
    lab.unfold("Test and predict")
    lab.upload("test.csv", csv_of(X[80:], y[80:]), into="test")
    lab.tool("errors")
    lab.press("Go to end")
    error = (run.predict(X[80:]) != y[80:]).mean()
    expect(lab.page.locator(".pla-chart").nth(1)).to_contain_text(f"test {100 * error:.3g}%")
    right = ((run.predict(X[80:]) == 1) & (y[80:] == 1)).sum()
    expect(lab.page.locator(".pla-grids table").nth(1).locator("td").first).to_have_text(str(right))
    lab.type("Predict a point", "2，5")
    expect(lab.facts).to_contain_text(f"(2, 5) now scores {run.scores([[2, 5]])[0]:+g}: class +1")
    lab.upload("new.csv", b"2,5\n6,1\n", into="predict")
    file = lab.download(lambda: lab.page.get_by_role("button", name="Download predictions").click())
    assert pd.read_csv(io.BytesIO(file))["prediction"].tolist() == run.predict([[2, 5], [6, 1]]).tolist()


def test_several_files_and_their_encoding_survive_a_reload(lab):
    lab.switch("Upload")
    files = {"甲.csv": "长度,宽度\n1,1\n", "乙.csv": "长度,宽度\n3,3\n4,3\n"}
    lab.page.locator(".st-key-upload-data input[type=file]").set_input_files(
        [{"name": name, "mimeType": "text/csv", "buffer": text.encode()} for name, text in files.items()]
    )
    expect(lab.page.locator(".pla-legend")).to_contain_text("+1: 甲−1: 乙")
    lab.choose("Encoding", "gb18030")
    expect(lab.page.locator(".pla-axes")).to_contain_text("宽度".encode().decode("gb18030"))
    lab.reload()
    expect(lab.page.locator(".pla-axes")).to_contain_text("宽度".encode().decode("gb18030"))
    expect(lab.readout("points")).to_have_text("3")


def test_a_toss_up_asks_and_categories_and_first_rows_are_chosen(lab):
    rows = "".join(f"{n % 2},{n}.5,{'uvw'[n % 3]},{n // 2 % 2}\n" for n in range(12))
    lab.upload("unclear.csv", f"*p*,a,town,q\n{rows}".encode())
    expect(lab.readout("points")).to_have_text("100")
    lab.press("*p* (0, 1)")
    expect(lab.readout("points")).to_have_text("12")
    lab.go("Data")
    lab.choose("Features", "town")
    lab.page.keyboard.press("Escape")
    lab.type("First rows", 8)
    download = lab.download(lambda: lab.page.get_by_role("button", name="Download as CSV").last.click())
    frame = pd.read_csv(io.BytesIO(download), comment="#", encoding="utf-8-sig")
    assert (list(frame), len(frame)) == (["a", "q", "town=u", "town=v", "town=w", "*p*"], 8)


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
