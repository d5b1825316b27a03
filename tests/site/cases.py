"""Set-ups that between them use every entry of every table, and each fast path."""

from itertools import product
from random import Random

from pla_core.answers import ANSWERS
from pla_core.courses import COURSES
from pla_core.orders import ORDERS
from pla_core.rules import RULES
from pla_core.shapes import SHAPES
from pla_core.spaces import KERNELS
from pla_core.starts import STARTS
from pla_lab.data.samples import SAMPLES
from pla_lab.scenes.views import VIEWS
from pla_lab.session.lessons import LESSONS
from pla_lab.session.setup import Setup
from tests.session.anything import any_session

LARGEST_SEED = 2**32 - 1  # too large for a 32-bit index


def setups(seed):
    def made(page="Playground", **settings):
        generated = {"source": "generate", "points": 60, "noise": 0.1, "data_seed": seed}
        return Setup(generated | {"seed": LARGEST_SEED - seed, "max_updates": 150} | settings, page)

    for order, rule in product(ORDERS, RULES):
        given = {"row_order": tuple(7 * row % 60 for row in range(60))} if order == "given" else {}
        yield made(order=order, rule=rule, rate=0.1, **given)
    for shape, view in product(SHAPES, VIEWS):
        yield made(view, shape=shape, noise=0.0, order="random")
    for answer, lift in product(sorted(ANSWERS.keys() - {"dual"}), (1, 3)):
        yield made(algorithm=answer, lift=lift, holdout=0.3, split_seed=LARGEST_SEED)
        yield made(algorithm=answer, lift=lift, shape="blobs", classes=4, multiclass=True, order="reshuffled")
    for kernel, order in product(KERNELS, ("cyclic", "random")):
        yield made("Dual_form", kernel=kernel, order=order, shape="circles")
    for start in STARTS:
        yield made(init=start, threshold=0.5, dimension=3, standardize=True)
    for sample in SAMPLES:
        yield made(source="sample", sample=sample, rate=0.1)
    for course in COURSES:
        setup = made()
        setup.change(course=course)
        yield setup
    yield from (Setup(lesson.settings, lesson.page) for lesson in LESSONS)
    yield made(source="sample", sample="and", rate=0.1, arithmetic="float")
    yield made(max_updates=0)
    yield made(source="sample", sample="and", init="least-squares")  # which needs no update
    yield made(source="sample", sample="digits", multiclass=True, algorithm="averaged", epochs=2)
    yield made(data_seed=LARGEST_SEED, folds=3, table="visits", curve="loss", probe=(0.1, 0.2))
    yield made(dimension=30, unit_rows=True, order="shuffled", epochs=3, keep_correcting=True)
    yield made(points=30_000, algorithm="pocket", max_updates=2000)
    yield made(points=3000, dimension=12, order="first", max_updates=500)
    for answer in ("averaged", "voted"):  # more visits than 32 bits can count
        yield made(points=5000, noise=0.0, algorithm=answer, epochs=1_000_000, order="reshuffled")


def odd_setups(seeds):
    """Tiny tables full of ties, with edits, picks and any settings. Some are refused."""
    for seed in seeds:
        setup = any_session(rng := Random(seed)).setup
        setup.page = rng.choice(["Playground", "Proof", "Dual_form"])
        yield setup
