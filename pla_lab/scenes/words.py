"""The player's own words, which travel with every scene so that it needs no translations itself."""

from pla_lab.text.i18n import _, template
from pla_lab.text.notation import in_notation


def player_words() -> dict[str, str]:
    return {
        "start": _("Go to start"),
        "back": _("Step back"),
        "play": _("Play"),
        "pause": _("Pause"),
        "forward": _("Step forward"),
        "end": _("Go to end"),
        "update": _("Update"),
        "speed": _("Speed"),
        "perSecond": template("{speed}/s"),
        "keys": _("Space plays and pauses. The arrow keys step. Home and End jump."),
        "tools": _("Tools"),
        "positive": _("Add +1 points"),
        "negative": _("Add −1 points"),
        "addClass": template("Add points of class {name}"),
        "brush": _("Brush in points of the last class chosen"),
        "move": _("Move a point or the view, or at update 0 the starting line"),
        "flip": _("Flip a point's class"),
        "erase": _("Erase points"),
        "probe": _("Probe: see the score at any spot"),
        "undo": _("Undo"),
        "redo": _("Redo"),
        "clear": _("Clear"),
        "takeOver": _("Be the algorithm"),
        "takeOverHelp": _("Choose each misclassified point yourself."),
        "unpick": _("Undo pick"),
        "finish": _("Let it finish"),
        "handBack": _("Done"),
        "forgetPicks": _("Forget my picks"),
        "byHand": _("Work it out by hand"),
        "byHandHelp": _(
            "After each pick, type the new w and b yourself. A link keeps this, to set as an exercise."
        ),
        "newWeights": _("New w"),
        "newBias": _("New b"),
        "checkTyped": _("Check"),
        "reveal": _("Show me"),
        "fit": _("Fit the view to the data"),
        "picture": _("Save this frame as PNG"),
        "video": _("Save the run as a video"),
        "recording": _("Recording. Press the video button again to cancel."),
        "noVideo": _("This browser cannot record video."),
        "present": _("Presenter mode"),
        "plane": _(
            "The plane. Shift and arrows move a cursor, N and P jump between points, Enter acts, + and − zoom."
        ),
        "points": _("Points"),
        "row": template("Row {row}"),
        "testRow": _("test point"),
        "noLine": _("w = 0, so there is no line"),
        "dragStart": _("Drag the grey line, or its arrow, to start from there"),
        "normal": in_notation("w"),
        "lineAway": _("The line is outside this view"),
        "turn": _("Drag to turn"),
        "details": _("Details"),
        "dismiss": _("Dismiss"),
    }
