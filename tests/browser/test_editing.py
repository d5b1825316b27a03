import numpy as np
import pytest
from playwright.sync_api import expect

from tests.browser.checks import NEGATIVE, POSITIVE, drawn_points, has_colour, picture, shows_step
from tests.oracles import sample
from tests.server import serve


def points_of(lab):
    data = lab.settle().session.dataset()
    return np.column_stack([data.X, data.y])


def test_a_point_lands_where_it_was_clicked_also_after_a_zoom(session_player):
    canvas = session_player(source="draw")
    expect(canvas.verdict).to_contain_text("No points yet")
    canvas.click_at(2, 3)
    expect(canvas.verdict).to_contain_text("Only one class")
    canvas.page.mouse.move(*canvas.pixel(1, 1))
    canvas.page.mouse.wheel(0, -300)
    canvas.page.mouse.wheel(0, -300)
    canvas.tool("negative")
    zoomed = canvas.pixel(0.5, 0.25)
    canvas.page.mouse.click(*zoomed)
    points = points_of(canvas)
    np.testing.assert_allclose(points[0], [2, 3, 1], atol=0.03)
    np.testing.assert_allclose(points[1], [0.5, 0.25, -1], atol=0.01)
    shows_step(canvas, points[:, :2], points[:, 2])
    assert canvas.pixel(0.5, 0.25) == pytest.approx(zoomed)
    assert has_colour(picture(canvas), zoomed, NEGATIVE)


def test_twenty_quick_clicks_give_twenty_points_that_outlive_a_reload(lab_with):
    canvas = lab_with(source="draw")
    left, top = canvas.pixel(-4, 1)
    for i in range(20):
        canvas.page.mouse.click(left + 15 * i, top)
        canvas.page.wait_for_timeout(50)
    expect(canvas.readout("points")).to_have_text("20")
    points = drawn_points(canvas)
    assert (np.diff(points[:, 0]) > 0).all()

    def as_if_slow(route):
        """The scene is then left to a rerun, and until that the only one at hand is of the default data."""
        head = route.fetch().body().partition(b"\n")[0]
        route.fulfill(body=head.replace(b'"rerun": false', b'"rerun": true') + b"\n")

    canvas.page.route("**/gestures", as_if_slow)
    canvas.reload()
    shows_step(canvas, points[:, :2], points[:, 2])


def test_drag_flip_erase_brush_undo_redo_and_clear(session_player):
    lab, (X, y) = session_player(), sample("data1")
    lab.press("Go to end")
    lab.drag(X[18], (0, 7))
    lab.settle()
    lab.page.mouse.move(*lab.pixel(0, 7))
    expect(lab.page.locator(".pla-hint")).to_contain_text("Row 19 (")
    hint = lab.page.locator(".pla-hint").inner_text().replace("−", "-")
    X[18] = [float(part) for part in hint[hint.index("(") + 1 : hint.index(")")].split(",")]
    np.testing.assert_allclose(X[18], (0, 7), atol=0.03)
    shows_step(lab, X, y)

    lab.tool("flip")
    lab.click_at(0, 7)
    shows_step(lab, X, np.where(np.arange(100) == 18, -1, y))
    lab.tool("erase")
    lab.click_at(0, 7)
    shows_step(lab, np.delete(X, 18, axis=0), np.delete(y, 18))
    lab.press("Undo")
    lab.page.keyboard.press("Control+z")
    shows_step(lab, X, y)
    lab.press("Redo")
    expect(lab.verdict).to_contain_text("Not separable")
    lab.press("Clear")
    expect(lab.readout("points")).to_have_text("0")
    lab.tool("brush")
    lab.drag((1, 1), (7, 7))
    assert len(points_of(lab)) > 15
    lab.press("Undo")
    expect(lab.readout("points")).to_have_text("0")


def test_edits_by_key_and_without_the_server_outlive_its_restart(new_tab):
    with serve() as first:
        lab = new_tab(first.url)
        lab.switch("Draw")
        lab.plane.focus()
        for key in ("Shift+ArrowRight", "Enter"):
            lab.page.keyboard.press(key)
        np.testing.assert_allclose(drawn_points(lab), [[0.2, 0, 1]], atol=0.05)
    lab.click_at(-3, -3)
    assert has_colour(picture(lab), lab.pixel(-3, -3), POSITIVE)
    with serve(port=int(first.url.rsplit(":", 1)[1])):
        expect(lab.readout("points")).to_have_text("2", timeout=60_000)
