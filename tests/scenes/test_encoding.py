import json

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from pla_lab.scenes.scene import Scene

NUMBERS = st.sampled_from([0, 0, 1, -1, 200, 70_000, 0.5, 2**40])


def decoded_columns(content):
    start = 4 + int.from_bytes(content[:4], "little")
    places = json.loads(content[4:start])["columns"]
    assert all((start + each["offset"]) % 8 == 0 for each in places)
    return [np.frombuffer(content, each["type"], each["length"], start + each["offset"]) for each in places]


def test_a_trailing_zero_makes_another_column():
    scene = Scene(2)
    assert [scene.column(values) for values in ([0, 1], [0, 1, 0], [0, 1])] == [0, 1, 0]


@settings(derandomize=True, max_examples=60)
@given(st.lists(st.lists(NUMBERS, max_size=9), max_size=8))
def test_every_column_comes_back_as_it_was_given(columns):
    scene = Scene(0)
    places = [scene.column(values) for values in columns]
    decoded = decoded_columns(scene.encode())
    assert [decoded[place].tolist() for place in places] == columns
