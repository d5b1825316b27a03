"""What the page shows, held against the core."""

import io
import json

import numpy as np
from PIL import Image
from playwright.sync_api import expect

from pla_core import max_margin, train
from tests.visitor import added_points

RING, POSITIVE, NEGATIVE = (194, 24, 91), (0, 114, 178), (224, 108, 0)


def shows_step(lab, X, y, step=None, **options):
    run = train(X, y, **options)
    step = run.updates if step is None else step
    expect(lab.readout("points")).to_have_text(str(len(y)))
    expect(lab.readout("update")).to_have_text(str(step))
    expect(lab.readout("mistakes")).to_have_text(str(run.mistakes[step]))
    w, w_f = run.weights[step], max_margin(X, y).w_f
    if w_f is not None:
        angle = f"{np.degrees(np.arccos(min(1, w @ w_f / np.linalg.norm(w)))):.2f}" if w.any() else "–"
        expect(lab.readout("angle")).to_have_text(angle)


def drawn_points(lab):
    """The points added by hand, as Python last reported them."""
    stored = json.loads(lab.settle().page.evaluate("sessionStorage.getItem('perceptron-lab')"))
    assert stored["gestures"] == []
    return np.array(added_points(stored["kept"]["document"]))


def picture(lab):
    lab.page.mouse.move(0, 0)
    return np.asarray(Image.open(io.BytesIO(lab.page.screenshot())).convert("RGB")).astype(int)


def has_colour(image, pixel, colour, reach=2):
    left, top = (round(each) for each in pixel)
    patch = image[top - reach : top + reach + 1, left - reach : left + reach + 1]
    return bool((np.abs(patch - colour).max(axis=2) < 45).any())


def csv_of(X, y):
    return "".join(",".join(map(repr, row)) + "\n" for row in np.column_stack([X, y]).tolist()).encode()
