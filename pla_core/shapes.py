"""The shapes that points are generated in. A seed must give the same points for ever, so no draw may move."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np
from numpy.random import RandomState

from pla_core.arrays import Bools, Floats
from pla_core.declare import Choice
from pla_core.messages import InputError, Message

if TYPE_CHECKING:
    from pla_core.generators import GeneratorSettings


@dataclass(frozen=True)
class Source:
    rng: RandomState
    settings: "GeneratorSettings"
    target: Floats  # the true line (b, w); empty if the shape has none


# Points, their labels, and how far each is from the true boundary: ∞ where the shape has none.
Batch = tuple[Floats, Floats, Floats]


def _by_side(X: Floats, signed_distance: Floats) -> Batch:
    return X, np.sign(signed_distance), np.abs(signed_distance)


def _typed_or_random_line(rng: RandomState, settings: "GeneratorSettings") -> Floats:
    if settings.target is not None:
        if len(settings.target) != settings.dimension + 1 or not np.linalg.norm(settings.target[1:]):
            raise InputError(
                "The target needs {count} numbers, b and then w, and w cannot be zero.",
                count=settings.dimension + 1,
            )
        return np.array(settings.target)
    if settings.dimension == 2:
        through, other = rng.uniform(-1, 1, (2, 2))
        normal = np.array([other[1] - through[1], through[0] - other[0]])
    else:
        through, normal = rng.uniform(-0.5, 0.5, settings.dimension), rng.standard_normal(settings.dimension)
    return np.concatenate([[-normal @ through], normal])


def in_cube(rng: RandomState, settings: "GeneratorSettings", count: int) -> Floats:
    """The numbers of `rng.uniform`, in half the time."""
    X, low = rng.random_sample((count, settings.features)), SHAPES[settings.shape].cube_from
    if low:
        X *= 1 - low
        X += low
    return X


def _split_cube(source: Source, count: int) -> Batch:
    X, b, w = in_cube(source.rng, source.settings, count), source.target[0], source.target[1:]
    distance = X.dot(w)
    distance += b
    distance /= w.dot(w) ** 0.5
    return _by_side(X, distance)


def _xor(source: Source, count: int) -> Batch:
    X = source.rng.uniform(-1, 1, (count, 2))
    return _by_side(X, -np.sign(X[:, 0] * X[:, 1]) * np.abs(X).min(axis=1))


def _blobs(source: Source, count: int) -> Batch:
    """Two lie on the diagonal. More stand in a ring, or in a row if there is one feature."""
    classes, dimension, apart = source.settings.classes, source.settings.dimension, source.settings.separation
    labels = np.array([1.0, -1.0]) if classes == 2 else np.arange(classes, dtype=np.float64)
    centres = np.zeros((classes, dimension))
    if classes == 2:
        centres += labels[:, None] * (apart / 2 / np.sqrt(dimension))
    elif dimension == 1:
        centres[:, 0] = (labels - labels.mean()) * apart
    else:
        centres[:, :2] = _polar(apart / 2 / np.sin(np.pi / classes), np.pi / 2 - 2 * np.pi * labels / classes)
    blob = np.arange(count) % classes
    return (
        source.rng.standard_normal((count, dimension)) + centres[blob],
        labels[blob],
        np.full(count, np.inf),
    )


def _circles(source: Source, count: int) -> Batch:
    turn, depth = source.rng.uniform(size=(2, count))
    radius = np.sqrt(np.where(_every_other(count), 0.36 * depth, 0.36 + 1.08 * depth))
    return _by_side(_polar(radius, 2 * np.pi * turn), 0.6 - radius)


def _semicircles(source: Source, count: int) -> Batch:
    """Radius 10 and thickness 5, as in Learning from Data, problem 3.1. The upper half is −1."""
    turn, depth = source.rng.uniform(size=(2, count))
    side = np.where(_every_other(count), 1.0, -1.0)
    X = _polar(np.sqrt(10**2 + (15**2 - 10**2) * depth), -side * np.pi * turn)
    return _by_side(X + np.outer(side > 0, [12.5, -source.settings.separation]), side * np.inf)


def _every_other(count: int) -> Bools:
    return np.arange(count) % 2 == 0


def _polar(radius: Floats | float, angle: Floats) -> Floats:
    return np.column_stack([radius * np.cos(angle), radius * np.sin(angle)])


@dataclass(frozen=True, kw_only=True)
class Shape(Choice):
    draw: Callable[[Source, int], Batch]
    reads: tuple[str, ...]  # the settings that it uses, beyond points, noise and data_seed
    target: Callable[[RandomState, "GeneratorSettings"], Floats] = lambda rng, settings: np.empty(0)
    cube_from: float | None = None  # if its points fill a cube that the target splits, from here to 1
    point_by_point: bool = False  # two small batches give the points of one large one


SHAPES = {
    "line": Shape(
        Message("A target line"),
        draw=_split_cube,
        reads=("dimension", "margin", "target"),
        target=_typed_or_random_line,
        cube_from=-1,
        point_by_point=True,
    ),
    "square": Shape(
        Message("Unit square, y = −x + 1"),
        draw=_split_cube,
        reads=("margin",),
        target=lambda rng, settings: np.array([-1.0, 1.0, 1.0]),
        cube_from=0,
        point_by_point=True,
    ),
    "blobs": Shape(Message("Blobs"), draw=_blobs, reads=("dimension", "classes", "separation")),
    "xor": Shape(Message("XOR"), draw=_xor, reads=("margin",), point_by_point=True),
    "circles": Shape(Message("Circles"), draw=_circles, reads=("margin",)),
    "semicircles": Shape(Message("Double semicircle"), draw=_semicircles, reads=("separation",)),
}
