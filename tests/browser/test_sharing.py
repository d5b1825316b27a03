import base64
import io

import numpy as np
from PIL import Image
from playwright.sync_api import expect

from pla_lab.scenes.views import scene_of
from tests.browser.checks import NEGATIVE, POSITIVE, RING, shows_step
from tests.oracles import LI_HANG, sample
from tests.pages.visitor import Visitor
from tests.readouts import csv_of
from tests.scenes.playing import report_of


def test_a_link_restores_the_page_and_the_playhead(lab_with):
    lab = lab_with("Proof", sample="li_hang")
    lab.page.get_by_role("slider", name="Update").fill("2")
    lab.press("Save and share")
    link = lab.page.locator(".st-key-link code").inner_text()
    lab.page.keyboard.press("Escape")
    lab.press("Go to end")
    shows_step(lab.open(link), *LI_HANG, 2)
    assert lab.page.url.endswith("/Proof")


def test_the_offline_page_steps_with_no_network(server, new_tab, tmp_path):
    X, y = sample("data1")
    with Visitor(server.url) as visitor:
        visitor.open().upload({"a.csv": b"</script><script>alert(1),<!--b,label\n" + csv_of(X, y)})
        (tmp_path / "run.html").write_bytes(visitor.send("share", step=1).catch_up().download("Offline page"))
    offline = new_tab((tmp_path / "run.html").as_uri(), offline=True)
    shows_step(offline, X, y, 1)
    offline.press("Go to end")
    offline.press("Step back")
    shows_step(offline, X, y, 69)
    expect(offline.page.locator(".pla-axes")).to_contain_text("</script><script>alert(1)")
    assert offline.download(lambda: offline.tool("picture")).startswith(b"\x89PNG")
    assert not [url for url in offline.requests if url.startswith("http")]

    (tmp_path / "slide.html").write_text('<iframe src="run.html" width="900" height="600"></iframe>')
    offline.page.goto((tmp_path / "slide.html").as_uri())
    framed = offline.page.frame_locator("iframe")
    expect(framed.get_by_test_id("readout-update")).to_have_text("1")
    assert framed.locator("html").evaluate("page => page.scrollHeight <= page.clientHeight")


def test_the_picture_and_the_video_show_the_plot(show):
    lab = show(scene_of(report_of(*LI_HANG)), 1)
    image = np.asarray(
        Image.open(io.BytesIO(lab.download(lambda: lab.tool("picture")))).convert("RGB")
    ).astype(int)
    plot = image[80 : int(0.75 * len(image))]
    for colour in (POSITIVE, NEGATIVE, RING):
        assert (np.abs(plot - colour).max(axis=2) < 30).sum() > 100

    video = lab.download(lambda: lab.tool("video"))
    seconds, width = lab.page.evaluate(
        """async (bytes) => {
            const video = Object.assign(document.createElement("video"), { muted: true, defaultPlaybackRate: 16 });
            video.src = URL.createObjectURL(new Blob([Uint8Array.from(atob(bytes), (each) => each.charCodeAt(0))]));
            await video.play();
            await new Promise((go) => (video.onended = go));
            return [video.currentTime, video.videoWidth];
        }""",
        base64.b64encode(video).decode(),
    )
    assert seconds > 2
    assert abs(width - image.shape[1]) <= 2
    expect(lab.readout("update")).to_have_text("1")
