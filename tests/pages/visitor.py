"""Works the app's pages as a person would, but without a browser. The benchmarks use this too."""

import html
import json
import re

from tests.pages.connection import Connection
from tests.pages.widgets import options_of


def added_points(document):
    """The points that a stored set-up has added by hand to data whose classes are +1 and −1."""
    handwork = json.loads(document).get("handwork", [])
    return [[*row[:-1], int(row[-1])] for each in handwork for row in each.get("added", []) if row]


def plain(markup):
    return html.unescape(re.sub("<[^>]*>", "", re.sub("</t[dh]>", "\t", markup))).replace("\xa0", " ")


def the_one(names, wanted):
    """The place of the name that is `wanted`, or else of the only one that holds it."""
    found = [place for place, name in enumerate(names) if name == wanted]
    found = found or [place for place, name in enumerate(names) if wanted in name]
    assert len(found) == 1, f"{wanted!r} among {names}"
    return found[0]


class Visitor(Connection):
    def open(self, query="", page=""):
        self.page = page
        return self.ask(query).wait().catch_up()

    def resume(self, earlier):
        """As a tab does after a reload, with what it kept of the `earlier` visit."""
        return self.post(restore=earlier.known["kept"] | {"step": 0}).catch_up()

    def go(self, page):
        return self.open(page="" if page == "Playground" else page)

    def find(self, label, *kinds):
        parts = self.every(*kinds)
        return parts[the_one([each.proto.label for each in parts], label)]

    def value(self, label, kind):
        return self.values[self.find(label, kind).proto.id]

    def report(self, part, value, form=()):
        """A button that submits a `form` reports its fields too, as pairs of a part and a value."""
        return self.ask(changes=[*form, (part, value)], fragment=part.fragment).wait().catch_up()

    def press(self, label, form=()):
        return self.report(self.find(label, "button"), True, form)

    def choose(self, label, option):
        part = self.find(label, "selectbox", "button_group")
        options = options_of(part.proto)
        option = options[the_one(options, option)]
        return self.report(part, option if part.kind == "selectbox" else [option])

    def enter(self, label, value):
        kinds = "number_input", "text_input", "text_area", "checkbox", "multiselect"
        return self.report(self.find(label, *kinds), value)

    def unfold(self, title):
        return self.report(self.find(title, "expandable", "popover"), True)

    def open_tab(self, title):
        return self.report(*self.every("tab_container"), self.find(title, "tab").proto.label)

    def upload(self, files, into="data"):
        """`files` are by name. Returns once the page has been drawn again."""
        if into == "data" and not self._boxes(into):
            self.choose("Data", "Upload")
        return self.report(*self._boxes(into), [self.put_file(*each) for each in files.items()])

    def _boxes(self, name):
        return [each for each in self.every("file_uploader") if f"-upload-{name}" in each.proto.id]

    def download(self, label):
        self.press(label)
        (path,) = re.findall(r'href: "\.(/downloads/\w+)"', "".join(self._html()))
        return self.request("GET", path)

    def send(self, kind, **details):
        """A gesture on the player. Returns once the new run is here, which may be before the rest of the page."""
        return self.post({"type": kind, "data": self.scene["controls"]["data"], **details})

    def add(self, *point):
        return self.send("add", points=[point])

    def _html(self):
        return [each.proto.body for each in self.every("html")]

    @property
    def text(self):
        """The notes, tables and captions."""
        return "\n".join([*map(plain, self._html()), *(each.proto.body for each in self.every("markdown"))])

    @property
    def alerts(self):
        return "\n".join(plain(each) for each in self._html() if 'role="alert"' in each)

    @property
    def rows(self):
        """The cells of every table, below its heading."""
        rows = re.findall("<tr>(<td>.*?)</tr>", "".join(self._html()), re.S)
        return [[plain(cell) for cell in row.split("</td>")[:-1]] for row in rows]

    @property
    def buttons(self):
        return [each.proto.label for each in self.every("button")]

    @property
    def added(self):
        return added_points(self.known["kept"]["document"])
