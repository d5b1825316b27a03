"""What the site's page says by itself, since it must also speak before Python has loaded, or if it never does."""

from pla_lab.text.i18n import _


def page_words() -> dict[str, str]:
    return {
        "title": _("Perceptron Lab"),
        "theme": _("Light or dark"),
        "licences": _("Licences"),
        "working": _("Working…"),
        "cancel": _("Cancel"),
        "loading": _("Loading Python…"),
        "waiting": _("Loading Python. Your changes will follow…"),
        "opening": _("Loading Python, which runs in your browser. Later visits need no download."),
        "download": _("Part of this site could not be loaded. Check the connection and reload the page."),
        "browser": _("This browser cannot run Python. Use a recent Chrome, Edge, Firefox or Safari."),
        "crash": _("Python has stopped. Reload the page to go on with your work."),
        "disk": _(
            "This page needs a web server. In its folder, run: python3 -m http.server --bind 127.0.0.1"
        ),
    }
