"""A link, a saved file or a lesson opened over a visitor's own work."""

from dataclasses import replace

from pla_lab.analysis.checking.settings import CheckSettings
from pla_lab.session.setup import Setup


def merged(own: Setup, opened: Setup) -> Setup:
    """Shows what `opened` shows. The visitor's edits, picks, uploads and answer stay, set aside where they clash."""
    own.end_replay()
    setup = replace(
        opened,
        uploaded=opened.uploaded or own.uploaded,
        readings=own.readings | opened.readings,
        histories=own.histories,
    )
    if opened.get(CheckSettings) == CheckSettings():
        setup.chosen = setup.chosen | own.get(CheckSettings).changes()
    displaced = own.value("printed") if own.value("printed") != setup.value("printed") else ""
    setup.earlier_printed = displaced or own.earlier_printed
    setup.keep_uploads([*own.earlier_uploads, *filter(None, [own.uploaded])])
    if opened.source == "sample" and opened.value("sample") not in opened.readings:
        setup.readings.pop(opened.value("sample"), None)

    shown = opened.history_of(opened.source_key)
    for key, incoming in opened.histories.items():
        history = setup.history_of(key)
        for handwork in (*incoming.aside, incoming.present):
            history.keep_aside(handwork)
        if incoming is shown or not history.present:
            history.switch_to(incoming.present)
    return setup
