"""The compact front's Python side, as its JavaScript sees it."""

import csv
import io
from unittest.mock import Mock
from urllib.parse import urlsplit

import pytest

from pla_core import generate, train
from pla_lab.data.progress import Interrupted, watched
from pla_lab.hosts.compact.front import Front
from pla_lab.session.saving import link_query
from pla_lab.session.settings import SETTINGS
from pla_lab.session.setup import Setup
from pla_lab.text.i18n import language


def ask(front, type, **request):
    front.receive({"type": type, "number": front.session.answered + 1, **request})
    return front.answer()


def enter(front, **typed):
    return [ask(front, "field", name=name, value=value) for name, value in typed.items()][-1]


def items(answer):
    panel = answer.state["panel"]
    return {each["name"]: each for part in (panel, *panel["folds"]) for each in part["items"]}


def test_the_first_screen_has_data_algorithm_and_course_and_the_rest_is_folded():
    answer = Front().answer()
    assert [each["name"] for each in answer.state["panel"]["items"]] == [
        "source",
        "sample",
        "algorithm",
        "course",
    ]
    assert [page["name"] for page in answer.state["pages"]] == ["Playground", "Proof", "Dual_form"]
    assert answer.spec["steps"] == 70


def test_every_setting_of_a_run_can_be_reached_and_takes_back_what_it_shows():
    seen = set()
    for page, typed in [
        ("Playground", {"source": "generate", "rule": "mira", "order": "sampled", "holding": True}),
        ("Playground", {"source": "generate", "shape": "blobs", "points": "20"}),
        ("Dual_form", {"sample": "li_hang", "kernel": "poly"}),
    ]:
        front = Front()
        ask(front, "view", page=page)
        fields = items(enter(front, max_updates="20", **typed))
        settings = front.session.setup.settings
        for name, field in fields.items():
            front.receive({"type": "field", "name": name, "value": field["value"]})
            assert front.session.setup.settings == settings, name
        assert items(front.answer()) == fields
        seen |= fields.keys()
    sections = {"generator", "algorithm", "training", "start", "variants", "scaling", "test"}
    assert {name for name, each in SETTINGS.items() if each.section in sections} <= seen


def test_typed_settings_give_the_cores_run_and_are_named_outside_their_fold():
    front, data = Front(), generate(points=30, data_seed=4)
    answer = enter(front, source="generate", points="３０", data_seed="4", rate="0.5", start="1, −2 3")
    assert (
        front.session.report().run.weights.tolist()
        == train(data.X, data.y, rate=0.5, start=(1, -2, 3)).weights.tolist()
    )
    assert {"Learning rate η: 0.5", "Points: 30"} <= set(answer.state["panel"]["summary"])
    assert items(enter(front, rate=""))["rate"]["value"] == "1"


@pytest.mark.parametrize(
    ("name", "typed", "cause"),
    [
        ("rate", "fast", "Learning rate η must be a number from 1e-9 to 1e9"),
        ("rate", "0,5", "Learning rate η must be a number"),
        ("rate", "nan", "Learning rate η must be a number"),
        ("epochs", "2.5", "Epochs must be a whole number"),
        ("start", "1, x", "is not a list of numbers"),
        ("probe", "1 2 3", "A point needs 2 numbers"),
    ],
)
def test_a_refused_value_stays_in_its_field_with_the_cause_and_changes_nothing(name, typed, cause):
    front = Front()
    field = items(enter(front, **{name: typed}))[name]
    assert (field["value"], front.session.setup.chosen) == (typed, {})
    assert cause in field["error"]


@pytest.mark.parametrize("ending", [{"rate": "1"}, {"course": "raschka"}, {"sample": "xor"}])
def test_a_refusal_outlasts_the_next_tap_until_its_setting_or_the_data_changes(ending):
    front = Front()
    assert "error" in items(enter(front, rate="0,5", algorithm="pocket"))["rate"]
    assert "error" not in items(enter(front, **ending))["rate"]


def test_taking_the_other_sides_class_swaps_the_sides():
    front = Front()
    enter(front, sample="iris")
    setosa, versicolor, _ = front.session.dataset().classes
    enter(front, negative=versicolor)
    fields = items(enter(front, positive=versicolor))
    assert (fields["positive"]["value"], fields["negative"]["value"]) == (versicolor, setosa)
    assert front.session.dataset().y.tolist() == [-1] * 50 + [1] * 50


def test_edits_can_be_set_aside_and_brought_back():
    front = Front()
    assert "edited" in items(ask(front, "add", points=[[2, 7, 1]]))
    assert ask(front, "act", name="edited").spec["plane"]["count"] == 100
    assert ask(front, "act", name="aside").spec["plane"]["count"] == 101


def test_a_link_and_a_saved_set_up_carry_the_run_to_another_front():
    front = Front(link=lambda page, query: f"https://school.example/{page}?{query}")
    ask(front, "add", points=[[2, 7, 1]])
    ask(front, "view", page="Proof")
    link = ask(front, "share", step=5).state["sharing"]["link"]["address"]
    assert urlsplit(link).path == "/Proof"
    for text in (link, ask(front, "export", name="set-up", step=5).file.decode()):
        opened = ask(Front(), "open", text=text)
        assert (opened.state["page"], opened.spec["steps"], opened.spec["cue"]["step"]) == ("Proof", 73, 5)


def test_what_only_the_full_app_has_is_said_and_a_damaged_file_changes_nothing():
    front = Front()
    link = f"/Experiments?{link_query(Setup({'source': 'upload', 'rate': 0.5}), 0)}"
    answer = ask(front, "open", text=link)
    assert [("full app" in each, "sample" in each) for each in answer.state["notices"]] == [
        (True, False),
        (False, True),
    ]
    answer = ask(front, "open", text="{")
    assert answer.state["notices"] == ["This file could not be opened. It is damaged or cut short."]
    assert (items(answer)["rate"]["value"], answer.spec["steps"]) == ("0.5", 70)


def test_every_file_on_offer_is_given_in_the_fronts_language():
    front = Front(language="zh_CN")
    sharing = ask(front, "share", step=0).state["sharing"]
    answers = [
        ask(front, "export", name=each["name"], step=0) for each in sharing["files"] + sharing["visits"]
    ]
    files = {each.state["file"]: each.file.decode("utf-8-sig") for each in answers}
    head, *rows = csv.reader(io.StringIO(files["updates.csv"]))
    assert (len(files), len(rows), head[0].isascii(), language.get()) == (6, 71, False, "en")
    made = {}
    exec(sharing["python"], made)
    assert made["run"].updates == 70


def test_cancelled_work_waits_until_it_is_asked_for_again():
    front = Front()
    front.receive({"type": "field", "name": "sample", "value": "overlap"})
    verdict = ask(front, "cancel").spec["verdict"]
    assert verdict["parts"] == ask(front, "refresh").spec["verdict"]["parts"] == ["Cancelled"]
    assert ask(front, "set", changes={}).spec["steps"] == 10_000


def test_a_file_that_is_interrupted_comes_with_the_next_answer():
    front = Front()
    front.answer()
    front.receive({"type": "export", "name": "iterations", "step": 0})
    with pytest.raises(Interrupted), watched(Mock(side_effect=Interrupted)):
        front.answer()
    assert ask(front, "refresh").state["file"] == "updates.csv"


def test_cancelling_a_file_leaves_the_run():
    front = Front()
    front.receive({"type": "export", "name": "iterations", "step": 0})
    answer = ask(front, "cancel")
    assert (answer.state["file"], answer.state["notices"], answer.spec["steps"]) == (None, [], 70)
