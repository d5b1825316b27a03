"""Seeded data sets. `RandomState` is used because numpy promises that its numbers never change."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.random import RandomState

from pla_core.arrays import Floats
from pla_core.declare import Declared, When, declare, when_entry
from pla_core.messages import InputError, Message
from pla_core.numerals import plain
from pla_core.settings import MAX_SEED
from pla_core.shapes import SHAPES, Source, in_cube

MOST_CELLS = 20_000_000
MOST_BATCHES = 100  # of as many points as are wanted, to find enough outside the margin


def _read_by_shape(name: str) -> When:
    return when_entry("shape", SHAPES, lambda shape: name in shape.reads)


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
    settings = replace(settings or GeneratorSettings(), **changes)
    return Sampler(settings).data(settings.data_seed)


class Sampler:
    """Data sets that differ only in their seed."""

    def __init__(self, settings: GeneratorSettings) -> None:
        self._settings, self._shape = settings, SHAPES[settings.shape]
        self._rng = RandomState(0)  # making one takes far longer than seeding it again

    def data(self, seed: int) -> Generated:
        self._rng.seed(seed)
        target = self._shape.target(self._rng, self._settings)
        return self._sample(target, self._settings.points, self._settings.noise)

    def unseen(self, seed: int, count: int, target: Floats | None = None) -> Generated:
        """New points from the same source and target, with their true labels: for measuring P[f ≠ g]."""
        if target is None:
            self._rng.seed(seed)
            target = self._shape.target(self._rng, self._settings)
        self._rng.seed([seed, 1])
        return self._sample(target, count, noise=0)

    def whole_cube(self, seed: int, count: int) -> Floats:
        """New points with no labels and no margin, which therefore serve any target."""
        self._rng.seed([seed, 1])
        return in_cube(self._rng, self._settings, count)

    def _sample(self, target: Floats, count: int, noise: float) -> Generated:
        settings = self._settings
        if count * settings.features > MOST_CELLS:
            raise InputError(
                "Points × features is past the limit of {limit:,}. Lower either.", limit=MOST_CELLS
            )
        # Noise is drawn after the points, so with noise every batch must keep its full size, or seeds would change.
        X, y = self._outside_margin(target, count, sparing=self._shape.point_by_point and not noise)
        classes = settings.classes if "classes" in self._shape.reads else 2
        y = _with_noise(self._rng, y, noise, classes) if noise else y
        return Generated(X, y, target if len(target) else None, classes)

    def _outside_margin(self, target: Floats, count: int, *, sparing: bool) -> tuple[Floats, Floats]:
        source, margin = Source(self._rng, self._settings, target), self._settings.margin
        points, labels, missing = [], [], count
        size = usual = max(count, 64)
        left = MOST_BATCHES * usual
        while left:
            X, y, distance = self._shape.draw(source, size)
            if distance.min() <= margin:
                kept = np.flatnonzero(distance > margin)
                X, y = X.take(kept, axis=0), y.take(kept)
            points.append(X[:missing])
            labels.append(y[:missing])
            missing, left = missing - len(y), left - size
            if missing <= 0:
                return np.concatenate(points), np.concatenate(labels)
            size = min(usual, left, 2 * missing + 64) if sparing else usual
        raise InputError(
            "A margin of {margin} leaves almost no room for points. Lower it.", margin=plain(margin)
        )


def _with_noise(rng: RandomState, y: Floats, noise: float, classes: int) -> Floats:
    flipped = rng.uniform(size=len(y)) < noise
    others = -y if classes == 2 else (y + np.floor(rng.uniform(1, classes, len(y)))) % classes
    return np.where(flipped, others, y)
