"""What the page shows, held against the core."""

import base64
import io
import json

import numpy as np
from PIL import Image
from playwright.sync_api import expect

from tests.pages.visitor import added_points
from tests.readouts import readouts_at

RING, POSITIVE, NEGATIVE = (194, 24, 91), (0, 114, 178), (224, 108, 0)


def shows_step(lab, X, y, step=None, **options):
    for name, text in readouts_at(X, y, step, **options).items():
        expect(lab.readout(name)).to_have_text(text)


def drawn_points(lab):
    """The points added by hand, as Python last reported them."""
    stored = json.loads(lab.settle().page.evaluate("sessionStorage.getItem('perceptron-lab')"))
    assert stored["gestures"] == []
    return np.array(added_points(stored["kept"]["document"]))


def picture(lab):
    lab.page.mouse.move(0, 0)
    tools = lab.page.context.new_cdp_session(lab.page)
    shot = tools.send("Page.captureScreenshot", {"optimizeForSpeed": True})  # which Playwright does not offer
    tools.detach()
    return np.asarray(Image.open(io.BytesIO(base64.b64decode(shot["data"]))).convert("RGB")).astype(np.int16)


def has_colour(image, pixel, colour, reach=2):
    left, top = (round(each) for each in pixel)
    patch = image[top - reach : top + reach + 1, left - reach : left + reach + 1]
    return bool((np.abs(patch - colour).max(axis=2) < 45).any())
