"""The score, distance and class that the answer gives one chosen point."""

import numpy as np

from pla_core import InputError
from pla_core.arrays import Floats
from pla_core.examples import row_lengths
from pla_core.predictors import Weights
from pla_lab.scenes.points import add_layer, class_names, placed
from pla_lab.scenes.subject import Subject
from pla_lab.text.formatting import short_vector
from pla_lab.text.i18n import _, say, template


def add_probe(subject: Subject) -> None:
    spec, probe, kind = subject.scene.spec, subject.display.probe, subject.settings.answer
    if probe is None or len(probe) != len(subject.data.features):
        return
    point, final = np.array([probe]), None
    try:
        text = _follow(subject, point).replace("{point}", short_vector(probe, 15) if len(probe) <= 6 else "x")
        final = template("The final answer, as in a file of predictions: {probeFinal}.")
    except InputError as error:
        text = _("This point cannot be scored. {cause}", cause=error.message)
    spec["facts"].append(
        {
            "text": f"{say(kind.label)}: {text}" if kind.captions else text,
            "help": say(kind.captions.about) if kind.captions else _("By the current weights."),
            "mark": "probe",
            "dismiss": {"type": "probe", "at": None},
        }
    )
    if final:
        spec["facts"].append({"text": final, "help": "", "foretells": True})
    if spec["plane"]["projection"] not in ("moving", "lanes"):
        add_layer(spec["plane"], {"type": "marks", "style": "probe", "at": placed(point).tolist()})


def _follow(subject: Subject, point: Floats) -> str:
    """Adds the point's series, and returns the text that names them."""
    scene, answer = subject.scene, subject.run.answer
    scores, classes = answer.follow(subject.report.prepared.scaling(point)[0], subject.progress)
    text = template("{point} now scores {probeScore}: class {probeClass}.")
    if subject.settings.multiclass:
        scene.series("probeScore", scores.max(axis=1))
        names, places = class_names(subject.data), classes
    else:
        scene.series("probeScore", scores, "signed")
        names, places = ["−1", "+1"], classes > 0
        if isinstance(answer, Weights) and subject.settings.space.straight:
            lines = subject.report.lines(answer.weights)
            sizes = np.where(scores == 0, 0, np.abs(lines @ np.append(1, point)))
            scene.series("probeDistance", sizes / row_lengths(lines[:, 1:], at_zero=np.nan))
            text = template(
                "{point} now scores {probeScore}: class {probeClass}, at distance {probeDistance}."
            )
    scene.names("probeClass", names, places)
    scene.names("probeFinal", names, places[-1:])
    return text
