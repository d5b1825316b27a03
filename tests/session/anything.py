"""Seeded sessions with any data and any settings, and the acts of a visitor who might do anything."""

from contextlib import suppress
from dataclasses import replace

from pla_core import InputError
from pla_core.lift import monomial_count
from pla_lab.data.files import Upload
from pla_lab.data.tables import ColumnChoices
from pla_lab.session.session import Session
from pla_lab.session.settings import SETTINGS
from pla_lab.session.setup import Setup
from tests.session.acts import do

NUMBERS = {
    "points": [1, 2, 5, 12],
    "dimension": [1, 2, 3, 5],
    "classes": [2, 3, 4],
    "noise": [0, 0.2],
    "data_seed": [1, 2, 3],
    "degree": [1, 3],
    "gamma": [0.1, 2],
    "multiclass": [True],
    "threshold": [0, 0.5],
    "cap": [0.1],
    "lift": [2, 3],
    "epochs": [1, 2, 5],
    "rate": [0.01, 0.1, 2],
    "x0": [0, 0.5, -1],
    "patience": [1, 4],
    "keep_correcting": [True],
    "unit_rows": [True],
    "seed": [1, 7],
    "standardize": [True],
    "multiply": [0.1, 3],
    "holdout": [0.25, 0.9],
    "folds": [2, 3],
    "split_seed": [4],
    "fresh": [True],
}
CHOSEN = (
    "shape",
    "kernel",
    "rule",
    "order",
    "zero",
    "init",
    "arithmetic",
    "course",
    "reference",
    "curve",
    "table",
)
OPTIONS = NUMBERS | {name: list(SETTINGS[name].choices) for name in CHOSEN}


def table(rng, rows, features, classes, *, with_text):
    divisor = rng.choice([1, 1, 10])
    lines = [[*"abcde"[:features], *["colour"] * with_text, "label"]]
    for _ in range(rows):
        numbers = [str(rng.randint(-3, 3) / divisor) for _ in range(features)]
        lines.append([*numbers, *[rng.choice(["red", "blue", "grey"])] * with_text, rng.choice(classes)])
    return "".join(",".join(line) + "\n" for line in lines).encode()


def upload(session, rng):
    features, with_text = rng.choice([1, 2, 2, 2, 3, 5]), rng.random() < 0.3
    classes = rng.choice([["1", "-1"], ["0", "1"], ["cat", "dog", "emu"], ["甲", "乙", "丙", "丁"], ["1"]])
    content = table(rng, rng.choice([1, 2, 4, 8, 12]), features, classes, with_text=with_text)
    columns = (*"abcde"[:features], "colour") if with_text else None
    session.setup.use_upload(Upload.of("mine.csv", content), ColumnChoices("label", columns))
    if rng.random() < 0.3:
        test = Upload.of("test.csv", table(rng, 5, features, classes, with_text=with_text))
        session.setup.use_test(test.read_like(session.setup.reading, "test"))


def change_source(session, rng):
    source = rng.choice(["sample", "generate", "draw", "upload", "upload"])
    if source == "upload":
        upload(session, rng)
    else:
        session.setup.change(source=source, sample=rng.choice(["li_hang", "xor", "and"]))
    if source == "draw":
        for _ in range(rng.choice([1, 3, 6])):
            add(session, rng)


def choose_classes(session, rng):
    if (reading := session.setup.reading) and len(reading.dataset.classes) > 1:
        positive, negative = rng.sample(reading.dataset.classes, 2)
        session.setup.choose_columns(
            replace(reading.asked, positive=positive, negative=rng.choice([negative, None]))
        )


def choose_features(session, rng):
    if reading := session.setup.reading:
        names = [name for name in reading.upload.table.names if name != reading.choices.label]
        features = rng.sample(names, min(len(names), rng.choice([1, 2, 2, 3])))
        session.setup.choose_columns(replace(reading.asked, features=tuple(features)))


def _point(session, rng):
    data = session.dataset()
    labels = range(min(4, len(data.classes))) if session.setup.settings.multiclass else [-1, 1]
    return [*(rng.randint(-4, 4) / 2 for _ in data.features), rng.choice(labels)]


def add(session, rng):
    do(session, "add", points=[_point(session, rng)])


def move_or_erase(session, rng):
    data = session.dataset()
    if len(data.X):
        row = rng.randrange(len(data.X))
        old = [*data.X[row].tolist(), int(session.canvas().labels(data)[row])]
        do(session, "replace", pairs=[[old, rng.choice([None, _point(session, rng)])]])


def pick(session, rng):
    do(session, "take-over")
    for _ in range(4 * len(session.dataset().X[:1])):
        with suppress(InputError):
            do(session, "pick", row=rng.randint(1, len(session.dataset().X)), step=None)
    if stage := rng.choice(["finish", "hand-back", None]):
        do(session, stage)


def change_settings(session, rng):
    changes = {name: rng.choice(values) for name, values in OPTIONS.items() if rng.random() < 0.2}
    algorithm = rng.choice(["pla", "pla", "pocket", "averaged", "voted"])
    session.setup.change(**changes, algorithm=algorithm, max_updates=rng.choice([0, 1, 9, 30, 30]))


def type_vectors(session, rng):
    """Those settings whose length must fit the data."""
    rows, features = session.dataset().X.shape
    width = 1 + monomial_count(features, session.setup.settings.lift)
    vectors = {
        "start": [rng.randint(-9, 9) / 10 for _ in range(width)],
        "row_order": rng.sample(range(rows), rows),
        "probe": [rng.randint(-3, 3) for _ in range(features)],
    }
    session.setup.change(**{name: each for name, each in vectors.items() if rng.random() < 0.3})


def any_session(rng):
    session = Session(Setup({"points": 9}))
    acts = [change_settings, change_source]
    acts += [act for act in (choose_classes, choose_features, add, move_or_erase) if rng.random() < 0.3]
    acts += [type_vectors, *[pick] * (rng.random() < 0.25)]
    for act in acts:
        with suppress(InputError):
            act(session, rng)
    return session
