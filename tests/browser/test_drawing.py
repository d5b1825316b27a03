"""What the canvas draws for each kind of run, read from its pixels."""

import io

import numpy as np
from PIL import Image
from playwright.sync_api import expect

from pla_core import generate, train
from pla_lab.scenes.subject import OtherRun
from pla_lab.scenes.views import scene_of
from pla_lab.session.session import Session
from pla_lab.session.setup import Setup
from tests.browser.checks import has_colour, picture
from tests.oracles import LI_HANG, XOR, sample
from tests.scenes.playing import report_of

INK, GOLD, ACCENT = (28, 33, 48), (232, 181, 0), (67, 56, 202)


def on_boundary(predictor, step, inside, outside):
    """The place between two points at which the prediction changes."""
    way = np.linspace(inside, outside, 4000)
    return way[np.flatnonzero(np.diff(predictor.predict(way, step)))[0]]


def test_a_lifts_boundary_is_drawn_also_far_outside_the_data(show):
    report = report_of(*XOR, lift=2)
    lab = show(scene_of(report), report.run.updates)
    near = lab.pixel(*on_boundary(report.run.current, -1, (0, 1), (0, 0)))
    assert has_colour(picture(lab), near, INK)
    lab.page.mouse.move(*near)
    for _ in range(4):
        lab.page.mouse.wheel(0, 300)
    far = lab.pixel(*on_boundary(report.run.current, -1, (5, 0), (5, 5)))
    assert has_colour(picture(lab), far, INK)


def test_the_average_and_the_vote_are_drawn_where_they_decide(show):
    for algorithm in ("averaged", "voted"):
        report = report_of(*sample("overlap"), algorithm=algorithm, epochs=4)
        lab = show(scene_of(report), 40)
        pixel = lab.pixel(*on_boundary(report.run.answer, 40, (0.8, 3), (0.8, -0.5)))
        assert has_colour(picture(lab), pixel, GOLD)


def test_each_place_is_tinted_by_the_class_that_wins_it(show):
    data = generate(shape="blobs", classes=3, points=30)
    report = report_of(data.X, data.y.astype(int), names=("a", "b", "c"), multiclass=True)
    lab = show(scene_of(report), report.run.updates)
    places = np.array([[0.3, 4.3], [4.3, -0.3], [-4.3, -0.3]])
    pixels = np.rint([lab.pixel(*each) for each in places]).astype(int)
    strongest = picture(lab)[pixels[:, 1], pixels[:, 0]].argmax(axis=1)
    assert strongest.tolist() == [
        [2, 0, 1][each] for each in report.run.predict(places)
    ]  # blue, orange, green


def test_a_longer_run_plays_on_beside_ours(show):
    theirs = train(*LI_HANG, first_picks=[0, 2, 2, 2, 1, 2, 2, 2, 0, 2, 2])
    lab = show(
        scene_of(report_of(*LI_HANG), others=[OtherRun("theirs", "Ann", theirs.weights, theirs.mistakes)])
    )
    lab.press("Go to end")
    expect(lab.readout("update")).to_have_text("7")
    expect(lab.facts).to_have_text("w = (1, 1)   b = −3Ann: w = (2, 1)   b = −5")
    ours, anns = lab.pixel(0.5, 2.5), lab.pixel(1, 3)
    assert has_colour(picture(lab), ours, INK) and has_colour(picture(lab), anns, ACCENT, 4)


def test_weights_are_ranked_and_their_images_are_in_the_picture(show):
    session = Session(Setup({"sample": "digits", "max_updates": 9}))
    report = session.report()
    lab = show(session.scene_of(report), 9)
    with_images = Image.open(io.BytesIO(lab.download(lambda: lab.tool("picture"))))
    lab.tool("weights")
    first = lab.page.locator(".pla-ranking tbody tr").first.locator("td")
    expect(first).to_have_text([report.features[report.run.w.argmax()], f"{report.run.w.max():g}"])
    plain = Image.open(io.BytesIO(lab.download(lambda: lab.tool("picture"))))
    beside = np.asarray(with_images.convert("RGB"))[:, plain.width :].astype(int)
    assert (np.abs(beside - INK).max(axis=2) < 10).sum() > 5000  # the example's darkest pixels


def test_dragging_the_line_at_step_0_sets_the_start(session_player):
    lab = session_player(sample="li_hang")
    lab.tool("move")
    expect(lab.page.locator(".pla-note")).to_contain_text("Drag the grey line")
    box = lab.plane.bounding_box()
    lab.page.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    lab.page.mouse.down()
    lab.page.mouse.move(*lab.pixel(2, 2), steps=4)
    lab.page.mouse.up()
    expect(lab.verdict).to_contain_text("converges in 0 updates")
    expect(lab.facts).to_contain_text("w = (0.6, 0.8)")

    lab.tool("positive")
    lab.drag((2, 2), (3.5, 3.2))
    expect(lab.readout("mistakes")).to_have_text("1")
    expect(lab.readout("update")).to_have_text("0")
    lab.click_at(3.9, 1.9)
    expect(lab.readout("points")).to_have_text("4")


def test_drawing_with_many_classes_offers_one_more_each_time(session_player):
    lab = session_player(source="draw", multiclass=True)
    for label in range(4):
        lab.tool(f"class{label}")
        lab.click_at(2 * label - 3, label % 2)
    expect(lab.readout("classes")).to_have_text("4")
    expect(lab.page.locator(".pla-class")).to_have_count(5)
    lab.tool("flip")
    lab.click_at(-3, 0)
    expect(lab.readout("classes")).to_have_text("3")
