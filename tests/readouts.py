import numpy as np

from pla_core import max_margin, train


def readouts_at(X, y, step=None, **options):
    """What the player must show at a step of the core's run, or else at its end."""
    run = train(X, y, **options)
    step = run.updates if step is None else step
    readouts = {"points": str(len(y)), "update": str(step), "mistakes": str(run.mistakes[step])}
    w, w_f = run.weights[step], max_margin(X, y).w_f
    if w_f is not None:
        cosine = min(1, w @ w_f / np.linalg.norm(w)) if w.any() else None
        readouts["angle"] = "–" if cosine is None else f"{np.degrees(np.arccos(cosine)):.2f}"
    return readouts


def csv_of(X, y):
    return "".join(",".join(map(repr, row)) + "\n" for row in np.column_stack([X, y]).tolist()).encode()
