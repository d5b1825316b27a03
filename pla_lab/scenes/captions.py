"""What every scene says, with or without a run: its verdict and its readouts."""

import numpy as np

from pla_lab.analysis.verdict import Verdict
from pla_lab.data.dataset import Dataset
from pla_lab.scenes.contract import Change, Readout, TextPanel
from pla_lab.scenes.points import still_plane, untrained
from pla_lab.scenes.scene import Scene
from pla_lab.scenes.words import player_words
from pla_lab.text.i18n import _, language, say


def captioned_scene(steps: int, said: Verdict, mistakes: str, rows: int) -> Scene:
    scene = Scene(steps)
    scene.series("step", np.arange(steps + 1), "whole")
    scene.spec["verdict"] = {
        "tone": said.tone,
        "parts": [say(part) for part in said.parts],
        "offers": [
            {"label": say(each.label), "gesture": {"type": "set", "changes": each.changes}}
            for each in said.offers
        ],
        "help": _(
            "Separable means that some boundary gets every point right. "
            "The bound is the most updates that the proof allows: R²/ρ², from a zero start."
        ),
    }
    scene.spec.update({"words": player_words(), "language": language.get().replace("_", "-")})
    scene.spec.update({"readouts": [], "facts": [], "tabs": [], "sentences": [""]})
    add_readout(
        scene, "update", _("Update"), "{step}", f"/ {steps}", _("How many updates have been made so far.")
    )
    add_readout(
        scene, "mistakes", _("Mistakes"), mistakes, f"/ {rows}", _("Training points that are wrong now.")
    )
    return scene


def add_readout(
    scene: Scene, name: str, label: str, value: str, suffix: str, about: str, *, foretells: bool = False
) -> None:
    scene.spec["readouts"].append(
        Readout(name=name, label=label, value=value, suffix=suffix, help=about, foretells=foretells)
    )


def add_fact(scene: Scene, text: str, about: str, *, foretells: bool = False) -> None:
    scene.spec["facts"].append({"text": text, "help": about, "foretells": foretells})


def text_panel(text: str) -> TextPanel:
    return {"type": "text", "text": text}


def add_question(scene: Scene) -> None:
    show: Change = {"type": "set", "changes": {"hide_future": False}}
    scene.spec["question"] = {
        "tone": "plain",
        "parts": [_("Will it converge?")],
        "offers": [{"label": _("Show the answer"), "gesture": show}],
        "help": _("Hides the verdict, w_f, the number of updates and the curves past the playhead."),
    }


def idle_scene(dataset: Dataset, said: Verdict, many_classes: bool = False) -> Scene:
    """The points alone: there are none yet, or they could not be trained on."""
    scene = captioned_scene(0, said, "–" if len(dataset.X) else "0", len(dataset.X))
    add_readout(scene, "angle", _("Angle to w_f"), "–", "", "")
    # More than three features are drawn by their distance from a boundary, and there is none.
    drawn = dataset if len(dataset.features) <= 3 else Dataset.empty(("", ""))
    scene.spec["plane"] = still_plane(scene, untrained(drawn, many_classes), drawn)
    scene.spec["plane"]["count"] = len(dataset.X)
    return scene
