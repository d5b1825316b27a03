"""A finding as people read it: one plain sentence, and then the detail."""

from collections.abc import Iterable, Iterator
from functools import reduce

from pla_core.messages import Message
from pla_lab.analysis.checking.candidates import MOST_CHANGES
from pla_lab.analysis.checking.changes import Change, Slip
from pla_lab.analysis.checking.comparison import line_text
from pla_lab.analysis.checking.endings import Explanation
from pla_lab.analysis.checking.finding import Finding
from pla_lab.analysis.checking.steps import Judged

READ_AS = {
    "first": Message("Your numbers were read with the bias first: {line}."),
    "last": Message("Your numbers were read with the bias last: {line}."),
    "named": Message("Your numbers were read as {line}."),
    "absent": Message("Your numbers were read as w alone, so no bias was compared."),
}
TRACE_END = Message("Your trace ends at update {count:,} with {line}.")


def listed(changes: Iterable[Change]) -> Message:
    clauses = [each.words for each in changes] or [Message("it is our own run")]
    return reduce(lambda first, second: Message("{first}; {second}", first=first, second=second), clauses)


def code_lines(change: Change) -> list[tuple[Message, str]]:
    if isinstance(change, Slip):
        return [(Message("Yours is like"), change.wrong_line), (Message("It should be"), change.line)]
    return [(Message("Yours is like"), change.line)] if change.line else []


def tone(finding: Finding) -> str:
    if finding.slips or finding.first_wrong_step:
        return "bad"
    return "good" if finding.explained else "warn"


def sentence(finding: Finding) -> Message:
    if finding.best is None:
        return _unexplained(finding)
    program, judged = finding.best.program, finding.judged
    if program.slips:
        return Message("Your program has a slip: {slips}.", slips=listed(program.slips))
    if program.has_own_order and len(program.changes) == 1:
        return Message(
            "Right: every step of your trace is a legal update on a mistake, in an order of its own."
        )
    if program.changes:
        return Message("Right under another convention: {changes}.", changes=listed(program.changes))
    if judged and len(judged.trace) < finding.ours.updates and not finding.claim.weights:
        return Message(
            "Right so far: your trace is our run up to update {count:,} of {total:,}.",
            count=len(judged.trace),
            total=finding.ours.updates,
        )
    if judged and len(judged.trace) >= finding.ours.updates:
        return Message("Right: your trace is our run, from its first update to its last.")
    if finding.claim.weights:
        return Message("Right: these settings give your weights, to the digits that you gave.")
    return Message("Right: these settings give your number of updates.")


def _unexplained(finding: Finding) -> Message:
    claim, ours = finding.claim, finding.ours
    if finding.judged and not finding.judged.is_valid:
        return _wrong_step(finding, finding.judged)
    if not claim.readings:
        return Message(
            "You count {count:,} updates and we count {ours:,}, but a count alone cannot show the cause.",
            count=claim.updates,
            ours=ours.updates,
        )
    if finding.has_our_weights and claim.updates not in (None, ours.updates):
        return Message(
            "Your weights are right, but your count is not: we count {ours:,} updates, and you {count:,}.",
            ours=ours.updates,
            count=claim.updates,
        )
    if finding.judged and not finding.judged.legal:
        return Message("Your trace holds only the start, and no update yet.")
    if finding.judged:
        return Message(
            "Not explained: the steps of your trace are legal, but do not settle the rest of your answer."
        )
    if finding.mistakes is None:
        return Message("Not explained: no convention or slip that we know clearly gives your numbers.")
    if finding.mistakes == 0:
        return Message("Not explained, but your weights get every point right, so they are a valid answer.")
    return Message(
        "Not explained, and your weights get {wrong:,} of the {rows:,} points wrong.",
        wrong=finding.mistakes,
        rows=len(finding.task.X),
    )


def _wrong_step(finding: Finding, judged: Judged) -> Message:
    number, nearest = len(judged.legal) + 1, judged.nearest
    if nearest is None:
        return Message(
            "Update {number:,} is your first wrong step: no mistake was left to update on.", number=number
        )
    if judged.is_on_a_right_row:
        return Message(
            "Update {number:,} is your first wrong step: it is on row {row}, which was already right.",
            number=number,
            row=finding.task.row_number(nearest.row),
        )
    return Message(
        "Update {number:,} is your first wrong step: no update on a mistake gives its numbers.", number=number
    )


def details(finding: Finding) -> Iterator[Message]:
    yield from _both_answers(finding)
    best = finding.best
    if best and "bias-frozen" in finding.slips and best.program.starts_at_zero:
        yield Message("If you meant to have no bias, that is the convention x₀ = 0, and no slip.")
    if finding.could_be_luck:
        yield Message(
            "On so small a table, other programs can end with the same numbers. A trace would settle it."
        )
    if finding.spread:
        yield Message(
            "Of {runs:,} runs in a random order, {fewer:,} took fewer updates than your {count:,}, and {more:,} took "
            "more. They range from {least:,} to {most:,}, with a median of {median:,}.",
            **vars(finding.spread),
        )
    if best is None:
        yield from _hints(finding)


def _both_answers(finding: Finding) -> Iterator[Message]:
    claim, ours = finding.claim, finding.ours
    if finding.reading and len(reading := finding.reading[0]):
        is_whole_trace = claim.trace and reading.bias != "absent"
        words = TRACE_END if is_whole_trace else READ_AS[reading.bias]
        yield words.filled(count=len(reading), line=line_text(reading.values[-1]))
    if finding.prints_some_steps:
        yield Message(
            "Your trace prints only some steps of that run, so its last row was taken for your answer."
        )
    line = line_text(ours.result @ finding.base.printings[0])
    yield Message("Ours ends at update {count:,} with {line}.", count=ours.updates, line=line)
    if finding.mistakes is not None and (finding.best or claim.trace):
        wrong = Message("Points that your weights get wrong: {wrong:,} of {rows:,}.")
        yield wrong.filled(wrong=finding.mistakes, rows=len(finding.task.X))


def _hints(finding: Finding) -> Iterator[Message]:
    """For an answer that is not explained."""
    claim, judged, per_epoch = finding.claim, finding.judged, finding.ours.updates_per_epoch
    if judged and (changes := judged.program.changes):
        yield Message("Your steps were judged on this footing: {changes}.", changes=listed(changes))
    if claim.updates and per_epoch is not None and len(per_epoch) - claim.updates in (0, 1):
        yield Message("Our run takes {count:,} epochs. Did you count those?", count=len(per_epoch))
    if claim.weights and not claim.trace:
        yield Message(
            "If your program shuffles or starts at random, its weights cannot be matched, but its trace can be judged."
        )
    if claim.readings and finding.is_complete:
        tried = Message("The search tried {count:,} programs, with up to {most} changes each.")
        yield tried.filled(count=finding.tried, most=MOST_CHANGES)
    elif claim.readings:
        yield Message("The search reached its limit after {count:,} programs.", count=finding.tried)


def possibilities_title(finding: Finding) -> Message:
    if finding.explained:
        return Message("These give the same numbers")
    if finding.claim.readings:
        return Message("These would fit, but more digits or a trace would be needed to tell")
    return Message("These give the same count")


def possibility(explanation: Explanation) -> Message:
    changes = listed(explanation.program.changes)
    if explanation.program.contradictions:
        return Message("Perhaps {changes}, though you gave another setting as sure.", changes=changes)
    return Message("Perhaps {changes}.", changes=changes)
