"""The plane of a run with one weight vector, on which the points stand still and the boundary moves."""

import numpy as np

from pla_core.arrays import Floats
from pla_core.derived import Vote
from pla_core.lift import monomials
from pla_lab.scenes.contract import Layer, LineLayer, Plane
from pla_lab.scenes.moving import WITHIN_THRESHOLD, distance_plane, margins_of, mark_pick
from pla_lab.scenes.points import add_key, add_layer, labels_among, placed, still_plane
from pla_lab.scenes.subject import Subject
from pla_lab.scenes.weights import reference_help
from pla_lab.text.i18n import _, say
from pla_lab.text.notation import in_notation


def linear_plane(subject: Subject) -> Plane:
    if len(subject.data.features) > (3 if subject.settings.space.straight else 2):
        return distance_plane(subject)
    plane, tally = standing_points(subject), subject.report.linear_run.tally(subject.drawn.train)
    _add_lines(subject, plane)
    mark_standing_pick(subject, plane)
    plane["margins"] = margins_of(subject, tally)
    settings = subject.settings
    if plane["projection"] == "flat" and settings.space.straight and not settings.answer.dual:
        _let_start_be_dragged(subject, plane)
    return plane


def standing_points(subject: Subject) -> Plane:
    plane, features = still_plane(subject.scene, subject.drawn, subject.data), len(subject.data.features)
    if subject.settings.lift > 1:
        corners = subject.report.prepared.scaling(np.array(plane["bounds"][:features]).T)
        plane["lift"] = {
            "powers": [[each.count(0), each.count(1)] for each in monomials(features, subject.settings.lift)],
            "bounds": corners.T.tolist() + plane["bounds"][features:],
        }
    return plane


def mark_standing_pick(subject: Subject, plane: Plane) -> None:
    picked = subject.data.take(subject.picked)
    at = placed(picked.X, labels_among(subject.report, picked), subject.drawn.classes)
    mark_pick(subject, plane, at, via="slot")


def line_series(
    subject: Subject, name: str, weights: Floats, via: str | None = None, shift: float = 0
) -> str:
    """Trained weights for each step, as the player draws them on a still plane. `shift` is added to every score."""
    straight, weights = subject.settings.space.straight, np.atleast_2d(weights)
    lines = subject.report.lines(weights) if straight else subject.with_bias(weights)
    lines[:, 0] += shift
    return subject.scene.series(name, _on_two_axes(lines), via=via)


def _on_two_axes(lines: Floats) -> Floats:
    """On a number line, nothing depends on the height."""
    return np.pad(lines, ((0, 0), (0, 1))) if lines.shape[1] == 2 else lines


def _as_drawn(subject: Subject, lines: Floats) -> Floats:
    """Lines in the data's units. On a lifted plane, each is a polynomial of degree 1 in the scaled features."""
    if subject.settings.space.straight:
        return _on_two_axes(lines)
    coordinates = subject.report.prepared.scaling.lines(np.eye(lines.shape[1]), 1)
    scaled = np.linalg.solve(coordinates.T, lines.T).T
    return np.pad(scaled, ((0, 0), (0, subject.weights.shape[1] - lines.shape[1])))


def add_band(
    subject: Subject, plane: Plane, style: str, weights: Floats, reach: float, text: str, about: str
) -> None:
    """Shades the places where `weights` score within `reach` of zero."""
    # With unit-length rows a score depends on the point's length, so the edges are no level lines of it.
    if plane["projection"] not in ("flat", "line") or subject.settings.unit_rows:
        return
    edges = [
        line_series(subject, f"{style}Edge{i}", weights, shift=side * reach) for i, side in enumerate((1, -1))
    ]
    plane["layers"].insert(1, {"type": "band", "style": style, "lines": edges})
    add_key(plane, style, text, about)


def _line(style: str, series: str) -> LineLayer:
    return {"type": "line", "style": style, "line": series}


def _add_lines(subject: Subject, plane: Plane) -> None:
    scene, settings, reference = subject.scene, subject.settings, subject.reference
    current = line_series(subject, "line", subject.weights)
    add_layer(plane, {"type": "tint", "style": "current", "line": current})
    if settings.threshold:
        add_band(
            subject, plane, "threshold", subject.weights, settings.threshold, *map(say, WITHIN_THRESHOLD)
        )
    if reference and reference.kind != "best":
        layer = _line("reference", line_series(subject, "referenceLine", reference.unit))
        add_layer(plane, layer, in_notation("w_f"), reference_help(reference))
    previous: LineLayer = {"type": "line", "style": "previous", "line": current, "lag": 1}
    add_layer(plane, previous, _("previous"), _("The line before this update."))
    _add_answer(subject, plane)
    for other in subject.others:
        if other.lines is not None and subject.is_straight(other.lines):
            line = scene.series(f"{other.name}.line", _as_drawn(subject, other.lines))
            add_layer(plane, _line("other", line))
            plane["legend"].append({"mark": "other", "text": other.label})
    if settings.space.straight:
        about = _("The line w·x + b = 0. Its arrow points to the +1 side.")
    else:
        about = _("The curve on which the score is zero.")
    add_layer(plane, _line("current", current), in_notation("w"), about)


def _add_answer(subject: Subject, plane: Plane) -> None:
    if (captions := subject.settings.answer.captions) is None:
        return
    words = say(captions.legend), say(captions.about)
    if subject.answer:
        add_layer(plane, _line("answer", line_series(subject, "answerLine", *subject.answer)), *words)
    elif isinstance(subject.run.answer, Vote) and plane["projection"] != "space":
        votes = subject.scene.series("votes", subject.run.lifetimes)
        zero = subject.settings.zero != "negative"
        layer: Layer = {
            "type": "votes",
            "style": "answer",
            "line": "line",
            "votes": votes,
            "zeroIsPositive": zero,
        }
        add_layer(plane, layer, *words)


def _let_start_be_dragged(subject: Subject, plane: Plane) -> None:
    # Row k is the trained coordinate k, x₀ = 1 among them, as a line in the data's units.
    coordinates = subject.report.prepared.scaling.lines(np.eye(3), 1)
    origin = -coordinates[1:, 0] / np.diag(coordinates)[1:] + 0.0
    plane["start"] = {
        "toTrained": [
            [1, *origin.tolist()],
            *(np.eye(3)[1:] / np.diag(coordinates)[1:, None]).tolist(),
        ],
        "length": float(f"{np.linalg.norm(subject.weights[0, 1:]):.3g}") or 1.0,
        "pivot": None if subject.settings.x0 else origin.tolist(),
    }
