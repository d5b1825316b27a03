"""Seeded data sets. `RandomState` is used because numpy promises that its numbers never change."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.random import RandomState

from pla_core.arrays import Floats
from pla_core.declare import Declared, When, declare
from pla_core.messages import InputError, Message
from pla_core.settings import MAX_SEED
from pla_core.shapes import SHAPES, Source

MOST_CELLS = 20_000_000


def _read_by_shape(name: str) -> When:
    return When(lambda chosen: name in SHAPES[chosen.shape].reads, "another --shape")


@dataclass(frozen=True, kw_only=True)
class GeneratorSettings(Declared):
    shape: str = declare(
        str,
        "line",
        Message("Shape"),
        Message("Where the points lie, and what gives them their labels."),
        choices=SHAPES,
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
    classes: int = declare(
        int,
        2,
        Message("Classes"),
        Message("How many blobs there are, each a class of its own."),
        low=2,
        high=10,
        section="generator",
        when=_read_by_shape("classes"),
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
        Message("The distance between neighbouring blobs' centres, or the gap between the semicircles."),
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

    @property
    def features(self) -> int:
        return self.dimension if "dimension" in SHAPES[self.shape].reads else 2


@dataclass(frozen=True, eq=False)
class Generated:
    X: Floats
    y: Floats  # −1 and +1; with more than two classes, 0, 1, 2, …
    target: Floats | None  # (b, w), for the shapes that are labelled by a line
    classes: int = 2


def generate(settings: GeneratorSettings | None = None, **changes: Any) -> Generated:
    """Draw a data set. Keywords are the fields of `GeneratorSettings`.

    >>> generate(shape="square", points=20).X.shape
    (20, 2)
    """
    return _sample(_source(replace(settings or GeneratorSettings(), **changes)))


def unseen_points(settings: GeneratorSettings, count: int) -> Generated:
    """New points from the same source and target, with their true labels: for measuring P[f ≠ g]."""
    source = _source(replace(settings, points=count, noise=0.0))
    source.rng.seed([settings.data_seed, 1])
    return _sample(source)


def _source(settings: GeneratorSettings) -> Source:
    rng = RandomState(settings.data_seed)
    return Source(rng, settings, SHAPES[settings.shape].target(rng, settings))


def _sample(source: Source) -> Generated:
    settings, shape = source.settings, SHAPES[source.settings.shape]
    if settings.points * settings.features > MOST_CELLS:
        raise InputError("Points × features is past the limit of {limit:,}. Lower either.", limit=MOST_CELLS)
    points, labels = [], []
    for _ in range(100):
        X, y, distance = shape.draw(source, max(settings.points, 64))
        points.append(X[distance > settings.margin])
        labels.append(y[distance > settings.margin])
        if sum(map(len, labels)) >= settings.points:
            classes = settings.classes if "classes" in shape.reads else 2
            y = _with_noise(source, np.concatenate(labels)[: settings.points], classes)
            target = source.target if len(source.target) else None
            return Generated(np.concatenate(points)[: settings.points], y, target, classes)
    raise InputError(
        "A margin of {margin:g} leaves almost no room for points. Lower it.", margin=settings.margin
    )


def _with_noise(source: Source, y: Floats, classes: int) -> Floats:
    flipped = source.rng.uniform(size=len(y)) < source.settings.noise
    others = -y if classes == 2 else (y + np.floor(source.rng.uniform(1, classes, len(y)))) % classes
    return np.where(flipped, others, y)
