"""The compact front as a Jupyter widget, and the way from it back to Python."""

import warnings
from collections.abc import Callable
from dataclasses import replace
from numbers import Integral
from typing import Any, TypeVar

import numpy as np
from anywidget import AnyWidget, WidgetTrait
from numpy.typing import NDArray
from traitlets import Any as AnyTrait
from traitlets import validate

from pla_core import InputError, Run
from pla_core.arrays import Floats
from pla_core.messages import Message
from pla_lab.analysis.report import RunReport
from pla_lab.data.dataset import class_name
from pla_lab.hosts.compact.contract import Request
from pla_lab.hosts.compact.front import Answer, Front
from pla_lab.hosts.notebook.arrays import read_arrays
from pla_lab.hosts.notebook.channel import Channel
from pla_lab.hosts.notebook.keywords import DATA_KEYWORDS, apply_keywords, check_choice
from pla_lab.hosts.notebook.library import shared_library
from pla_lab.hosts.notebook.worker import Worker
from pla_lab.player import STATIC
from pla_lab.session.session import Session
from pla_lab.session.setup import Setup, Uploaded
from pla_lab.text.i18n import LANGUAGES

T = TypeVar("T")

WORDS = {
    "waiting": Message("Waiting for the kernel. If it was restarted, run this cell again."),
    "failed": Message("Python stopped with an error:"),
}


class PerceptronWidget(AnyWidget):
    """What `pla_lab.show` gives. Each property tells how things stand now, after any clicks."""

    _esm = (STATIC / "hosts" / "notebook_loader.js").read_text("utf-8")
    _library = WidgetTrait().tag(sync=True)
    _channel = WidgetTrait().tag(sync=True)
    step = AnyTrait(0, help="The playhead. −1 is the end.")

    def __init__(
        self, X: Any, y: Any, settings: dict[str, Any], *, step: int, height: int, language: str | None
    ) -> None:
        check_choice("language", language, LANGUAGES)
        self._session = Session(_first_setup(X, y, settings))
        front = Front(self._session, language or "en", words=WORDS, reads_files=True)
        self._worker = Worker(front, self._publish, self._show_progress, self._show_failure)
        self._report()  # a refusal belongs in the cell, as an exception
        channel = Channel(self._noted(front.answer()), height=height, speaks_like_browser=language is None)
        super().__init__(
            layout={"flex": "1 1 auto", "min_width": "0"},  # in an HBox it would have no width of its own
            _library=shared_library(),
            _channel=channel,
        )
        channel.on_msg(self._hear)
        channel.observe(lambda change: setattr(self, "step", change["new"][1]), "playhead")
        self.observe(lambda change: channel.move_playhead(change["new"]), "step")
        self.step = step

    def __repr__(self) -> str:
        return f"<PerceptronWidget: {self._summary}>"

    @property
    def X(self) -> Floats:
        """(N, d) the points, with those that were drawn, and with any that are held out."""
        return self._read(lambda session: session.dataset().X.copy())

    @property
    def y(self) -> NDArray[np.int64]:
        """(N,) their labels as the run knows them: −1 and +1, or 0, 1, 2, … with `multiclass`."""

        def labels(session: Session) -> NDArray[Any]:
            return session.canvas().labels(session.dataset()).astype(np.int64)

        return self._read(labels)

    @property
    def classes(self) -> dict[int, str]:
        """The class that each value of `y` stands for."""

        def names(session: Session) -> dict[int, str]:
            data = session.dataset()
            sides = {-1: data.negative, 1: data.positive}
            return dict(enumerate(data.classes)) if session.setup.settings.multiclass else sides

        return {value: class_name(name) for value, name in self._read(names).items()}

    @property
    def run(self) -> Run | None:
        """The run on show, as from `pla_core.train`, on the rows and in the units that it was trained on.

        None while there are no points.
        """
        return report.run if (report := self._report()) else None

    @property
    def line(self) -> Floats | None:
        """The answer as (b, w₁, …) in the units of `X`, even under scaling. A kernel and a vote have none."""
        return report.line if (report := self._report()) else None

    @property
    def settings(self) -> dict[str, Any]:
        """The training settings that differ from their defaults, as keywords for `pla_core.train`."""
        return self._read(lambda session: session.setup.settings.changes())

    def change(self, **settings: Any) -> None:
        """Takes the keywords of `show`. If any cannot be used, nothing changes."""
        with self._worker.settled() as front:
            before = self._session.setup
            self._session.setup = replace(before, readings=dict(before.readings))
            try:
                apply_keywords(self._session.setup, settings)
                self._report()
            except BaseException:  # the kernel may also be interrupted
                self._session.setup = before
                raise
            at_end = self.step == self._last_step > 0
            self._publish(front.answer())
        self.step = -1 if at_end else self.step

    @validate("step")
    def _within_the_run(self, proposal: Any) -> int:
        step = proposal["value"]
        if not isinstance(step, Integral):
            raise InputError("step must be a whole number, not {value}.", value=repr(step)[:40])
        return min(max(0, int(step) + (self._last_step + 1 if int(step) < 0 else 0)), self._last_step)

    def _read(self, read: Callable[[Session], T]) -> T:
        with self._worker.settled():
            return read(self._session)

    def _report(self) -> RunReport | None:
        return self._read(lambda session: session.report() if len(session.dataset().X) else None)

    def _hear(self, _widget: object, request: Request, _buffers: object) -> None:
        if request["type"] == "language":
            self._channel.speaks_like_browser = False
        self._worker.post(request)

    def _noted(self, answer: Answer) -> bytes:
        """Keeps what the kernel's own thread needs of it, so that this never waits for the worker."""
        spec = answer.spec
        self._last_step, self._summary = spec["steps"], " · ".join(spec["verdict"]["parts"])
        return answer.encode()

    def _publish(self, answer: Answer) -> None:
        self._channel.send_answer(self._noted(answer))

    def _show_progress(self, share: float) -> None:
        self._channel.send({"progress": share})

    def _show_failure(self, error: Exception) -> None:
        self.log.error("Perceptron Lab could not answer its widget", exc_info=error)
        self._channel.send({"failure": repr(error)})


def _first_setup(X: Any, y: Any, settings: dict[str, Any]) -> Setup:
    setup = Setup({"source": "draw"})
    if X is not None or y is not None:
        if settings.keys() & DATA_KEYWORDS:
            raise InputError("Choose one source of data: X and y, a sample, or a generator's settings.")
        reading = read_arrays(X, y)
        for note in reading.selection.notes:
            warnings.warn(str(note), stacklevel=4)
        setup.show_upload(Uploaded(reading))
    apply_keywords(setup, settings)
    return setup
