"""What every view of a run shares: its series, verdict, readouts, narration and table."""

from dataclasses import dataclass

import numpy as np

from pla_core.arrays import Floats, Progress
from pla_core.examples import row_lengths
from pla_core.kernel_run import KernelRun
from pla_core.theory.proof import angles
from pla_lab.analysis.report import Reference, RunReport
from pla_lab.analysis.verdict import Verdict, verdict
from pla_lab.data.dataset import Dataset
from pla_lab.scenes.plane import add_layer, reference_help, support_table
from pla_lab.scenes.points import on_number_line, still_plane, untrained
from pla_lab.scenes.scene import Scene, Spec
from pla_lab.scenes.words import player_words
from pla_lab.text.formatting import short, vector
from pla_lab.text.i18n import _, language, say, template

WEIGHTS = "w = {w}   b = {b}"


@dataclass(frozen=True)
class Showing:
    """Choices about what is drawn, none of which changes the run."""

    target: tuple[float, ...] | None = None
    curve: str = "mistakes"
    probe: tuple[float, ...] | None = None
    own_turn: bool = False


def verdict_spec(said: Verdict) -> Spec:
    offers = [
        {"label": say(each.label), "gesture": {"type": "set", "group": each.group, "changes": each.changes}}
        for each in said.offers
    ]
    about = _("The bound is the most updates that the proof allows: R²/ρ², from a zero start.")
    return {"tone": said.tone, "parts": [say(part) for part in said.parts], "offers": offers, "help": about}


def _scene(steps: int, said: Spec) -> Scene:
    scene = Scene(steps)
    scene.series("step", np.arange(steps + 1), "whole")
    scene.spec |= {
        "verdict": said,
        "words": player_words(),
        "language": language.get().replace("_", "-"),
        "facts": [],
        "tabs": [],
    }
    return scene


def _readouts(steps: int, mistakes: str, count: int) -> list[Spec]:
    return [
        readout("update", _("Update"), "{step}", f"/ {steps}", _("How many updates have been made so far.")),
        readout("mistakes", _("Mistakes"), mistakes, f"/ {count}", _("Training points that are wrong now.")),
    ]


def readout(name: str, label: str, value: str, suffix: str, about: str) -> Spec:
    return {"name": name, "label": label, "value": value, "suffix": suffix, "help": about}


def idle_scene(dataset: Dataset, said: Verdict) -> Scene:
    """The points alone: there are none yet, or they could not be trained on."""
    scene = _scene(0, verdict_spec(said))
    if len(dataset.features) > 3:
        dataset = Dataset.empty(("", ""))
    scene.spec |= {
        "plane": still_plane(scene, untrained(dataset), dataset),
        "readouts": [
            *_readouts(0, "–" if len(dataset.y) else "0", len(dataset.y)),
            readout("angle", _("Angle to w_f"), "–", "", ""),
        ],
        "sentences": [""],
    }
    return scene


def begin_scene(
    report: RunReport, showing: Showing, progress: Progress | None
) -> tuple[Scene, Reference | None]:
    run, prepared = report.run, report.prepared
    mistakes = run.count_mistakes(progress)
    said = verdict_spec(verdict(report, own_turn=showing.own_turn))
    scene = _scene(run.updates, said)
    scene.series("mistakes", mistakes, "whole")
    scene.series("pocketStep", run.pocket_steps, "whole")
    scene.series("pocketMistakes", mistakes, "whole", via="pocketStep")
    # What is known about a picked row is stored once for the row, not once for each pick.
    scene.series("slot", np.append(0, np.searchsorted(report.support, run.picks)))
    scene.series("row", support_table(report, (prepared.rows + 1).astype(np.float64)), "whole", via="slot")
    scene.series(
        "x",
        support_table(report, prepared.X) if not report.settings.unit_rows else _unit_rows(report),
        "vector",
        "slot",
    )
    scene.series("score", np.append(0, run.pick_scores()), "signed")
    scene.series("sentence", np.append(0, np.where(prepared.train.y[run.picks] > 0, 1, 2)))
    scene.spec |= {
        "readouts": _readouts(run.updates, "{mistakes}", len(prepared.X)),
        "ending": _ending(report, showing),
    }
    if report.settings.unit_rows:
        about = _("It applies to every x and x₀ in the scores, updates and sums on this page.")
        scene.spec["facts"].append({"text": _("Each (x₀, x) is first divided by its length."), "help": about})
    if isinstance(run, KernelRun):
        scene.series("b", run.biases)
        return scene, None

    reference = report.reference(None if showing.target is None else np.array(showing.target))
    _add_weights(scene, report, reference)
    return scene, reference


