import numpy as np
import pytest

from pla_lab.text.formatting import latex, short, short_vector, vector
from tests.scenes.node import in_node
from tools.contract import TARGET, typescript


def test_the_players_types_are_the_contracts():
    assert TARGET.read_text("utf-8") == typescript(), "run `make contract`"


@pytest.mark.parametrize(
    ("value", "digits", "text"),
    [
        (-0.0, 6, "0"),
        (0.1 + 0.2, 6, "0.3"),
        (-32.26874, 6, "−32.2687"),
        (0.125, 2, "0.13"),
        (-1234567.5, 6, "−1234568"),
        (999999.7, 6, "1000000"),
        (0.00001234, 6, "0.00001234"),
        (-1.5e-7, 6, "−1.5e-7"),
        (1.23456789e21, 4, "1.235e+21"),
    ],
)
def test_a_number_keeps_its_whole_part_and_so_many_digits(value, digits, text):
    assert short(value, digits) == text


def test_vectors_and_formulas_follow_the_same_rule():
    assert (vector([-1, 1e7]), short_vector([-1, 1e7])) == ("(-1, 10000000)", "(−1, 10000000)")
    assert latex(-1.5e-7) == r"(-1.5 \times 10^{-7})"


def test_python_and_the_player_write_every_number_alike():
    random = np.random.default_rng(0)
    spread = random.normal(size=1500) * 10.0 ** random.integers(-25, 25, 1500)
    halves = random.integers(-(10**7), 10**7, 500) / 2.0 ** random.integers(0, 9, 500)
    edges = np.outer(10.0 ** np.arange(-8, 23), [1, 1 - 1e-16, 1 - 4e-7, 1 - 6e-7, -1.5]).ravel()
    values = [0.0, 5e-324, 1e300, *spread.tolist(), *halves.tolist(), *edges.tolist()]
    cases = [(value, digits) for value in values for digits in (3, 6, 12, 17)]
    script = 'const { short } = await load("scene/numbers.js"); return given.map((each) => short(...each));'
    assert in_node(script, cases) == [short(*case) for case in cases]
