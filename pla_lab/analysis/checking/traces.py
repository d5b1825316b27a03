"""Matching a trace: to a program's path, or step by step in an order of its own."""

from collections.abc import Iterator
from dataclasses import replace
from math import inf, log2

import numpy as np

from pla_core.arrays import Floats, Ints
from pla_core.derived import Pocket
from pla_lab.analysis.checking.chance import evidence
from pla_lab.analysis.checking.changes import OWN_ORDER, Change
from pla_lab.analysis.checking.claim import Claim
from pla_lab.analysis.checking.endings import Endings, Explanation, at_scale
from pla_lab.analysis.checking.program import Task
from pla_lab.analysis.checking.steps import Judged


def along_path(claim: Claim, endings: Endings, printing: Floats) -> tuple[list[Explanation], bool]:
    """Also whether the trace agrees with the path as far as that goes."""
    found, agrees, run = [], False, endings.path.run
    for trace in claim.trace:
        for steps in _printed_steps(run.weights, len(trace)):
            part, lines = trace.take(slice(len(steps))), run.weights[steps] * endings.signs @ printing
            low, high = part.scale_range(lines)
            span = low.max(initial=0), high.min()
            scaled = at_scale(endings.program, *span)
            agrees |= scaled is not None
            if scaled is None or len(steps) < len(trace):
                continue
            bits = 0 if _is_one_off(endings, steps[-1]) else evidence(part, lines * scaled[1])
            for reading in claim.weights:
                ended = endings.explanations(reading, printing, span, inf, earliest=steps[-1])
                found += [replace(each, reading=trace, evidence=each.evidence + bits) for each in ended]
            if not claim.weights and (claim.updates is None or steps[-1] <= claim.updates <= run.updates):
                stop = () if claim.updates is None else endings.stop(claim.updates)
                found.append(Explanation(scaled[0].plus(*stop), trace, printing, bits))
    return found, agrees


def _is_one_off(endings: Endings, end: int) -> bool:
    """In an unfinished trace, one update on a row that was right is as likely a slip of the pen as of a program."""
    program, run = endings.program, endings.path.run
    if not any(each.threshold for each in program.slips) or end == endings.given_end:
        return False
    return bool((run.pick_margins()[:end] > 0).sum() < 2)


def _printed_steps(weights: Floats, count: int) -> Iterator[Ints]:
    """A trace may print the start or not, and may leave out the updates that add nothing."""
    every = np.arange(len(weights))
    moving = every[np.append(True, np.diff(weights, axis=0).any(axis=1))]
    for steps in [every] if len(moving) == len(every) else [every, moving]:
        yield from filter(len, (steps[1 : count + 1], steps[:count]))


def own_order(task: Task) -> Change:
    """It is no change at all if the given order is random."""
    return replace(OWN_ORDER, size=0, bits=0) if task.given.visiting.seeded else OWN_ORDER


def _answers(judged: Judged) -> Floats:
    """The lines that a trace may end with. None for an average, which needs the visits that a trace leaves out."""
    predictor = judged.program.settings.answer.predictor
    if predictor is Pocket:
        mistakes = judged.mistakes
        return judged.lines[mistakes == mistakes.min()]
    return judged.lines[:0] if predictor else judged.lines[-1:]


def bits_in_picks(judged: Judged) -> float:
    """How much it says that a valid trace took these mistakes, of all that it could have taken."""
    return float(np.log2(np.maximum(judged.mistakes[:-1], 1)).sum())


def in_own_order(claim: Claim, judged: Judged) -> Explanation | None:
    program = judged.program
    if not (judged.legal and judged.is_valid) or (
        claim.updates is not None and claim.updates < len(judged.legal)
    ):
        return None
    lines = judged.lines[1:]
    if claim.weights and not any(each.agrees(_answers(judged)).any() for each in claim.weights):
        return None
    # Each step had all the rows to choose from. Under the given settings, legal is legal, however few the digits.
    bits = evidence(judged.trace, lines) - len(lines) * log2(len(program.X)) if program.changes else inf
    return Explanation(program.plus(own_order(program.task)), judged.trace, judged.printing, bits)
