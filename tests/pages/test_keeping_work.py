"""Work is never lost: across reloads, pages and changes of data."""

from tests.pages.screen import at, points, verdict


def test_edited_data_is_marked_and_both_it_and_its_original_outlive_a_reload(visitor, reloaded):
    assert "Edited by hand" in visitor.send("clear").catch_up().text
    visitor = reloaded(visitor.add(2, 2, 1))
    assert (visitor.value("Sample", "selectbox"), points(visitor)) == ("data1, edited", 1)
    assert "converges in 70 updates" in verdict(visitor.press("Restore"))
    assert points(reloaded(visitor).press("Bring it back")) == 1


def test_each_source_keeps_its_points(visitor):
    visitor.add(0, 7, 1).go("Data").go("Playground").choose("Data", "Draw").add(1, 1, 1)
    counts = [points(visitor.choose("Data", source)) for source in ("Generate", "Sample", "Draw")]
    assert counts == [100, 101, 1]


def test_points_drawn_on_generated_data_can_follow_a_change_of_its_settings(visitor_with):
    visitor = visitor_with(source="generate").add(0.5, 0.5, 1)
    assert points(visitor.enter("Points", 50)) == 50
    assert points(visitor.press("Add those points here")) == 51


def test_be_the_algorithm_stays_with_its_data(visitor):
    assert "Your turn" in verdict(visitor.send("take-over"))
    visitor.send("pick", row=19, step=None).choose("Data", "Draw")
    assert visitor.add(1, 1, 1).scene["controls"]["picking"] is None
    assert "Your turn" in verdict(visitor.choose("Data", "Sample"))
    assert "Row 19" in at(visitor.send("hand-back"), 1)["sentence"]


def test_a_corrected_cell_outlives_a_change_of_classes(visitor):
    visitor.upload({"three.csv": b"a,b,kind\n1,2,x\n3,1,y\n4,4,z\n"}).go("Data").open_tab("Edit cells")
    (editor,) = visitor.every("dataframe")
    edits = {"edited_rows": {"0": {"0": 7.125}}, "added_rows": [], "deleted_rows": []}
    visitor.press("Apply the changes", form=[(editor, edits)]).choose("Class −1", "z").go("Playground")
    assert "Row 1 (7.125, 2)" in at(visitor, 1)["sentence"]
    assert points(visitor) == 2
