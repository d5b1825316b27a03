from tests.pages.screen import at

TRACE = "update 1: w = [3 3] b = 1\nupdate 2: w = [2 2] b = 0\nupdate 3: w = [5 5] b = 1"


def test_from_a_pasted_trace_to_its_first_wrong_step_and_from_weights_to_their_run(visitor_with, reloaded):
    visitor = reloaded(visitor_with("Check", sample="li_hang").enter("Your weights", TRACE))
    assert "Update 3 is your first wrong step: it is on row 1, which was already right." in visitor.text
    assert "Row 1 (3, 3) is +1 and scores 12" in visitor.text
    assert "Yours: w = (5, 5)" in " ".join(at(visitor, 3)["facts"])

    visitor.enter("Your weights", "w = [0.5 0.5], b = -1.5")
    assert "Right under another convention: η is 0.5." in visitor.text
    assert "Back to my settings" in visitor.press("Open this run").buttons
    assert "w = (0.5, 0.5)" in at(visitor)["facts"][0]
