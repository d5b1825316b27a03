"""The sidebar that every page shares."""

from collections.abc import Callable
from functools import partial

import streamlit as st

from pla_core import Settings
from pla_core.declare import declared
from pla_core.generators import SHAPE_SETTINGS
from pla_core.messages import Message
from pla_lab.data.edits import Edits
from pla_lab.data.preparation import USUAL_HOLDOUT, PreparationSettings
from pla_lab.hosts.streamlit.predict import predict_controls
from pla_lab.hosts.streamlit.uploads import describe_file, test_file_controls, upload_controls
from pla_lab.hosts.streamlit.visit import Visit
from pla_lab.hosts.streamlit.widgets import bound, choice, errors_shown, fold, note, setting
from pla_lab.session.lessons import LESSONS, Lesson
from pla_lab.session.setup import SourceSettings, changes_in
from pla_lab.text.i18n import _, say

Section = Callable[[Visit], None]


def sidebar(visit: Visit) -> None:
    st.html(f'<h1 class="pla-brand">{_("Perceptron Lab")}</h1>')
    with st.container(), errors_shown():
        _data(visit)
    with st.container():
        _algorithm(visit)
    with st.container(key="folds", gap=None):
        for title, section, changed in _folds(visit):
            if opened := fold(section.__name__, title, changed):
                with opened, errors_shown():
                    section(visit)
    st.caption(_("New here? Open a scene and press Play."))
    with st.container(key="lessons", horizontal=True, gap="xxsmall"):
        for lesson in LESSONS:
            st.button(say(lesson.title), on_click=partial(_open_lesson, visit, lesson))


def _folds(visit: Visit) -> list[tuple[Message, Section, list[Message]]]:
    setup = visit.setup
    about = declared(Settings) | declared(PreparationSettings)
    changes = changes_in(setup.settings) | changes_in(setup.preparation)

    def changed(*names: str) -> list[Message]:
        return [about[name].label for name in names if name in changes]

    conventions = changed("order", "zero", "rate", "x0", "init", "max_updates", "seed", "keep_correcting")
    tested = setup.preparation.holdout or (setup.source.kind == "upload" and setup.test_upload)
    return [
        (Message("Conventions"), _conventions, conventions),
        (Message("Scaling"), _scaling, changed("standardize", "unit_rows", "multiply")),
        (Message("Test set"), _test_set, [Message("on")] if tested else []),
        (Message("Predict"), predict_controls, []),
    ]


def _data(visit: Visit) -> None:
    setup, about = visit.setup, declared(SourceSettings)["kind"]

    def switch(kind: str) -> None:
        visit.wants_upload, visit.unsettled = kind == "upload" and setup.upload is None, None
        if not visit.wants_upload:
            setup.change("source", kind=kind)

    kind = "upload" if visit.wants_upload else setup.source.kind
    options = {name: say(each.label) for name, each in about.choices.items()}
    choice(
        "source", say(about.label), options, kind, switch, buttons=True, width="stretch", help=say(about.help)
    )
    if kind == "sample":
        setting(visit, "source", "sample", label_visibility="collapsed")
    elif kind == "generate":
        _recipe(visit)
    elif kind == "upload":
        upload_controls(visit)
    else:
        st.caption(_("Click the plane to add a point. Drag a point to move it, or the background to pan."))
    if setup.file or visit.unsettled:
        describe_file(visit)
    if edits := setup.edits_elsewhere:
        note(_("What you drew belongs to earlier settings of this data, and returns with them."))
        if (
            kind == "generate"
            and edits.added
            and len(edits.added[0]) == len(visit.session.dataset().features) + 1
        ):
            st.button(
                _("Add those points here"), on_click=setup.history.record, args=(Edits(added=edits.added),)
            )


def _recipe(visit: Visit) -> None:
    setting(visit, "recipe", "shape", label_visibility="collapsed")
    extra = SHAPE_SETTINGS[visit.setup.recipe.shape]
    steps = {"points": 10, "margin": 0.01, "noise": 0.01, "separation": 0.5}
    names = ["points", *(name for name in extra if name != "target"), "noise", "data_seed"]
    with st.container(horizontal=True, gap="xsmall"):
        for name in names:
            setting(visit, "recipe", name, step=steps.get(name, 1), width=126)
    if "target" in extra:
        setting(visit, "recipe", "target", placeholder=_("random"))


def _algorithm(visit: Visit) -> None:
    if visit.page == "Dual_form":
        setting(visit, "view", "kernel", buttons=True, width="stretch")
        if visit.setup.view.kernel == "poly":
            setting(visit, "settings", "degree")
        if visit.setup.view.kernel != "linear":
            setting(visit, "settings", "gamma")
    else:
        setting(visit, "settings", "algorithm", only=("pla", "pocket"), buttons=True, width="stretch")
    recipe = visit.setup.recipe if visit.setup.source.kind == "generate" else None
    if recipe and recipe.shape in ("line", "square") and visit.page in ("Playground", "Proof"):
        setting(visit, "view", "reference")


def _conventions(visit: Visit) -> None:
    setting(visit, "settings", "order")
    if visit.setup.settings.order == "sampled":
        setting(visit, "settings", "patience", placeholder=_("5 × rows"))
    setting(visit, "settings", "zero")
    setting(visit, "settings", "rate")
    setting(visit, "settings", "x0", step=1.0)
    if visit.page != "Dual_form":
        setting(visit, "settings", "init")
    setting(visit, "settings", "max_updates", step=100)
    if visit.page != "Experiments":
        setting(visit, "settings", "seed")
    setting(visit, "settings", "keep_correcting")


def _scaling(visit: Visit) -> None:
    setting(visit, "preparation", "standardize")
    setting(visit, "settings", "unit_rows")
    setting(visit, "preparation", "multiply", step=1.0)


def _test_set(visit: Visit) -> None:
    setup = visit.setup
    uploaded = setup.source.kind == "upload"
    if not (uploaded and setup.test_upload):
        held = setup.preparation.holdout > 0
        how = bound("holding", held, lambda on: setup.change("preparation", holdout=USUAL_HOLDOUT * on))
        st.toggle(_("Hold out rows"), held, **how)
        if held:
            setting(visit, "preparation", "holdout", step=0.05)
            setting(visit, "preparation", "split_seed")
    if uploaded:
        test_file_controls(visit)


def _open_lesson(visit: Visit, lesson: Lesson) -> None:
    visit.session.setup = lesson.applied_to(visit.setup)
    visit.wants_upload, visit.unsettled, visit.go_to = False, None, lesson.page
    visit.tip = visit.setup.fingerprint, lesson.watch
    visit.move_playhead(0, speed=lesson.speed, tab=lesson.tab)
