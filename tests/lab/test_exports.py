import io
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from scipy.spatial import ConvexHull

from pla_core.theory.hulls import convex_hull
from pla_lab.exports.iterations import iteration_csv
from pla_lab.exports.python_code import as_python
from pla_lab.scenes.curves import envelope
from tests.session.acts import do, pick, session_with


@pytest.mark.parametrize(
    ("page", "settings"),
    [
        ("Playground", {}),
        ("Playground", {"algorithm": "pocket", "seed": 3, "init": "random", "sample": "overlap"}),
        ("Playground", {"source": "generate", "target": (0, 1, 2), "standardize": True}),
        ("Playground", {"source": "generate", "points": 900, "holdout": 0.25}),
        ("Playground", {"sample": "iris", "multiply": 0.3, "unit_rows": True}),
        ("Playground", {"sample": "iris", "multiclass": True, "epochs": 3, "algorithm": "averaged"}),
        (
            "Playground",
            {"sample": "xor", "lift": 2, "rule": "mira", "row_order": (4, 2, 3, 1), "holdout": 0.25},
        ),
        ("Playground", {"algorithm": "voted", "start": (1, 3, -4), "threshold": 1, "arithmetic": "float"}),
        ("Dual_form", {"sample": "xor", "kernel": "rbf"}),
    ],
)
def test_copied_python_reproduces_the_run(page, settings, tmp_path, monkeypatch):
    session = session_with(page, **settings)
    report = session.report()
    code, points = as_python(report, session.setup)
    monkeypatch.chdir(tmp_path)
    if points:
        Path("points.csv").write_bytes(points())
    exec(code, names := {})
    assert names["run"].picks.tolist() == report.run.picks.tolist()
    assert names["run"].scores(names["X"]).tolist() == report.run.scores(report.prepared.X).tolist()


def test_copied_python_keeps_the_visitors_own_picks():
    session = session_with(sample="li_hang")
    do(session, "take-over")
    pick(session, 2, 3)
    exec(as_python(session.report(), session.setup)[0], names := {})
    assert names["run"].picks.tolist() == [1, 2]


def test_the_iteration_table_is_the_textbooks():
    table = pd.read_csv(io.BytesIO(iteration_csv(session_with("Dual_form", sample="li_hang").report())))
    assert table["row"][1:].tolist() == [1, 3, 3, 3, 1, 3, 3]
    assert table["α of the row"][1:].tolist() == [1, 1, 2, 3, 2, 4, 5]
    assert table[["w[x1]", "w[x2]", "b", "mistakes"]].iloc[-1].tolist() == [1, 1, -3, 0]


def test_a_long_curve_keeps_its_spikes():
    values = np.zeros(50_000)
    values[[0, 12_345, 49_999]] = np.nan, 9, -4
    steps, outline = envelope(values)
    assert (outline.max(), outline.min(), steps.max()) == (9, -4, 49_999)
    assert abs(steps[outline.argmax()] - 12_345) < 300


def test_hulls_equal_scipys():
    points = np.random.default_rng(0).integers(0, 30, (200, 2)).astype(float)
    corners = convex_hull(points)
    following = np.roll(corners, -1, axis=0)
    area = (corners[:, 0] * following[:, 1] - corners[:, 1] * following[:, 0]).sum() / 2
    assert abs(area) == pytest.approx(ConvexHull(points).volume)
