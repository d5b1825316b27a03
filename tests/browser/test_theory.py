from playwright.sync_api import expect

from tests.browser.checks import picture
from tests.browser.driver import serve
from tests.oracles import LI_HANG


def cells(lab, panel):
    rows = lab.page.locator(f"{panel} tbody tr")
    return [row.locator("td").all_inner_texts() for row in rows.all()]


def test_a_new_servers_first_visit_may_be_to_any_page(new_tab):
    with serve() as server:
        lab = new_tab(f"{server.url}/Proof")
        main = lab.page.get_by_test_id("stMain")
        expect(main).to_contain_text("reaches 1 at T = 2,060. This run: 70.")
        for page, text in [
            ("Data", "Rows in use"),
            ("Dual form", "Primal form: w = (0, 0)"),
            ("Experiments", "Runs: 1,000 · did not converge: 0"),
            ("Playground", "converges in 70 updates"),
        ]:
            lab.go(page)
            expect(main).to_contain_text(text)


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


def test_be_the_algorithm(lab_with):
    lab = lab_with(sample="li_hang")
    lab.press("Be the algorithm")
    expect(lab.verdict).to_contain_text("Your turn")
    lab.click_at(3, 3)
    lab.click_at(4, 3)
    expect(lab.sentence).to_contain_text("Row 2 is +1 and scores 22")
    for row in (3, 3, 3, 2, 3, 3, 3, 1, 3, 3):
        lab.click_at(*LI_HANG[0][row - 1])
    expect(lab.facts).to_have_text("w = (2, 1)   b = −5")
    expect(lab.verdict).to_contain_text("converges in 11 updates")
    lab.press("Undo pick")
    expect(lab.readout("update")).to_have_text("10")
    lab.press("Let it finish")
    expect(lab.readout("update")).to_have_text("11")
    lab.press("Done")
    lab.press("Forget my picks")
    expect(lab.verdict).to_contain_text("converges in 7 updates")


def test_xor_shows_its_witness_and_cycle_and_a_kernel_solves_it(lab):
    lab.press("XOR's cycle")
    expect(lab.facts).to_contain_text("update 4 is back at the weights of update 0")
    expect(lab.page.get_by_test_id("stMain")).to_contain_text("the same point, (0.5, 0.5)")
    lab.go("Dual form")
    lab.press("Use the RBF kernel")
    expect(lab.verdict).to_contain_text("Separable with this kernel")
    expect(lab.readout("angle")).to_have_count(0)
    lab.press("Go to end")
    expect(lab.readout("mistakes")).to_have_text("0")
    image = picture(lab)
    for (x, y), label in (((0.1, 0.1), -1), ((0.1, 0.9), 1), ((0.9, 0.1), 1), ((0.9, 0.9), -1)):
        left, top = map(round, lab.pixel(x, y))
        red, _, blue = image[top, left]
        assert (blue > red) == (label > 0)
