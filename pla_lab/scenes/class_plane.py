"""The plane of a run with many classes: a region for each class, or with more than two features a lane."""

import numpy as np

from pla_core import MulticlassRun
from pla_core.arrays import Floats
from pla_lab.scenes.contract import Plane
from pla_lab.scenes.moving import add_opening, directions, mark_pick
from pla_lab.scenes.plane import line_series, mark_standing_pick, standing_points
from pla_lab.scenes.points import add_layer, as_plotly_text, plane_of
from pla_lab.scenes.subject import Subject
from pla_lab.text.i18n import _, say

LANE_WIDTH = 0.8  # the share of a lane that its points use


def class_plane(subject: Subject, run: MulticlassRun) -> Plane:
    scene, drawn = subject.scene, subject.drawn
    X, training = subject.report.prepared.scaling(drawn.X), len(drawn.train)
    tally = run.tally(drawn.train, X[training:] if training < len(X) else None)
    # An update changes two classes, so each class's weights are stored only for the steps that change them.
    changes = [
        np.append(True, (run.gained == place) | (run.lost == place)) for place in range(len(run.classes))
    ]
    vias = [scene.series(f"changes{place}", each.cumsum() - 1) for place, each in enumerate(changes)]
    weights = [
        scene.series(
            f"summed{place}",
            tally.weights[each, place],
            via=vias[place],
            digits=subject.digits,
            times=tally.unit,
        )
        for place, each in enumerate(changes)
    ]
    if len(subject.data.features) > 2:
        plane = _lanes(subject, run, X)
    else:
        plane = standing_points(subject)
        lines = [
            line_series(subject, f"line{place}", run.weights[each, place], vias[place])
            for place, each in enumerate(changes)
        ]
        _add_regions(subject, plane, lines, run.classes.tolist())
        mark_standing_pick(subject, plane)
    plane["rivals"] = {"rows": scene.columns(tally.rows), "weights": weights, "labels": run.classes.tolist()}
    return plane


def _add_regions(subject: Subject, plane: Plane, lines: list[str], labels: list[int]) -> None:
    add_layer(plane, {"type": "regions", "style": "current", "lines": lines, "labels": labels})
    if subject.answer and (captions := subject.settings.answer.captions):
        weights, via = subject.answer
        answers = [line_series(subject, f"answerLine{k}", weights[:, k], via) for k in range(len(labels))]
        words = say(captions.legend), say(captions.about)
        add_layer(plane, {"type": "borders", "style": "answer", "lines": answers, "labels": labels}, *words)
    words = _("boundary"), _("Each place is tinted by the class that scores highest there.")
    add_layer(plane, {"type": "borders", "style": "current", "lines": lines, "labels": labels}, *words)


def _lanes(subject: Subject, run: MulticlassRun, X: Floats) -> Plane:
    """Every lane is the same picture of the data, and holds the points that are taken for its class."""
    scene, count, labels = subject.scene, len(run.classes), run.classes.tolist()
    up, across = directions(X)[[0, -1]]
    low, high = (X @ across).min(), (X @ across).max()

    def within_lane(points: Floats) -> Floats:
        shares = np.clip((points @ across - (low + high) / 2) / ((high - low) or 1), -0.5, 0.5)
        return np.column_stack([LANE_WIDTH * shares, points @ up])

    titles = [_("the class that each point is taken for"), _("a fixed direction")]
    plane = plane_of(scene, subject.drawn, subject.data, within_lane(X), titles, "lanes")
    plane["bounds"][0] = [-0.5, count - 0.5]
    plane["ticks"] = [as_plotly_text(name[: max(2, 60 // count)]) for name in subject.report.classes]
    # k·x − k²/2 is highest for the k that is nearest to x.
    lines = [scene.series(f"lane{k}", [[-k * k / 2, k, 0]]) for k in range(count)]
    add_layer(plane, {"type": "regions", "style": "lanes", "lines": lines, "labels": labels})
    add_layer(plane, {"type": "borders", "style": "lanes", "lines": lines, "labels": labels})
    at = within_lane(subject.report.prepared.X[run.picks])
    at[:, 0] += run.guesses_after_updates()
    add_opening(subject, plane, X @ across)
    mark_pick(subject, plane, np.vstack([[0, 0], at]))
    return plane
