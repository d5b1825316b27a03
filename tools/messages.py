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
TRANSLATING = {"_", "template", "Message", "InputError"}


def source_texts() -> list[str]:
    """Every text that a page or an export can show. The command line's own are in English only."""
    nodes = [
        node
        for folder in ("pla_core", "pla_lab", "pages")
        for file in sorted((ROOT / folder).rglob("*.py"))
        if file.parent.name != "commands"
        for node in ast.walk(ast.parse(file.read_text("utf-8")))
    ]
    names = _with_subclasses(TRANSLATING, [node for node in nodes if isinstance(node, ast.ClassDef)])
    texts = [
        node.args[0]
        for node in nodes
        if isinstance(node, ast.Call) and getattr(node.func, "id", None) in names and node.args
    ]
    return list(dict.fromkeys(str(text.value) for text in texts if isinstance(text, ast.Constant)))


def _with_subclasses(names: set[str], classes: list[ast.ClassDef]) -> set[str]:
    more = {each.name for each in classes if names & set(map(ast.unparse, each.bases))} - names
    return _with_subclasses(names | more, classes) if more else names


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
