from string import Formatter

import pytest
from babel.messages.pofile import read_po

from pla_lab.text.i18n import LANGUAGES, LOCALES
from tools.messages import source_texts


def fields(text):
    return sorted((name, spec) for _, name, spec, _ in Formatter().parse(text) if name)


@pytest.mark.parametrize("code", LANGUAGES.keys() - {"en"})
def test_no_translation_is_missing_or_stale(code):
    with (LOCALES / f"{code}.po").open("rb") as file:
        entries = {entry.id: entry for entry in read_po(file) if entry.id}
    assert entries.keys() == set(source_texts()), "run `make messages`, then translate"
    for text, entry in entries.items():
        assert entry.string, text
        assert not entry.fuzzy, text
        assert fields(entry.string) == fields(text)
