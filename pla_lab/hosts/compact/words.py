"""The front's own words, which travel with every answer."""

from pla_lab.exports.files import VISITS
from pla_lab.hosts.links import WITH_TABLE, WITH_TABLE_HELP
from pla_lab.session.panel import LESSONS_HINT
from pla_lab.text.i18n import _, say


def front_words() -> dict[str, str]:
    return {
        "title": _("Perceptron Lab"),
        "settings": _("Settings"),
        "views": _("Views"),
        "lessons": say(LESSONS_HINT),
        "about": _("Help"),
        "less": _("Less"),
        "greater": _("Greater"),
        "working": _("Working…"),
        "cancel": _("Cancel"),
        "dismiss": _("Dismiss"),
        "share": _("Save and share"),
        "link": _("Link"),
        "withTable": say(WITH_TABLE),
        "withTableHelp": say(WITH_TABLE_HELP),
        "copy": _("Copy"),
        "copied": _("Copied"),
        "files": _("Files"),
        "visits": say(VISITS),
        "pictures": _("For a picture or a video, use the buttons above the plot."),
        "python": _("Copy as Python"),
        "open": _("Open a saved set-up"),
    }
