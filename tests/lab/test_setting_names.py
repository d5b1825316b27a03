"""A refusal names a setting as its reader knows it."""

import pickle
from contextvars import copy_context

import pytest

from pla_core import InputError, train
from pla_lab.commands.main import main
from pla_lab.session.settings import SETTINGS
from pla_lab.session.setup import Setup
from pla_lab.text.i18n import language, say


def said(message, code):
    return copy_context().run(lambda: language.set(code) and say(message))


def test_python_names_the_keyword():
    with pytest.raises(InputError, match=r"^max_updates must be a whole number") as refused:
        train([[1.0]], [1], max_updates=-1)
    assert str(pickle.loads(pickle.dumps(refused.value))) == str(refused.value)


def test_the_command_names_the_option(capsys):
    assert main(["fit", "--sample", "data1", "--max-updates", "-1"]) == 2
    assert capsys.readouterr().err.startswith("pla-lab: --max-updates must be a whole number")


@pytest.mark.parametrize("code", ["en", "zh_CN"])
def test_a_page_names_every_setting_by_its_label(code):
    for name, setting in SETTINGS.items():
        with pytest.raises(InputError) as refused:
            Setup().change(**{name: {}})
        assert said(refused.value.message, code).startswith(said(setting.label, code))
