import base64
import io
import json

import numpy as np
from PIL import Image
from playwright.sync_api import expect

from pla_lab.session.saving import link_query
from tests.browser.checks import NEGATIVE, POSITIVE, RING, csv_of, drawn_points, shows_step
from tests.oracles import sample
from tests.session.acts import do, session_with


def share(lab):
    lab.press("Save and share")
    return lab.page.locator(".st-key-link code").inner_text()


def file_of(lab, name):
    return lab.download(lambda: lab.page.get_by_role("dialog").get_by_role("button", name=name).first.click())


def same_run(one, other):
    expect(other.sentence).to_have_text(one.sentence.inner_text())
    expect(other.verdict).to_have_text(one.verdict.inner_text())
    assert other.page.locator(".pla-readouts").inner_text() == one.page.locator(".pla-readouts").inner_text()


def test_a_link_restores_page_settings_points_and_playhead(new_tab, server):
    drawing = session_with(source="draw")
    do(drawing, "add", points=[[x / 4, y / 4, -1] for x in range(-15, 15) for y in range(-10, 0)])
    lab = new_tab(f"{server.url}?{link_query(drawing.setup, 0)}")
    lab.tool("brush")
    lab.drag((-3, -1), (3, -1))
    assert len(drawn_points(lab)) > 310
    lab.switch("Pocket")
    lab.go("Proof")
    lab.page.get_by_role("slider", name="Update").fill("2")
    other = new_tab(share(lab))
    same_run(lab, other)
    assert other.page.url.endswith("/Proof")
    assert (drawn_points(other) == drawn_points(lab)).all()


def test_a_damaged_link_gets_a_message_and_defaults(new_tab, server):
    lab = new_tab(f"{server.url}/?v=1&s=eNqrVi&t=3")
    expect(lab.page.get_by_role("alert")).to_contain_text("damaged")
    shows_step(lab, *sample("data1"), 0)


def test_a_saved_file_carries_the_upload_that_a_link_leaves_out(lab, new_tab, server):
    lab.upload("mine.csv", csv_of(*sample("overlap")))
    lab.click_at(4, 4)
    lab.go("Dual form")
    lab.page.get_by_role("slider", name="Update").fill("321")
    link = share(lab)
    expect(lab.page.get_by_role("dialog")).to_contain_text("nothing of your upload")
    saved = file_of(lab, "Set-up")
    assert json.loads(saved)["version"] == 2
    expect(new_tab(link).page.get_by_role("alert")).to_contain_text("Upload it to go on")

    other = new_tab(server.url)
    share(other)
    other.upload("set-up.json", saved, into="set-up")
    same_run(lab, other)
    expect(other.readout("points")).to_have_text("121")


def test_the_offline_page_steps_with_no_network(lab, new_tab, tmp_path):
    X, y = sample("data1")
    lab.upload("a.csv", b"</script><script>alert(1),<!--b,label\n" + csv_of(X, y))
    lab.press("Step forward")
    share(lab)
    (tmp_path / "run.html").write_bytes(file_of(lab, "Offline page"))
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


def test_the_picture_and_the_video_show_the_plot(lab_with):
    lab = lab_with(sample="li_hang")
    lab.press("Step forward")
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
