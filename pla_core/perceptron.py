"""The perceptron: visit a row, and if it is on the wrong side, add it to the weights.

    if  y·(w̃·x̃) ≤ 0:   w̃ ← w̃ + η·y·x̃

x̃ = (x₀, x) is a point with its bias input, y is its label, −1 or +1, and w̃ = (w₀, w) has the same shape as x̃.
The order of the visits is in `orders.py`, and step sizes other than η are in `rules.py`.
"""

from pla_core.arithmetic import Arithmetic
from pla_core.arrays import Floats
from pla_core.fast.finders import finder
from pla_core.walk import Walk


def perceptron(w: Floats, rows: Floats, arithmetic: Arithmetic, walk: Walk) -> None:
    """Train the (d+1,) weights `w` in place, on the (N, d+1) `rows` y·x̃. The finder reads that same array.

    The step is set by the entry in `rules.RULES`, and the test by `Arithmetic.limits`, from the zero rule, the threshold
    and the rule's `every_visit`. The finder skips rows by that test too, so widening only the `if` here has no effect.
    """
    dot, limits, step_size = arithmetic.dot, arithmetic.limits.data, arithmetic.step_size

    for row in walk.rows(finder(arithmetic, w)):  # every visit, less those that are surely right
        yx = rows[row]
        margin = dot(w, yx)  # y·score
        if margin < limits[row]:  # "≤ 0", unless a zero rule or a threshold says otherwise
            step = step_size(margin, row)  # η
            w += yx if step == 1 else step * yx  # the same either way, but multiplying takes time
            walk.record(step)
