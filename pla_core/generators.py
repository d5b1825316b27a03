"""Seeded data sets. `RandomState` is used because numpy promises that its numbers never change."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.random import RandomState

from pla_core.arrays import Floats
from pla_core.declare import Choice, Declared, When, declare
from pla_core.messages import InputError, Message
from pla_core.settings import MAX_SEED

MOST_CELLS = 20_000_000


def _read_by_shape(name: str) -> When:
    return When(lambda chosen: name in SHAPE_SETTINGS[chosen.shape], "another --shape")


@dataclass(frozen=True, kw_only=True)
class GeneratorSettings(Declared):
    shape: str = declare(
        str,
        "line",
        Message("Shape"),
        Message("Where the points lie, and what gives them their labels."),
        choices={
            "line": Choice(Message("A target line")),
            "square": Choice(Message("Unit square, y = −x + 1")),
            "blobs": Choice(Message("Two blobs")),
            "xor": Choice(Message("XOR")),
            "circles": Choice(Message("Circles")),
            "semicircles": Choice(Message("Double semicircle")),
        },
        section="generator",
    )
    points: int = declare(
        int,
        100,
        Message("Points"),
        Message("How many points to draw."),
        low=1,
        high=1_000_000,
        section="generator",
        step=10,
    )
    dimension: int = declare(
        int,
        2,
        Message("Features"),
        Message("How many coordinates each point has."),
        low=1,
        high=500,
        section="generator",
        when=_read_by_shape("dimension"),
    )
    margin: float = declare(
        float,
        0.05,
        Message("Margin"),
        Message("No point is drawn nearer than this to the true boundary."),
        low=0.0,
        high=0.5,
        section="generator",
        step=0.01,
        when=_read_by_shape("margin"),
    )
    separation: float = declare(
        float,
        5.0,
        Message("Separation"),
        Message("The distance between the blobs' centres, or the gap between the semicircles."),
        low=-20.0,
        high=20.0,
        section="generator",
        step=0.5,
        when=_read_by_shape("separation"),
    )
    noise: float = declare(
        float,
        0.0,
        Message("Label noise"),
        Message("The chance that a label is flipped."),
        low=0.0,
        high=0.5,
        section="generator",
        step=0.01,
    )
    target: tuple[float, ...] | None = declare(
        tuple,
        None,
        Message("Target b, w₁, w₂, …"),
        Message("The true line b + w·x = 0. Without one, a random line is drawn."),
        low=-1e9,
        high=1e9,
        section="generator",
        when=_read_by_shape("target"),
        unset=Message("random"),
    )
    data_seed: int = declare(
        int,
        1,
        Message("Data seed"),
        Message("Each seed gives another data set."),
        low=0,
        high=MAX_SEED,
        section="generator",
    )


# The settings that each shape reads, beyond points, noise and data_seed.
SHAPE_SETTINGS = {
    "line": ("dimension", "margin", "target"),
    "square": ("margin",),
    "blobs": ("dimension", "separation"),
    "xor": ("margin",),
    "circles": ("margin",),
    "semicircles": ("separation",),
}


@dataclass(frozen=True, eq=False)
class Generated:
    X: Floats
    y: Floats
    target: Floats | None  # (b, w), for the shapes that are labelled by a line


def _target(rng: RandomState, recipe: GeneratorSettings) -> Floats | None:
    if recipe.shape != "line":
        return np.array([-1.0, 1.0, 1.0]) if recipe.shape == "square" else None
    if recipe.target is not None:
        if len(recipe.target) != recipe.dimension + 1 or not np.linalg.norm(recipe.target[1:]):
            raise InputError(
                "The target needs {count} numbers, b and then w, and w cannot be zero.",
                count=recipe.dimension + 1,
            )
        return np.array(recipe.target)
    if recipe.dimension == 2:
        through, other = rng.uniform(-1, 1, (2, 2))
        normal = np.array([other[1] - through[1], through[0] - other[0]])
    else:
        through, normal = rng.uniform(-0.5, 0.5, recipe.dimension), rng.standard_normal(recipe.dimension)
    return np.append(-normal @ through, normal)


def _draw(
    rng: RandomState, recipe: GeneratorSettings, target: Floats | None, count: int
) -> tuple[Floats, Floats]:
    """Points, each with its signed distance from the true boundary: ±∞ where the shape has none."""
    if target is not None:
        X = rng.uniform(0 if recipe.shape == "square" else -1, 1, (count, len(target) - 1))
        return X, (target[0] + X @ target[1:]) / np.linalg.norm(target[1:])
    if recipe.shape == "xor":
        X = rng.uniform(-1, 1, (count, 2))
        return X, -np.sign(X[:, 0] * X[:, 1]) * np.abs(X).min(axis=1)
    side = np.resize([1.0, -1.0], count)
    if recipe.shape == "blobs":
        centre = recipe.separation / 2 / np.sqrt(recipe.dimension)
        return rng.standard_normal((count, recipe.dimension)) + side[:, None] * centre, side * np.inf
    turn, depth = rng.uniform(size=(2, count))
    if recipe.shape == "circles":
        radius = np.sqrt(np.where(side > 0, 0.36 * depth, 0.36 + 1.08 * depth))
        return _polar(radius, 2 * np.pi * turn), 0.6 - radius
    # Radius 10 and thickness 5, as in Learning from Data, problem 3.1. The upper half is −1.
    X = _polar(np.sqrt(10**2 + (15**2 - 10**2) * depth), -side * np.pi * turn)
    return X + np.outer(side > 0, [12.5, -recipe.separation]), side * np.inf


def _polar(radius: Floats, angle: Floats) -> Floats:
    return np.column_stack([radius * np.cos(angle), radius * np.sin(angle)])


def _sample(rng: RandomState, recipe: GeneratorSettings, target: Floats | None) -> Generated:
    if "dimension" in SHAPE_SETTINGS[recipe.shape] and recipe.points * recipe.dimension > MOST_CELLS:
        raise InputError("Points × features is past the limit of {limit:,}. Lower either.", limit=MOST_CELLS)
    points, sides, kept = [], [], 0
    for _ in range(100):
        X, distance = _draw(rng, recipe, target, max(recipe.points, 64))
        clear = np.abs(distance) > recipe.margin
        points.append(X[clear])
        sides.append(np.sign(distance[clear]))
        kept += len(sides[-1])
        if kept >= recipe.points:
            flips = np.where(rng.uniform(size=recipe.points) < recipe.noise, -1, 1)
            y = np.concatenate(sides)[: recipe.points] * flips
            return Generated(np.concatenate(points)[: recipe.points], y, target)
    raise InputError(
        "A margin of {margin:g} leaves almost no room for points. Lower it.", margin=recipe.margin
    )


def generate(recipe: GeneratorSettings | None = None, **changes: Any) -> Generated:
    """Draw a data set. Keywords are the fields of `GeneratorSettings`.

    >>> generate(shape="square", points=20).X.shape
    (20, 2)
    """
    recipe = replace(recipe or GeneratorSettings(), **changes)
    rng = RandomState(recipe.data_seed)
    return _sample(rng, recipe, _target(rng, recipe))


def unseen_points(recipe: GeneratorSettings, count: int) -> Generated:
    """New points from the same source and target, with their true labels: for measuring P[f ≠ g]."""
    rng = RandomState(recipe.data_seed)
    target = _target(rng, recipe)
    rng.seed([recipe.data_seed, 1])
    return _sample(rng, replace(recipe, points=count, noise=0.0), target)
