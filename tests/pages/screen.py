"""What the player shows of a visitor's scene."""

from tests.readouts import readouts_at
from tests.scenes.playing import played


def at(visitor, step=None):
    """Without a step, at the end."""
    (scene,) = played(visitor.encoded_scene, steps=[visitor.scene["steps"] if step is None else step])
    return scene["steps"][0]


def shows_run(visitor, X, y, **options):
    expected, shown = readouts_at(X, y, **options), at(visitor)["readouts"]
    shown["points"] = str(points(visitor))
    assert {name: shown[name] for name in expected} == expected


def points(visitor):
    return visitor.scene["plane"]["count"]


def verdict(visitor):
    return " · ".join(visitor.scene["verdict"]["parts"])


def legend(visitor):
    return [each["text"] for each in visitor.scene["plane"]["legend"]]
