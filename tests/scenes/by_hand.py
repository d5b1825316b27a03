"""A run's numbers in exact fractions, from its picks and visits alone."""

from fractions import Fraction
from itertools import combinations_with_replacement, pairwise
from math import prod

from tests.oracles import on_paper


def dot(a, b):
    return sum(x * y for x, y in zip(a, b, strict=True))


def sign(score, zero):
    return 1 if score > 0 or (score == 0 and zero != "negative") else -1


class ByHand:
    """A state is a list of weight vectors: one, or one for each class. For a kernel it is [α·y of each row]."""

    def __init__(self, report):
        self.report, self.settings, run = report, report.settings, report.run
        self.many, self.kernel = self.settings.multiclass, self.settings.kernel != "linear"
        self.labels = [int(each) for each in report.labels(report.prepared.train)]
        self.classes = sorted(set(self.labels))
        self.rows = [self.lifted(x) for x in report.prepared.train.X]
        start = [0] * len(self.rows if self.kernel else self.rows[0])
        if self.settings.start:
            b, *w = map(on_paper, self.settings.start)
            start = [b / on_paper(self.settings.x0 or 1), *w]
        self.states, self.sizes = [[start] * (len(self.classes) if self.many else 1)], []
        for row in run.picks:
            self.states.append(self._updated(self.states[-1], row))
        visits = [0, *run.visits.tolist(), run.visit_count]
        self.lifetimes = [later - earlier for earlier, later in pairwise(visits)]
        self.mistakes = [sum(self.rings(state)) for state in self.states]

    def lifted(self, x):
        x = [on_paper(each) for each in self.report.prepared.scaling(x[None])[0]]
        degrees = range(1, self.settings.lift + 1)
        terms = [prod(each) for k in degrees for each in combinations_with_replacement(x, k)]
        return [on_paper(self.settings.x0), *terms]

    def scores(self, state, x):
        if not self.kernel:
            return [dot(w, x) for w in state]
        return [dot(state[0], [self._product(row, x) + row[0] * x[0] for row in self.rows])]

    def _product(self, a, b):
        return (dot(a[1:], b[1:]) + 1) ** 2

    def guess(self, state, x):
        scores = self.scores(state, x)
        return self.classes[scores.index(max(scores))] if self.many else sign(scores[0], self.settings.zero)

    def rings(self, state):
        ties = not self.many and self.settings.zero == "mistake"
        return [
            self.guess(state, x) != y or (ties and self.scores(state, x) == [0])
            for x, y in zip(self.rows, self.labels, strict=True)
        ]

    def _updated(self, state, row):
        x, y, size = self.rows[row], self.labels[row], on_paper(self.settings.rate)
        if self.many:
            signs = [(each == y) - (each == self.guess(state, x)) for each in self.classes]
        else:
            signs, shortfall = [y], 1 - y * self.scores(state, x)[0]
            size *= {"perceptron": 1, "adaline": shortfall, "mira": shortfall / (dot(x, x) or 1)}[
                self.settings.rule
            ]
        self.sizes.append(size)
        change = [i == row for i in range(len(self.rows))] if self.kernel else x
        return [
            [a + s * size * b for a, b in zip(w, change, strict=True)]
            for w, s in zip(state, signs, strict=True)
        ]

    def answer(self, step):
        """The state that answers. A vote has none."""
        algorithm, times = self.settings.algorithm, self.lifetimes[: step + 1]
        if algorithm == "pocket":
            return self.states[self.mistakes.index(min(self.mistakes[: step + 1]))]
        if algorithm == "averaged" and sum(times):
            by_class = zip(*self.states[: step + 1], strict=True)
            return [
                [Fraction(dot(times, each)) / sum(times) for each in zip(*ws, strict=True)] for ws in by_class
            ]
        return self.states[step]

    def answered(self, step, x):
        times = self.lifetimes[: step + 1]
        if self.settings.algorithm == "voted" and sum(times):
            votes = [self.guess(state, x) for state in self.states[: step + 1]]
            return sign(dot(times, votes), self.settings.zero)
        return self.guess(self.answer(step), x)
