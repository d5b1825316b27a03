import io

import pandas as pd

from pla_core import train
from tests.oracles import LI_HANG, sample
from tests.pages.screen import at, legend, points, shows_run
from tests.readouts import csv_of

MELONS = "编号,密度,含糖率,好瓜\n1,0.7,0.46,是\n2,0.77,0.38,是\n3,0.24,0.27,否\n4,?,0.2,否\n5,0.34,0.1,否\n"


def paste(visitor, text):
    return visitor.press("Use this table", form=[(visitor.find("Rows from", "text_area"), text)])


def test_an_upload_is_explained_and_survives_pages_and_a_failed_upload(visitor):
    assert points(visitor.upload({"瓜.csv": MELONS.encode()})) == 4
    first_cells = [row[0] for row in visitor.go("Data").rows]
    assert {"Line 5", "编号"} <= set(first_cells)
    assert "Rows dropped: 1" in visitor.text
    visitor.choose("Class +1", "否").go("Playground")
    assert legend(visitor)[:2] == ["+1: 否", "−1: 是"]
    visitor.upload({"junk.bin": bytes(range(256)) * 4})
    assert "junk.bin" in visitor.alerts
    assert points(visitor) == 4


def test_an_ambiguous_file_is_settled_on_the_data_page(visitor):
    visitor.upload({"unclear.csv": b"a;b;kind\n1,234;2,345;x\n3,456;4,567;y\n"})
    assert points(visitor) == 100
    visitor.go(visitor.find("Settle it", "page_link").proto.page)
    visitor.choose("Decimal mark", "1,5").go("Playground")
    assert "(1.234, 2.345)" in at(visitor, 1)["sentence"]


def test_a_test_file_a_probe_and_predictions_use_the_pocket(visitor):
    X, y = sample("overlap")
    run = train(X[:80], y[:80], algorithm="pocket")
    visitor.upload({"train.csv": csv_of(X[:80], y[:80])}).choose("Algorithm", "Pocket")
    visitor.unfold("Test and predict").upload({"test.csv": csv_of(X[80:], y[80:])}, into="test")
    predicted = run.predict(X[80:])
    assert f"test {100 * (predicted != y[80:]).mean():.3g}%" in " ".join(at(visitor)["keys"])
    assert at(visitor)["matrices"][1][0][0] == str(((predicted == 1) & (y[80:] == 1)).sum())

    visitor.enter("Predict a point", "2，5")
    assert f"(2, 5) now scores {run.scores([[2, 5]])[0]:+g}: class +1" in " ".join(at(visitor)["facts"])
    file = visitor.upload({"new.csv": b"2,5\n6,1\n"}, into="predict").download("Download predictions")
    assert pd.read_csv(io.BytesIO(file))["prediction"].tolist() == run.predict([[2, 5], [6, 1]]).tolist()


def test_predictions_are_offered_only_while_there_is_a_run(visitor):
    visitor.unfold("Test and predict").upload({"new.csv": b"2,5\n6,1\n"}, into="predict")
    assert "Download predictions" in visitor.buttons
    assert "Download predictions" not in visitor.send("clear").catch_up().buttons


def test_several_files_and_their_encoding_survive_a_reload(visitor, reloaded):
    visitor.upload({"甲.csv": "长度,宽度\n1,1\n".encode(), "乙.csv": "长度,宽度\n3,3\n4,3\n".encode()})
    assert legend(visitor)[:2] == ["+1: 甲", "−1: 乙"]
    visitor.choose("Encoding", "gb18030")
    for each in (visitor, reloaded(visitor)):
        assert (each.scene["plane"]["titles"][1], points(each)) == ("宽度".encode().decode("gb18030"), 3)


def test_a_toss_up_asks_and_categories_and_first_rows_are_chosen(visitor):
    rows = "".join(f"{n % 2},{n}.5,{'uvw'[n % 3]},{n // 2 % 2}\n" for n in range(12))
    assert points(visitor.upload({"unclear.csv": f"*p*,a,town,q\n{rows}".encode()})) == 100
    assert points(visitor.press(r"\*p\*")) == 12
    visitor.go("Data").enter("Features", ["a", "q", "town"]).enter("First rows", 8)
    frame = pd.read_csv(io.BytesIO(visitor.download("Download as CSV")), comment="#", encoding="utf-8-sig")
    assert (list(frame), len(frame)) == (["a", "q", "town=u", "town=v", "town=w", "*p*"], 8)


def test_a_pasted_table_waits_while_other_data_is_shown_and_while_a_link_is_opened(visitor, visitor_with):
    paste(visitor.choose("Data", "Upload"), "3\t3\t1\n4\t3\t1\n1\t1\t-1")
    assert points(visitor.choose("Data", "Sample")) == 100
    visitor = visitor_with(sample="xor").resume(visitor)
    assert points(visitor) == 4
    shows_run(visitor.choose("Data", "Upload"), *LI_HANG)
    assert "pasted.txt" in visitor.text
