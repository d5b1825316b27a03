"""Seeded wandering through whatever controls are on the screen. Set WALK_STEPS and WALK_SEED to go further."""

import os
import random
from contextlib import suppress

import pytest
from playwright.sync_api import TimeoutError as Unreachable

CONTROLS = """:is([data-testid=stSidebar], [data-testid=stMain], [role=dialog]) :is(
    button:enabled, summary, input[type=number], input[type=text], input[type=range], [role=tab], [role=combobox],
    [data-testid=stCheckbox] label, [data-testid=plane], .pla-track
):visible"""
AVOIDED = """[data-name=video], [data-testid=stFileUploader] *, [data-testid=stSidebarHeader] *,
    [data-testid=stTooltipIcon] > [aria-label^=Help]"""
NUMBERS = ["0", "1", "2", "3", "5", "-1", "0.3", "0.5", "40", "1e-9", "1e9"]
TEXTS = ["", "1, 2", "0 1 1", "nan, inf", "one", "1e300, 1", "0,0,0"]
FILE = b"id,a,b,c,kind\n1,1,2,0,x\n2,3,1,5,y\n3,2,,1,y\n4,0,4,4,z\n5,1,1,1,x\n"


def act(page, control, chance):
    kind = control.evaluate(
        "node => node.role === 'combobox' || node.dataset.testid === 'plane' ? node.role : node.type"
    )
    if kind in ("number", "text"):
        control.fill(chance.choice(NUMBERS if kind == "number" else TEXTS))
        control.press("Enter")
    elif kind == "combobox":
        control.click()
        page.get_by_role("option").first.wait_for()
        chance.choice(page.get_by_role("option").all()).click()
    else:
        box = control.bounding_box()
        spot = {"x": box["width"] * chance.uniform(0.1, 0.9), "y": box["height"] * chance.uniform(0.3, 0.7)}
        control.click(position=spot)


@pytest.mark.parametrize("path", ["", "Data", "Proof", "Dual_form", "Experiments"])
def test_no_control_raises(new_tab, server, path):
    lab, chance = new_tab(f"{server.url}/{path}"), random.Random(path + os.environ.get("WALK_SEED", ""))
    lab.upload("walk.csv", FILE)
    lab.page.set_default_timeout(1500)
    steps, done = int(os.environ.get("WALK_STEPS", 30)), 0
    for _ in range(steps):
        controls = lab.page.locator(CONTROLS).and_(lab.page.locator(f":not({AVOIDED})"))
        try:
            with suppress(TypeError):  # the control went away before it could be measured
                act(lab.page, chance.choice(controls.all()), chance)
                done += 1
        except Unreachable:  # a dialog, a menu or presenter mode is in the way
            lab.page.keyboard.press("Escape")
        lab.settle(at_most_ms=2000)
        assert (lab.page.get_by_test_id("stException").count(), lab.errors) == (0, []), server.log
    assert done > steps / 3
