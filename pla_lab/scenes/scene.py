"""A scene: a description of one view, and the columns of numbers that its steps read from."""

import json
import uuid
from collections.abc import Sequence
from typing import Any, cast

import numpy as np
from numpy.typing import ArrayLike, NDArray

from pla_core.arrays import Ints
from pla_lab.scenes.contract import Controls, Cue, Format, SceneSpec

Spec = dict[str, Any]  # a part of a Plotly figure

MOST_COMPONENTS_SHOWN = 6
_WHOLE_TYPES = (np.int8, 2**7), (np.int16, 2**15), (np.int32, 2**31), (np.float64, np.inf)


class Scene:
    """A builder fills in `spec`, and stores the numbers that it names with `column` and `series`."""

    def __init__(self, steps: int) -> None:
        begun = {"id": uuid.uuid4().hex, "steps": steps, "runs": {"": steps}, "columns": [], "series": {}}
        self.spec = cast(SceneSpec, begun)
        self._places: dict[tuple[str, bytes], int] = {}
        self._size = 0

    def add_run(self, name: str, steps: int) -> None:
        """Another run on the same playhead. Its series are those whose names begin with `name` and a dot."""
        self.spec["runs"][name] = steps
        self.spec["steps"] = max(self.spec["steps"], steps)

    def column(self, values: ArrayLike) -> int:
        """Store numbers once, in the smallest type that loses nothing, and return their index."""
        array = _narrowed(np.ravel(values))
        key = array.dtype.name, array.tobytes()
        if key not in self._places:
            self._places[key] = len(self._places)
            self.spec["columns"].append(
                {"type": cast(Any, array.dtype.name), "offset": self._size, "length": array.size}
            )
            self._size += array.nbytes + -array.nbytes % 8
        return self._places[key]

    def columns(self, table: ArrayLike) -> list[int]:
        array = np.asarray(table)
        return [self.column(array)] if array.ndim < 2 else [self.column(each) for each in array.T]

    def series(
        self,
        name: str,
        values: ArrayLike,
        shown_as: Format = "number",
        via: str | None = None,
        *,
        digits: int = 6,
        times: float = 1.0,
    ) -> str:
        """One value or row for each step; a single one is constant. With `via`, that series is the index."""
        array, more = np.asarray(values), False
        if shown_as == "vector":
            array, more = array[:, :MOST_COMPONENTS_SHOWN], array.shape[1] > MOST_COMPONENTS_SHOWN
        self.spec["series"][name] = {
            "columns": self.columns(array),
            "shownAs": shown_as,
            "digits": digits,
            "times": times,
            "via": via,
            "more": more,
            "run": name.rpartition(".")[0],
        }
        return name

    def names(self, name: str, names: Sequence[str], places: ArrayLike) -> str:
        """A series of words, which are shown as they are, whatever braces they hold."""
        self.spec["series"][self.series(name, places, "name")]["names"] = list(names)
        return name

    def thinned(self, name: str, most: int) -> Ints:
        """For values that cost too much to have at every step: at most `most` steps, the last among them.

        The series `name` says which of them the playhead last passed, and `name` + "Step" is that step.
        """
        last = self.spec["runs"][""]
        stride = 1 + last // max(most, 1)
        steps, places = np.append(np.arange(0, last, stride), last), np.arange(last + 1) // stride
        places[-1] = len(steps) - 1
        self.series(name, places)
        self.series(f"{name}Step", steps, "whole", via=name)
        return steps

    def encode(self, controls: Controls | None = None, cue: Cue | None = None) -> bytes:
        """Four bytes of length, that much JSON, then the columns, each at a multiple of eight bytes."""
        whole = {**self.spec, "controls": controls, "cue": cue}
        head = json.dumps(whole, allow_nan=False, separators=(",", ":")).encode()
        head += b" " * (-(len(head) + 4) % 8)
        body = (part for _, content in self._places for part in (content, bytes(-len(content) % 8)))
        return b"".join([len(head).to_bytes(4, "little"), head, *body])


def read_spec(encoded: bytes) -> SceneSpec:
    """The JSON at the head of what `Scene.encode` wrote."""
    return json.loads(encoded[4 : 4 + int.from_bytes(encoded[:4], "little")])


def _narrowed(array: NDArray[Any]) -> NDArray[Any]:
    if array.dtype in (np.uint8, np.float32):
        return array
    whole = array
    if array.dtype.kind == "f":
        with np.errstate(invalid="ignore"):
            whole = array.astype(np.int32)
        if not (whole == array).all():
            return array
    size = max(int(whole.max(initial=0)), -int(whole.min(initial=0)))
    return whole.astype(next(each for each, most in _WHOLE_TYPES if size < most))
