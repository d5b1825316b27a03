"""Students' programs as plain loops, which share no code with the product."""

from fractions import Fraction

import numpy as np

RATES = [0.1, 0.5, 0.01, 0.2, 0.05, 2]
# Two quirks of one group would contradict each other.
QUIRKS = {
    "first": "order",
    "zero-positive": "zero",
    "zero-negative": "zero",
    "truncated-score": "zero",
    "floats": "floats",
    "no-bias": "bias",
    "threshold": "bias",
    "bias-frozen": "bias",
    "bias-without-rate": "bias",
    "swapped": "labels",
    "labels-0-1": "labels",
    "ones": "start",
    "pocket": "answer",
    "averaged": "answer",
    "epochs": "order",
    "rate": "rate",
    "twice": "rate",
    "wrong-sign": "sign",
    "header": "header",
}


def program(X, y, quirks=(), rate=1, epochs=60):
    """Returns the answer as [b, *w], and [b, *w] after each update. It stops after `epochs` at the latest.

    Without the quirk "floats" it calculates as on paper, unless the data has too many digits for a tie.
    """
    on_paper = "floats" not in quirks and all(round(v, 2) == v for v in np.ravel(X).tolist())
    number = (lambda v: Fraction(repr(float(v)))) if on_paper else float
    rows = [([number(v) for v in x], int(label)) for x, label in zip(X, y, strict=True)]
    rows = rows[1:] if "header" in quirks else rows
    if "swapped" in quirks:
        rows = [(x, -label) for x, label in rows]
    if "labels-0-1" in quirks:
        rows = [(x, max(label, 0)) for x, label in rows]
    eta = number(rate) * (2 if "twice" in quirks else 1) * (-1 if "wrong-sign" in quirks else 1)
    x0 = 0 if "no-bias" in quirks else -1 if "threshold" in quirks else 1
    b, *w = [number("ones" in quirks)] * (len(X[0]) + 1)

    def score(x):
        total = number(0)
        for weight, value in zip(w, x, strict=True):
            total += weight * value
        return total + b * x0

    def is_mistake(x, label, score=score):
        if "zero-positive" in quirks:
            return (1 if score(x) >= 0 else -1) != label
        if "zero-negative" in quirks:
            return (1 if score(x) > 0 else -1) != label
        return label * (int(score(x)) if "truncated-score" in quirks else score(x)) <= 0

    def mistakes():
        return sum(
            label * score(x) <= 0 if "truncated-score" in quirks else is_mistake(x, label)
            for x, label in rows
        )

    trace, visited, best = [], [], (mistakes(), [b, *w])
    for _ in range(epochs):
        before = len(trace)
        for x, label in rows:
            wrong = is_mistake(x, label)
            if wrong:
                w = [weight + eta * label * value for weight, value in zip(w, x, strict=True)]
                if "bias-without-rate" in quirks:
                    b += label * (-1 if "wrong-sign" in quirks else 1)
                elif "bias-frozen" not in quirks:
                    b += eta * label * x0
                trace.append([b, *w])
                if "pocket" in quirks and mistakes() < best[0]:
                    best = mistakes(), [b, *w]
            visited.append([b, *w])
            if wrong and "first" in quirks:
                break
        if len(trace) == before and "epochs" not in quirks:
            break
    answer = best[1] if "pocket" in quirks else np.mean(visited, axis=0) if "averaged" in quirks else [b, *w]
    shown = slice("no-bias" in quirks, None)
    return np.array(answer, float)[shown], np.array(trace, float).reshape(-1, len(w) + 1)[:, shown]


def data(rng, kind):
    rows, features = int(rng.integers(*{"table": (4, 9)}.get(kind, (15, 50)))), int(rng.integers(2, 5))
    while True:
        X = rng.normal(size=(rows, features)) * 2 + rng.normal(size=features)
        X = {"table": np.round(X), "decimals": np.round(X, 1), "measured": np.round(X, 4)}.get(kind, X) + 0.0
        scores = X @ rng.normal(size=features) + rng.normal()
        y = np.where(scores > 0, 1.0, -1.0) * np.where((rng.random(rows) < 0.1) & (kind == "noisy"), -1, 1)
        keep = np.abs(scores) > 0.2
        if min((y[keep] > 0).sum(), (y[keep] < 0).sum()) >= 2:
            return X[keep], y[keep]


KINDS = ["table", "decimals", "measured", "floats", "noisy"]


def printed(values, rng, digits=4):
    """One of the ways in which programs print (b, w)."""
    style, text = rng.integers(4), [f"{value:.{digits}f}" for value in values]
    if style == 0:
        return str(np.array(values))
    if style == 1:
        return ", ".join(text)
    return ", ".join([*text[1:], text[0]]) if style == 2 else f"w = [{' '.join(text[1:])}], b = {text[0]}"


def homework(seed):
    """X, y, the student's quirks, their answer as [b, *w], and what they hand in, as keywords for `check`."""
    rng = np.random.default_rng(seed)
    X, y = data(rng, KINDS[seed % len(KINDS)])
    quirks = {QUIRKS[each]: each for each in rng.choice(list(QUIRKS), rng.integers(1, 3)).tolist()}
    quirks = sorted(quirks.values())
    stated = {"rate": float(rng.choice(RATES[:3]))} if {"floats", "bias-without-rate"} & {*quirks} else {}
    rate = float(rng.choice(RATES)) if "rate" in quirks else stated.get("rate", 1)
    stated = {} if "rate" in quirks else stated
    epochs = int(rng.integers(1, 11)) if "epochs" in quirks else int(rng.choice([20, 50]))
    answer, trace = program(X, y, quirks, rate, epochs)
    style, with_bias = rng.integers(2**32), "no-bias" not in quirks

    def text(values):
        return printed(values, np.random.default_rng(style)) if with_bias else str(values)

    if rng.random() < 0.25 and len(trace) and not {"pocket", "averaged"} & {*quirks}:
        return X, y, quirks, answer, {"trace": "\n".join(map(text, trace)), **stated}
    count = {"updates": len(trace)} if rng.random() < 0.5 else {}
    return X, y, quirks, answer, {"weights": text(answer), **count, **stated}
