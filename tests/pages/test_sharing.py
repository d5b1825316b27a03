import json

from pla_lab.session.saving import link_query
from tests.oracles import LI_HANG, sample
from tests.pages.screen import at, points, shows_run, verdict
from tests.pages.visitor import Visitor
from tests.readouts import csv_of
from tests.server import serve
from tests.session.acts import do, session_with


def share(visitor, step=0):
    return visitor.send("share", step=step).catch_up()


def links(visitor):
    return [each.proto.code_text for each in visitor.every("code")]


def same_run(one, other, step):
    assert (other.page, other.scene["cue"]["step"], verdict(other)) == (one.page, step, verdict(one))
    assert (at(other, step), other.added) == (at(one, step), one.added)


def test_a_link_restores_page_settings_points_and_playhead(arrive):
    drawing = session_with(source="draw")
    do(drawing, "add", points=[[x / 4, y / 4, -1] for x in range(-15, 15) for y in range(-10, 0)])
    visitor = arrive(f"?{link_query(drawing.setup, 0)}").add(0, -1, 1).choose("Algorithm", "Pocket")
    assert len(visitor.added) == 301
    same_run(visitor, arrive(*links(share(visitor.go("Proof"), 2))), 2)


def test_a_damaged_link_gets_a_message_and_defaults(arrive):
    visitor = arrive("?v=1&s=eNqrVi&t=3")
    assert "damaged" in visitor.alerts
    shows_run(visitor, *sample("data1"))


def test_a_saved_file_carries_the_upload_that_a_link_leaves_out(visitor, arrive):
    visitor.upload({"mine.csv": csv_of(*sample("overlap"))}).add(4, 4, 1).go("Dual_form")
    assert "nothing of your upload" in share(visitor, 321).text
    assert "Upload it to go on" in arrive(*links(visitor)).alerts
    saved = visitor.download("Set-up")
    assert json.loads(saved)["version"] == 2
    other = share(arrive()).upload({"set-up.json": saved}, into="set-up")
    same_run(visitor, other, 321)
    assert points(other) == 121


def test_one_tick_puts_a_small_table_in_a_link(visitor, arrive):
    share(visitor.upload({"mine.csv": csv_of(*LI_HANG)})).enter("Include my table in the link", True)
    assert "It restores this page" in visitor.text
    shows_run(arrive(*links(visitor)), *LI_HANG)


def test_a_new_servers_first_visit_may_be_to_any_page_and_its_links_lead_to_its_site(monkeypatch):
    monkeypatch.setenv("PLA_LAB_SITE", "https://lab.example/class")
    with serve() as server, Visitor(server.url) as visitor:
        on_site, in_app = links(share(visitor.open(page="Proof"), 3))
        assert (
            on_site == in_app.replace(f"{server.url}/Proof?", "https://lab.example/class/Proof/?") != in_app
        )
        assert len(links(visitor.go("Data"))) == 1  # which the site lacks
        assert "works on this machine only" in visitor.text
        assert "Rows in use" in visitor.text
        assert "Primal form: w = (0, 0)" in " ".join(at(visitor.go("Dual_form"), 0)["facts"])
