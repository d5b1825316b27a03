"""The panel of settings, described for the JavaScript that draws it."""

from contextlib import suppress
from dataclasses import dataclass

from pla_core import InputError
from pla_core.messages import Message
from pla_lab.hosts.compact.contract import Fold, PanelItem, PanelRemark, SettingsPanel
from pla_lab.hosts.compact.fields import enter, field_of
from pla_lab.hosts.compact.sources import EARLIER, choose_side, sides_summary, source_items, source_summary
from pla_lab.session.lessons import LESSONS
from pla_lab.session.panel import (
    SIDES,
    Remark,
    about_course,
    badges,
    controls,
    enter_probe,
    has_choice_of_reference,
    remarks,
    replay_remark,
    return_to_table,
    usual_order,
)
from pla_lab.session.session import Session
from pla_lab.session.settings import FOLDS, SETTINGS, describe
from pla_lab.text.i18n import language, say


@dataclass(frozen=True)
class Refused:
    typed: str | bool
    cause: Message
    amid: object  # see `standing`


def standing(session: Session, name: str, answers: int) -> object:
    """A refused text stays in its field, with its error, until this changes: the setting's value, or the data.

    A list or a switch cannot show a refused value, so its error lasts only until the count of `answers` changes.
    """
    setup, setting = session.setup, SETTINGS.get(name)
    if setting is None or setting.choices or setting.kind is bool:
        return answers
    return setup.value(name), setup.source_key


def take(session: Session, name: str, typed: str | bool) -> None:
    if name == "probe":
        enter_probe(session, str(typed))
    elif name in SIDES:
        choose_side(session.setup, name, str(typed))
    elif name == EARLIER:
        return_to_table(session.setup, str(typed))
    else:
        enter(session.setup, name, typed)


def all_remarks(session: Session) -> dict[str, Remark]:
    found = {"replay": replay} if (replay := replay_remark(session.setup)) else {}
    with suppress(InputError):  # the player says why there is no data
        found |= remarks(session)
    return found


def describe_panel(session: Session, refused: dict[str, Refused], reads_files: bool) -> SettingsPanel:
    items = [
        *source_items(session, reads_files),
        *(_remark(name, remark) for name, remark in all_remarks(session).items()),
        *_algorithm(session),
        *_course(session),
    ]
    # They are most of the panel, and a click on the plane changes none of them.
    setup, original = session.setup, session.original_or_none()
    folds = session.remember(
        "folds",
        (setup.values, setup.page, setup.test, original and original.features, dict(refused), language.get()),
        lambda: [fold for section in FOLDS if (fold := _fold(session, section))["items"]],
    )
    for item in (*items, *(item for fold in folds for item in fold["items"])):
        if item["kind"] != "remark" and (why := refused.get(item["name"])):
            item["error"] = say(why.cause)
            if item["kind"] in ("number", "numbers"):
                item["value"] = why.typed
    return {
        "items": items,
        "folds": folds,
        "lessons": [say(lesson.title) for lesson in LESSONS],
        "summary": [*_summary(session), *(badge for fold in folds for badge in fold["badges"])],
    }


def _remark(name: str, remark: Remark) -> PanelRemark:
    item: PanelRemark = {"kind": "remark", "name": name, "text": say(remark.text)}
    if action := remark.action:
        item["action"] = {
            "name": name,
            "label": say(action.label),
            "help": say(action.help) if action.help else "",
        }
    return item


def _algorithm(session: Session) -> list[PanelItem]:
    fields = [field_of(session.setup, name) for name in controls(session.setup, "algorithm")]
    for field in fields:
        field["kind"] = "buttons" if field["kind"] == "list" else field["kind"]
    return [*fields, *(field_of(session.setup, name) for name in _reference(session))]


def _reference(session: Session) -> list[str]:
    return ["reference"] if has_choice_of_reference(session) else []


def _course(session: Session) -> list[PanelItem]:
    about = " · ".join(map(say, about_course(session.setup)))
    remark: PanelRemark = {"kind": "remark", "name": "conventions", "text": about}
    return [field_of(session.setup, "course"), *([remark] if about else [])]


def _fold(session: Session, section: str) -> Fold:
    setup, unset = session.setup, {"order": usual_order(session)}
    items: list[PanelItem] = [field_of(setup, name, unset.get(name)) for name in controls(setup, section)]
    if section == "test" and (original := session.original_or_none()):
        probe = field_of(setup, "probe")
        probe["unset"] = ", ".join(original.features)[:60]
        items.append(probe)
    changed = [say(each) for each in badges(setup, section)]
    return {"name": section, "label": say(FOLDS[section]), "badges": changed, "items": items}


def _summary(session: Session) -> list[str]:
    setup = session.setup
    chosen = [
        SETTINGS[name].choices[value].label if SETTINGS[name].choices else describe(name, value)
        for name in (*setup.offered("algorithm"), "course")
        if (value := setup.value(name))
    ]
    recipe = [*setup.offered("generator"), *_reference(session)] if setup.source == "generate" else []
    generator = [
        describe(name, setup.value(name))
        for name in recipe
        if name != "shape" and setup.value(name) != SETTINGS[name].default
    ]
    notes = [remark.text for name, remark in all_remarks(session).items() if name in ("edited", "replay")]
    return [source_summary(setup), *sides_summary(setup), *map(say, (*generator, *notes, *chosen))]
