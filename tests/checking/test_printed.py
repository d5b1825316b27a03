"""Reading what programs print."""

import numpy as np
import pytest

from pla_core import InputError
from pla_lab.analysis.checking.claim import read_claim


def lines(readings):
    return [each.values.tolist() for each in readings]


@pytest.mark.parametrize(
    "text",
    [
        "w = [ 1.  -2.5], b = 3",
        "b=3 w=(1,-2.5)",
        "w = [ 1.  -2.5]\nb = 3.0",
        "w =\n\n    1.0000\n   -2.5000\n\nb =\n\n     3",
        "w1 = 1, w2 = -2.5, bias = 3",
        "w₁ = 1，w₂ = −5/2，b = 3",
        "Final weights: [np.float64(1.0), np.float64(-2.5)]  Final bias: 3",
        "coef_ [[ 1.  -2.5]] intercept_ [3.]",
        "weights: tensor([ 1.0000, -2.5000], dtype=torch.float64), bias: tensor(3.)",
        "权重为：[1 -2.5] 偏置为：3",
        "最终的w=[1e0 -25e-1]，b=3",
        "{'w': array([ 1. , -2.5]), 'b': 3}",
        "Converged after 12 epochs.\nw: [1 -2.5] b: 3 accuracy: 1.0",
        "w1,w2,b\n1,-2.5,3",
    ],
)
def test_named_weights_have_one_reading(text):
    assert lines(read_claim(2, either=text).weights) == [[[3, 1, -2.5]]]


@pytest.mark.parametrize(
    "text",
    [
        "3,1,-2.5",
        "[ 3.   1.  -2.5]",
        "[[ 3. ]\n [ 1. ]\n [-2.5]]",
        "3\n1\n-2.5",
        "answer: 3 1 -2.5",
        "(array([3., 1.]), array([-2.5]))",
        "theta = [3 1], theta_0 = -2.5",
        "w0=3\nw1=1\nw2=-2.5",
        "The result after 4 passes: [3, 1, -2.5]",
    ],
)
def test_a_bias_with_no_name_may_stand_first_or_last(text):
    assert lines(read_claim(2, either=text).weights) == [[[3, 1, -2.5]], [[-2.5, 3, 1]]]


@pytest.mark.parametrize(
    "text",
    [
        "1,3,3\n0,2,2",
        "[[1. 3. 3.]\n [0. 2. 2.]]",
        "[[1, 3, 3], [0, 2, 2]]",
        "[array([1., 3., 3.]), array([0., 2., 2.])]",
        "[(array([3, 3]), 1), (array([2, 2]), 0)]",
        "1 1 3 3\n2 0 2 2",
        "step 1: 1 3 3\nstep 2: 0 2 2",
        "Epoch 1\nupdate 1: x=[3 3] y=1 w=[3 3] b=1\nupdate 2: x=[1 1] y=-1 w=[2 2] b=0\nDone",
        "w=[0 0] b=0 -> w=[3 3] b=1\nw=[3 3] b=1 -> w=[2 2] b=0",
        "w(1) = (3, 3), b(1) = 1\nw(2) = (2, 2), b(2) = 0",
        "第1次迭代：w=[3 3]，b=1\n第2次迭代：w=[2 2]，b=0",
        "| k | point | w | b |\n|---|---|---|---|\n| 1 | x1 | (3, 3) | 1 |\n| 2 | x3 | (2, 2) | 0 |",
        "update,row,label,w[x1],w[x2],b,mistakes\n1,1,1,3,3,1,1\n2,3,-1,2,2,0,1",
        "   b  w1  w2\n0  1   3   3\n1  0   2   2",
        "weights:\n1 3 3\n0 2 2",
        "1 3 3\n1 3 3\n0 2 2\n0 2 2",
    ],
)
def test_traces(text):
    assert [[1, 3, 3], [0, 2, 2]] in lines(read_claim(2, either=text).trace)


def test_numpy_wraps_a_long_vector():
    values = np.arange(40) / 8
    assert read_claim(39, either=str(values)).weights[0].values.tolist() == [values.tolist()]


@pytest.mark.parametrize("text", ["w=[1 2] b=3\nupdates: 17", "17 updates, 3 1 2", "更新次数：17", "17"])
def test_a_count_is_found_in_the_text(text):
    assert read_claim(2, either=text).updates == 17


def test_each_number_matches_to_its_own_digits():
    reading = read_claim(2, either="14, -32.27, 26.5").weights[0]
    assert reading.agrees(np.array([14.04, -32.2749, 26.46])).all()
    for other in ([14.3, -32.27, 26.5], [14, -32.276, 26.5], [14, -32.27, 26.56]):
        assert not reading.agrees(np.array(other)).any()


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "Give your final weights"),
        ("no idea", "No weights were found"),
        ("1 2 3 4 5", "Expected 2 weights"),
        ("w = [nan inf] b = 1", "overflowed"),
        ("1e999 1 1", "too large"),
        ("1 2 3\n1 2 4\n1 2\n1 2 5", "Line 3 has 2 numbers"),
        ("w=[1 2] b=1\nw=[2 3]", "in pairs"),
        pytest.param("1 2 3\n0 5 4\n" * 5_001, "limit for a trace", id="long"),
    ],
)
def test_refusals_name_their_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        read_claim(2, either=text)
