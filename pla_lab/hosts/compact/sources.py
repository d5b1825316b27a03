"""The top of the panel: where the data comes from, and which of its classes are +1 and −1."""

from dataclasses import replace

from pla_lab.data.dataset import REST, class_name
from pla_lab.data.files import Reading
from pla_lab.hosts.compact.contract import Field, PanelItem
from pla_lab.hosts.compact.fields import field_of, options_of
from pla_lab.session.panel import (
    HOW_TO_DRAW,
    SIDES,
    earlier_tables,
    generator_controls,
    sample_titles,
    with_side,
)
from pla_lab.session.session import Session
from pla_lab.session.settings import SETTINGS
from pla_lab.session.setup import Setup
from pla_lab.text.i18n import _, say

EARLIER = "earlier"


def source_items(session: Session, reads_files: bool) -> list[PanelItem]:
    setup = session.setup
    sources = {name: say(each.label) for name, each in SETTINGS["source"].choices.items() if name != "upload"}
    source = field_of(setup, "source")
    source["kind"] = "buttons"
    source["options"] = options_of(({"upload": _("Yours")} if setup.uploaded else {}) | sources)
    items: list[PanelItem] = [source]
    if setup.source == "sample":
        sample = field_of(setup, "sample")
        sample["options"] = options_of({name: say(title) for name, title in sample_titles(setup).items()})
        sample["unlabelled"] = True
        items.append(sample)
    elif setup.source == "generate":
        shape, *others = (field_of(setup, name) for name in generator_controls(setup))
        shape["unlabelled"] = True
        items += [shape, *others]
    elif setup.source == "draw":
        items.append({"kind": "remark", "name": "draw", "text": say(HOW_TO_DRAW)})
    elif setup.earlier_uploads:
        items.append(_earlier_tables(setup))
    return items + _class_items(setup, reads_files or setup.source == "sample")


def _earlier_tables(setup: Setup) -> Field:
    """A link or a saved set-up with a table of its own puts the visitor's here, with what was drawn on it."""
    label = _("Back to an earlier table")
    titles = {key: say(title) for key, title in earlier_tables(setup).items()}
    options = options_of({"": label} | titles)
    return {
        "name": EARLIER,
        "kind": "list",
        "label": label,
        "value": "",
        "options": options,
        "unlabelled": True,
    }


def _class_items(setup: Setup, can_choose: bool) -> list[PanelItem]:
    if not (reading := _with_named_sides(setup)):
        return []
    if not can_choose:
        return [{"kind": "remark", "name": "sides", "text": " · ".join(sides_summary(setup))}]
    options = options_of({name: class_name(name) for name in (*reading.dataset.classes, REST)})
    return [
        Field(name=side, kind="list", label=say(label), value=getattr(reading.dataset, side), options=options)
        for side, label in SIDES.items()
    ]


def _with_named_sides(setup: Setup) -> Reading | None:
    reading = setup.reading
    plain = reading is None or (setup.source == "sample" and len(reading.dataset.classes) <= 2)
    return None if plain or setup.settings.multiclass else reading


def sides_summary(setup: Setup) -> list[str]:
    reading = _with_named_sides(setup)
    if not reading or (reading.dataset.positive.lstrip("+"), reading.dataset.negative) == ("1", "-1"):
        return []
    return [f"+1: {class_name(reading.dataset.positive)}", f"−1: {class_name(reading.dataset.negative)}"]


def source_summary(setup: Setup) -> str:
    if setup.source == "sample":
        return say(sample_titles(setup)[setup.value("sample")])
    if setup.source == "generate":
        return say(SETTINGS["shape"].choices[setup.value("shape")].label)
    return _("Your data") if setup.source == "upload" else _("Your drawing")


def choose_side(setup: Setup, side: str, name: str) -> None:
    if reading := setup.reading:
        sides = {each: getattr(reading.dataset, each) for each in SIDES}
        setup.choose_columns(
            with_side(replace(reading.asked, label=reading.choices.label), sides, side, name)
        )
