import re
import shlex

import pytest
from sklearn.linear_model import Perceptron

from pla_core import train
from pla_core.courses import COURSES
from tests.oracles import XOR, sample
from tests.server import ROOT

RECIPES = re.findall(
    r"^pla-lab (.*?)(?: +# (.*))?$", (ROOT / "docs" / "coursework.md").read_text("utf-8"), re.M
)


@pytest.mark.slow
@pytest.mark.parametrize(("words", "printed"), RECIPES)
def test_each_recipe_prints_what_it_promises(command, words, printed):
    code, out, err = command(*shlex.split(words))
    assert (code, err) == (0, "")
    assert printed
    assert printed in out


def test_every_course_has_a_recipe():
    assert {words.split("--course ")[1].split()[0] for words, _ in RECIPES if "--course" in words} == set(
        COURSES
    )


@pytest.mark.parametrize(("name", "rate"), [("data1", 1), ("overlap", 0.1), ("and", 0.1)])
def test_the_course_scikit_learn_gives_its_weights(name, rate):
    X, y = sample(name)
    run, peer = (
        train(X, y, course="scikit-learn", rate=rate),
        Perceptron(shuffle=False, tol=None, eta0=rate).fit(X, y),
    )
    assert [run.b, *run.w] == pytest.approx([*peer.intercept_, *peer.coef_[0]], abs=1e-9)


def test_your_own_epochs_win_over_a_courses_random_order(result):
    printed = result("fit", "--sample", "xor", "--course", "learning-from-data", "--epochs", 3)
    assert printed["updates_per_epoch"] == [4, 4, 4]
    assert train(*XOR, course="learning-from-data", epochs=3).updates_per_epoch.tolist() == [4, 4, 4]
