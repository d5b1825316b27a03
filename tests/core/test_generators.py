import numpy as np
import pytest

from pla_core import GeneratorSettings, InputError, generate
from pla_core.generators import Sampler
from pla_core.shapes import SHAPES
from tests.oracles import lp_separable


@pytest.mark.parametrize("shape", SHAPES)
def test_a_seed_fixes_the_data(shape):
    first, again, other = (generate(shape=shape, points=77, data_seed=seed) for seed in (5, 5, 6))
    assert first.X.shape == (77, 2)
    assert set(first.y) == {-1, 1}
    assert first.X.tolist() == again.X.tolist() != other.X.tolist()


@pytest.mark.parametrize("dimension", [1, 2, 7])
def test_points_keep_their_margin_from_the_target(dimension):
    recipe = GeneratorSettings(dimension=dimension, margin=0.2)
    data = generate(recipe)
    for each in (data, Sampler(recipe).unseen(recipe.data_seed, 100)):
        distances = each.y * (data.target[0] + each.X @ data.target[1:]) / np.linalg.norm(data.target[1:])
        assert distances.min() > 0.2


def test_the_square_is_split_by_its_diagonal_and_noise_flips_its_share():
    data = generate(shape="square", points=20_000, noise=0.1)
    assert 0 <= data.X.min() < data.X.max() <= 1
    assert np.mean(np.sign(data.X.sum(axis=1) - 1) != data.y) == pytest.approx(0.1, abs=0.01)


@pytest.mark.parametrize(
    ("options", "separable"),
    [
        ({"shape": "xor"}, False),
        ({"shape": "circles"}, False),
        ({"shape": "semicircles"}, True),
        ({"shape": "semicircles", "separation": -5}, False),
        ({"shape": "blobs", "separation": 12}, True),
        ({"target": (0, 1, 0)}, True),
    ],
)
def test_separability_by_shape(options, separable):
    data = generate(points=300, **options)
    assert lp_separable(data.X, data.y) == separable


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"target": (1, 0, 0)}, "cannot be zero"),
        ({"target": (1, 2)}, "3 numbers"),
        ({"points": 10**6, "dimension": 500}, "limit"),
    ],
)
def test_impossible_recipes_are_refused(options, cause):
    with pytest.raises(InputError, match=cause):
        generate(**options)


@pytest.mark.parametrize("dimension", [1, 2, 5])
def test_many_blobs_stand_the_separation_apart(dimension):
    data = generate(shape="blobs", classes=7, points=7_000, dimension=dimension, separation=6)
    centres = np.array([data.X[data.y == k].mean(axis=0) for k in range(7)])
    assert np.bincount(data.y.astype(int)).tolist() == [1_000] * 7
    np.testing.assert_allclose(np.linalg.norm(np.diff(centres, axis=0), axis=1), 6, atol=0.2)


def test_noise_sends_a_label_to_any_other_class():
    clean, noisy = (generate(shape="blobs", classes=4, points=8_000, noise=noise).y for noise in (0, 0.3))
    shares = np.bincount(((noisy - clean) % 4).astype(int)) / 8_000
    np.testing.assert_allclose(shares, [0.7, 0.1, 0.1, 0.1], atol=0.015)