def _unit_rows(report: RunReport) -> Floats:
    return report.run.examples.lifted(report.support if len(report.support) else slice(1))[:, 1:]


def _ending(report: RunReport, showing: Showing) -> str:
    if report.run.stop == "converged":
        return _("No mistake is left.")
    if showing.own_turn:
        return ""
    return _("The budget is spent.") if report.run.stop == "budget" else _("Patience has run out.")


def _add_weights(scene: Scene, report: RunReport, reference: Reference | None) -> None:
    weights, facts = report.run.weights, scene.spec["facts"]
    for name, via in (("", None), ("Pocket", "pocketStep")):
        scene.series(f"w{name}", weights[:, 1:], "vector", via)
        scene.series(f"b{name}", weights[:, 0] * report.settings.x0, via=via)
    facts.append({"text": WEIGHTS, "help": _("The weights and the bias: a point's score is w·x + b.")})
    pocket = report.settings.algorithm == "pocket"
    if pocket:
        about = _("The earliest weights with the fewest mistakes so far.")
        facts.append({"text": template("Pocket: w = {wPocket}   b = {bPocket}"), "help": about})
    if report.prepared.scaling.changes_units:
        lines, via = report.lines(weights), "pocketStep" if pocket else None
        scene.series("wOwn", lines[:, 1:], "vector", via)
        scene.series("bOwn", lines[:, 0], via=via)
        text = template("In the data's units: w = {wOwn}   b = {bOwn}")
        facts.append(
            {"text": text, "help": _("The weights just above, for points that have not been scaled.")}
        )

    label = _("Angle to best") if reference and reference.kind == "best" else _("Angle to w_f")
    about = _(
        "The angle between (w₀, w) and w_f. It counts the bias, so it is not the angle between the lines."
    )
    scene.series("angle", angles(weights, reference.unit) if reference else [np.nan], "angle")
    if reference:
        scene.series("dot", weights @ reference.unit)
        about = reference_help(reference) if reference.kind == "best" else about
    scene.spec["readouts"].append(readout("angle", label, "{angle}", "°", about))


def narrate_primal(scene: Scene, report: RunReport) -> None:
    rate = "" if report.settings.rate == 1 else f"{short(report.settings.rate)}·"
    update = template("Row {row} {x} is {label} but scored {score}, so w ← w {change} = {w}, b ← {b}.")
    scene.spec["sentences"] = [
        template("At the start, w = {w} and b = {b}. Mistakes: {mistakes}."),
        update.replace("{label}", "+1").replace("{change}", f"+ {rate}x"),
        update.replace("{label}", "−1").replace("{change}", f"− {rate}x"),
    ]


def table_tab(columns: list[tuple[str, str]]) -> Spec:
    """The textbook's table: update, picked row, then `columns` of (title, text), then the mistakes."""
    cells = [(_("update"), "{step}"), (_("row"), "{row}"), *columns, (_("mistakes"), "{mistakes}")]
    table = [
        {"title": title, "text": text, "fromStep": int(text in ("{row}", "{alpha}"))} for title, text in cells
    ]
    return {"name": "table", "title": _("Table"), "panels": [{"type": "table", "columns": table}]}


def add_probe(scene: Scene, report: RunReport, probe: tuple[float, ...] | None) -> None:
    """The score, distance and class of one point, at every step. Pocket answers with the pocket."""
    data, pocket = report.prepared.train, report.settings.algorithm == "pocket"
    if probe is None or len(probe) != len(data.features):
        return
    point, via = np.array([probe]), "pocketStep" if pocket else None
    scores, classes = report.run.follow(report.prepared.scaling(point)[0])
    scene.series("probeScore", scores, "signed", via)
    scene.series("probeClass", classes, "signed", via)
    text = template("{point} scores {probeScore}: class {probeClass}")
    if report.linear:
        lines = report.lines(report.run.weights)
        lengths = row_lengths(lines[:, 1:], at_zero=np.nan)
        distances = np.where(scores == 0, 0, np.abs(lines @ [1, *probe])) / lengths
        scene.series("probeDistance", distances, via=via)
        text = template("{point} scores {probeScore}: class {probeClass}, at distance {probeDistance}")
    text = text.replace("{point}", vector(probe[:6]) if len(probe) <= 6 else "x")
    text = f"{_('Pocket')}: {text}" if pocket else text
    about = _("By the pocket's weights.") if pocket else _("By the current weights.")
    scene.spec["facts"].append(
        {"text": text, "help": about, "mark": "probe", "dismiss": {"type": "probe", "at": None}}
    )
    if scene.spec["plane"]["projection"] != "moving":
        at = on_number_line(point, np.zeros(1)).tolist()
        add_layer(scene.spec["plane"], {"type": "marks", "style": "probe", "at": at})
