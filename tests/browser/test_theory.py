from playwright.sync_api import expect

from pla_lab.scenes.views import scene_of
from tests.browser.checks import picture
from tests.oracles import LI_HANG, XOR
from tests.scenes.playing import report_of
from tests.session.acts import do, pick, session_with

# The second scene comes just as a button is let go.
PLAY_AND_KEEP_GESTURES = """(scenes) => {
    const [{ Player }, { Scene }] = [bundled["player.js"], bundled["scene/scene.js"]];
    const [first, second] = scenes.map((bytes) => new Scene(Uint8Array.from(bytes)));
    player.dispose();
    window.sent = [];
    window.player = new Player(document.getElementById("player"), first, { send: (each) => sent.push(each) });
    addEventListener("pointerup", () => player.show(second), { capture: true, once: true });
}"""


def cells(lab, panel):
    rows = lab.page.locator(f"{panel} tbody tr")
    return [row.locator("td").all_inner_texts() for row in rows.all()]


def test_the_table_and_the_gram_matrix_follow_the_playhead(lab):
    lab.press("The textbook example")
    expect(lab.page.locator(".pla-table tbody tr")).to_have_count(8)
    assert cells(lab, ".pla-table")[3] == ["3", "3", "(1, 1)", "−1", "1"]
    lab.page.locator(".pla-table tbody tr").last.click()
    expect(lab.readout("update")).to_have_text("7")
    lab.go("Dual form")
    lab.tool("gram")
    assert cells(lab, ".pla-gram") == [["18", "21", "6", "2"], ["21", "25", "7", "0"], ["6", "7", "2", "5"]]
    expect(lab.page.locator(".pla-gram tr[aria-current] th")).to_have_text("3")


def test_be_the_algorithm(session_player):
    lab = session_player(sample="li_hang")
    lab.press("Be the algorithm")
    expect(lab.verdict).to_contain_text("Your turn")
    lab.click_at(3, 3)
    lab.click_at(4, 3)
    expect(lab.sentence).to_contain_text("Row 2 is +1 and scores 22")
    pixels = [lab.pixel(*x) for x in LI_HANG[0]]
    for row in (3, 3, 3, 2, 3, 3, 3, 1, 3, 3):
        lab.page.mouse.click(*pixels[row - 1])
    expect(lab.facts).to_have_text("w = (2, 1)   b = −5")
    expect(lab.verdict).to_contain_text("converges in 11 updates")
    lab.press("Undo pick")
    expect(lab.readout("update")).to_have_text("10")
    lab.press("Let it finish")
    expect(lab.readout("update")).to_have_text("11")
    lab.press("Done")
    lab.press("Forget my picks")
    expect(lab.verdict).to_contain_text("converges in 7 updates")


def test_a_kernels_boundary_parts_xor(show):
    lab = show(scene_of(report_of(*XOR, algorithm="dual", kernel="rbf"), "Dual_form"))
    expect(lab.readout("angle")).to_have_count(0)
    lab.press("Go to end")
    expect(lab.readout("mistakes")).to_have_text("0")
    image = picture(lab)
    for (x, y), label in (((0.1, 0.1), -1), ((0.1, 0.9), 1), ((0.9, 0.1), 1), ((0.9, 0.9), -1)):
        left, top = map(round, lab.pixel(x, y))
        red, _, blue = image[top, left]
        assert (blue > red) == (label > 0)


def test_a_click_before_a_new_scenes_first_frame_is_not_lost(player):
    session = session_with(sample="li_hang")
    do(session, "take-over")
    first = session.scene()
    pick(session, 1)
    player.page.evaluate(PLAY_AND_KEEP_GESTURES, [list(first), list(session.scene())])
    player.page.mouse.click(*player.drawn().pixel(1, 1))
    assert [(each["type"], each["row"]) for each in player.page.evaluate("sent")] == [("pick", 3)]
