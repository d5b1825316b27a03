import re
import shlex

import pytest

from tests.oracles import ROOT

RECIPES = re.findall(
    r"^pla-lab (.*?)(?: +# (.*))?$", (ROOT / "docs" / "coursework.md").read_text("utf-8"), re.M
)


@pytest.mark.parametrize(("words", "printed"), RECIPES)
def test_each_recipe_prints_what_it_promises(command, words, printed):
    code, out, err = command(*shlex.split(words))
    assert (code, err) == (0, "")
    assert printed
    assert printed in out
