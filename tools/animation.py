"""Records the README's animation from the real app."""

import io
from pathlib import Path

from PIL import Image
from playwright.sync_api import sync_playwright

from tests.browser.driver import Lab, launch
from tests.server import serve

TARGET = Path(__file__).parent.parent / "docs" / "playground.gif"
STEPS = [*range(1, 14), *range(16, 71, 6)]

with serve() as server, sync_playwright() as playwright:
    page = launch(playwright).new_page(viewport={"width": 1280, "height": 680})
    Lab(page).open(server.url)
    page.locator(".pla-chart .xtick").last.wait_for()
    page.wait_for_timeout(1500)
    frames = []
    for step in reversed(STEPS):  # the end first, for viewers that show a still picture
        page.get_by_role("slider", name="Update").evaluate(
            "(slider, step) => { slider.value = step; slider.dispatchEvent(new Event('input')); }", step
        )
        frames.append(Image.open(io.BytesIO(page.screenshot())).convert("RGB"))

# One palette for all frames, taken from a single tall picture of them.
width, height = frames[0].size
strip = Image.new("RGB", (width, height * len(frames)))
for place, frame in enumerate(frames):
    strip.paste(frame, (0, place * height))
strip = strip.quantize(255, dither=Image.Dither.NONE)
end, *rest = (strip.crop((0, top, width, top + height)) for top in range(0, strip.height, height))
end.save(TARGET, save_all=True, append_images=rest[::-1], duration=[1600] + [450] * len(rest), loop=0)
