"""Seeded wandering through whatever controls are on the screen. Set WALK_STEPS and WALK_SEED to go further."""

import os
import random

from playwright.sync_api import Error as Missed

CONTROLS = """:is([data-testid=stSidebar], [data-testid=stMain], [role=dialog]) :is(
    button:enabled, summary, input[type=number], input[type=text], input[type=range], [role=tab], [role=combobox],
    [data-testid=stCheckbox] label, [data-testid=plane], .pla-track
)"""
AVOIDED = """[data-name=video], [data-testid=stFileUploader] *, [data-testid=stSidebarHeader] *,
    [data-testid=stTooltipIcon] > [aria-label^=Help]"""
NUMBERS = ["0", "1", "2", "3", "5", "-1", "0.3", "0.5", "40", "1e-9", "1e9"]
TEXTS = ["", "1, 2", "0 1 1", "nan, inf", "one", "1e300, 1", "0,0,0"]
# The first control, from a random place in the list, that no dialog, menu or fold keeps from a click.
PICK = """([selector, from]) => {
    const controls = [...document.querySelectorAll(selector)].filter((node) => node.checkVisibility());
    const start = Math.floor(from * controls.length);
    return [...controls.slice(start), ...controls.slice(0, start)].find((node) => {
        node.scrollIntoView({ block: "nearest", behavior: "instant" });
        const { x, y, width, height } = node.getBoundingClientRect();
        return node.contains(document.elementFromPoint(x + width / 2, y + height / 2));
    });
}"""


def act(page, control, chance):
    kind = control.evaluate("node => node.role === 'combobox' ? node.role : node.type")
    if kind in ("number", "text"):
        control.fill(chance.choice(NUMBERS if kind == "number" else TEXTS))
        control.press("Enter")
    elif kind == "combobox":
        control.click()
        page.get_by_role("option").first.wait_for()
        chance.choice(page.get_by_role("option").all()).click()
    elif control.evaluate("node => node.matches('[data-testid=plane], .pla-track')"):
        width, height = control.evaluate("node => [node.clientWidth, node.clientHeight]")
        control.click(
            position={"x": width * chance.uniform(0.2, 0.8), "y": height * chance.uniform(0.3, 0.7)}
        )
    else:
        control.click()


def test_no_control_raises(lab_with, server):
    lab, chance = lab_with(runs=20), random.Random(os.environ.get("WALK_SEED", ""))
    lab.page.set_default_timeout(5000)
    steps, missed = int(os.environ.get("WALK_STEPS", 10)), []
    for _ in range(steps):
        control = lab.page.evaluate_handle(PICK, [f"{CONTROLS}:not({AVOIDED})", chance.random()])
        assert control.as_element(), "no control can be reached"
        try:
            act(lab.page, control, chance)
        except Missed as error:  # a rerun that was still going replaced the control
            missed.append(error.message)
            lab.page.keyboard.press("Escape")
        lab.settle(at_most_ms=2000)
        assert (lab.page.get_by_test_id("stException").count(), lab.errors) == (0, []), server.log
    assert len(missed) <= steps / 10, "\n\n".join(missed)
