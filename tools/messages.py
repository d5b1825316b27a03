"""`make messages`: brings the catalogues up to date with the texts in the source."""

import ast
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.pofile import read_po, write_po

from pla_lab.text.i18n import LANGUAGES, LOCALES

ROOT = Path(__file__).parent.parent
HEADER = """# The translations in this file are model-written. `make messages` brings its texts up to date.
msgid ""
msgstr ""
"Language: {code}\\n"
"Content-Type: text/plain; charset=utf-8\\n"

"""
TRANSLATING = {"_", "template", "Message", "InputError", "PastLimitError", "WrongPickError"}


def source_texts() -> list[str]:
    """Every text that a page or an export can show. The command line's own are in English only."""
    files = [
        file for folder in ("pla_core", "pla_lab", "pages") for file in sorted((ROOT / folder).rglob("*.py"))
    ]
    calls = [
        node
        for file in files
        if file.parent.name != "commands"
        for node in ast.walk(ast.parse(file.read_text("utf-8")))
        if isinstance(node, ast.Call) and getattr(node.func, "id", None) in TRANSLATING and node.args
    ]
    return list(
        dict.fromkeys(str(call.args[0].value) for call in calls if isinstance(call.args[0], ast.Constant))
    )


def update(code: str) -> None:
    path = LOCALES / f"{code}.po"
    with path.open("rb") as file:
        old = read_po(file)
    new = Catalog()
    for text in source_texts():
        entry = old.get(text)
        new.add(text, entry.string if entry else "").flags.clear()
    with path.open("wb") as file:
        file.write(HEADER.format(code=code).encode())
        write_po(file, new, width=0, omit_header=True)
    print(f"{path.name}: {sum(not entry.string for entry in new if entry.id)} texts to translate")


if __name__ == "__main__":
    for language in LANGUAGES.keys() - {"en"}:
        update(language)
