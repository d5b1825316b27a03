"""What every view of a run shares: its series, verdict, readouts, narration and table."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from pla_core import KernelRun
from pla_core.arrays import Floats, Progress
from pla_core.examples import row_lengths
from pla_core.predictors import Weights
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
        {"label": say(each.label), "gesture": {"type": "set", "changes": each.changes}}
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
    run, prepared = report.two_class_run, report.prepared
    mistakes = run.count_mistakes(progress)
    said = verdict_spec(verdict(report, own_turn=showing.own_turn))
    scene = _scene(run.updates, said)
    scene.series("mistakes", mistakes, "whole")
    scene.series("answerMistakes", run.answer.count_mistakes(progress), "whole")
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
    return report.two_class_run.points(report.support if len(report.support) else np.zeros(1, np.intp))[:, 1:]


def _ending(report: RunReport, showing: Showing) -> str:
    if report.run.stop == "converged":
        return _("No mistake is left.")
    if showing.own_turn:
        return ""
    return {
        "budget": _("The budget is spent."),
        "patience": _("Patience has run out."),
        "epochs": _("The last epoch is over."),
    }[report.run.stop]


def _add_weights(scene: Scene, report: RunReport, reference: Reference | None) -> None:
    def add_series(name: str, lines: Floats) -> None:
        scene.series(f"w{name}", lines[:, 1:], "vector")
        scene.series(f"b{name}", lines[:, 0])

    answer, captions, facts = report.run.answer, report.settings.answer.captions, scene.spec["facts"]
    weights = shown = report.linear_run.weights
    with_bias = np.append(report.settings.x0, np.ones(weights.shape[1] - 1))
    add_series("", weights * with_bias)
    facts.append({"text": WEIGHTS, "help": _("The weights and the bias: a point's score is w·x + b.")})
    if captions and captions.weights and isinstance(answer, Weights):
        shown = answer.weights
        add_series("Answer", shown * with_bias)
        text = say(captions.weights.filled(w="{wAnswer}", b="{bAnswer}"))
        facts.append({"text": text, "help": say(captions.about)})
    if report.prepared.scaling.changes_units:
        add_series("Own", report.lines(shown))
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
    run, settings, rule = report.linear_run, report.settings, report.settings.update_rule
    sentence = (settings.threshold is not None and rule.threshold_sentence) or rule.sentence
    values: dict[str, Callable[[], Floats]] = {
        "margin": lambda: run.pick_scores() * report.prepared.train.y[run.picks] + 0.0,
        "length2": lambda: row_lengths(run.points(run.picks)) ** 2,
        "size": lambda: run.step_sizes,
    }
    for name, values_of in values.items():
        if f"{{{name}}}" in sentence.template or not rule.constant:
            scene.series(name, np.append(0, values_of()))
    sentence = sentence.filled(
        **{name: f"{{{name}}}" for name in ("row", "x", "score", "w", "b", *values)},
        rate=short(settings.rate),
        cap=short(settings.cap) if settings.cap else "∞",
        threshold=short(settings.threshold or 0),
    )
    times = "{size}·" if not rule.constant else "" if settings.rate == 1 else f"{short(settings.rate)}·"
    scene.spec["sentences"] = [
        template("At the start, w = {w} and b = {b}. Mistakes: {mistakes}."),
        *(say(sentence.filled(label=f"{sign}1", change=f"{sign} {times}x")) for sign in "+−"),
    ]


def table_tab(columns: list[tuple[str, str]]) -> Spec:
    """The textbook's table: update, picked row, then `columns` of (title, text), then the mistakes."""
    cells = [(_("update"), "{step}"), (_("row"), "{row}"), *columns, (_("mistakes"), "{mistakes}")]
    table = [
        {"title": title, "text": text, "fromStep": int(text in ("{row}", "{alpha}"))} for title, text in cells
    ]
    return {"name": "table", "title": _("Table"), "panels": [{"type": "table", "columns": table}]}


def add_probe(scene: Scene, report: RunReport, probe: tuple[float, ...] | None) -> None:
    """The score, distance and class that the answer gives one point, at every step."""
    data, answer, kind = report.prepared.train, report.run.answer, report.settings.answer
    if probe is None or len(probe) != len(data.features):
        return
    point = np.array([probe])
    scores, classes = answer.follow(report.prepared.scaling(point)[0])
    scene.series("probeScore", scores, "signed")
    scene.series("probeClass", classes, "signed")
    text = template("{point} scores {probeScore}: class {probeClass}")
    if isinstance(answer, Weights) and report.settings.space.straight:
        lines = report.lines(answer.weights)
        lengths = row_lengths(lines[:, 1:], at_zero=np.nan)
        scene.series("probeDistance", np.where(scores == 0, 0, np.abs(lines @ [1, *probe])) / lengths)
        text = template("{point} scores {probeScore}: class {probeClass}, at distance {probeDistance}")
    text = text.replace("{point}", vector(probe[:6]) if len(probe) <= 6 else "x")
    text = f"{say(kind.label)}: {text}" if kind.captions else text
    about = say(kind.captions.about) if kind.captions else _("By the current weights.")
    scene.spec["facts"].append(
        {"text": text, "help": about, "mark": "probe", "dismiss": {"type": "probe", "at": None}}
    )
    if scene.spec["plane"]["projection"] != "moving":
        at = on_number_line(point, np.zeros(1)).tolist()
        add_layer(scene.spec["plane"], {"type": "marks", "style": "probe", "at": at})
