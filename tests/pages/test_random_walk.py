"""Seeded wandering through whatever widgets are on a page. Set WALK_STEPS and WALK_SEED to go further."""

import os
import random

import pytest

from pla_lab.session.lessons import LESSONS
from pla_lab.session.pages import PAGES
from pla_lab.text.i18n import say
from tests.pages.widgets import options_of

FILE = b"id,a,b,c,kind\n1,1,2,0,x\n2,3,1,5,y\n3,2,,1,y\n4,0,4,4,z\n5,1,1,1,x\n"
NUMBERS = [0, 1, 2, 3, 5, -1, 0.3, 0.5, 40, 1e-9, 1e9]
TEXTS = ["", "1, 2", "0 1 1", "nan, inf", "one", "1e300, 1", "0,0,0"]
# What each kind of widget may be given.
VALUES = {
    "button": lambda *_: [True],
    "checkbox": lambda *_: [True, False],
    "expandable": lambda *_: [True],
    "popover": lambda *_: [True],
    "number_input": lambda *_: NUMBERS,
    "text_input": lambda *_: TEXTS,
    "text_area": lambda *_: TEXTS,
    "selectbox": lambda part, _: options_of(part.proto),
    "button_group": lambda part, _: [[each] for each in options_of(part.proto)],
    "multiselect": lambda part, _: [options_of(part.proto)[:count] for count in range(4)],
    "tab_container": lambda _, visitor: [each.proto.label for each in visitor.every("tab")],
}


@pytest.mark.parametrize("page", PAGES)
def test_no_widget_raises(visitor_with, server, page):
    chance = random.Random(page + os.environ.get("WALK_SEED", ""))
    visitor = visitor_with(runs=20, max_updates=200).upload({"walk.csv": FILE}).go(page)
    for _ in range(int(os.environ.get("WALK_STEPS", 15))):
        usable = [each for each in visitor.every(*VALUES) if each.proto.id and not is_lesson(each)]
        part = chance.choice(usable)
        visitor.report(part, chance.choice(VALUES[part.kind](part, visitor)))
        assert "Traceback" not in server.log


def is_lesson(part):
    """A lesson would leave the page."""
    return part.kind == "button" and part.proto.label in {say(each.title) for each in LESSONS}
