"""A scene: a description of one view, and the columns of numbers that its steps read from."""

import json
import uuid
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

Spec = dict[str, Any]

MOST_COMPONENTS_SHOWN = 6


class Scene:
    """Texts in `spec` name series in braces, as in "b = {b}", and the player fills them in at each step."""

    def __init__(self, steps: int) -> None:
        self.spec: Spec = {
            "id": uuid.uuid4().hex,
            "steps": steps,
            "runs": {"": steps},
            "columns": [],
            "series": {},
        }
        self._places: dict[tuple[str, bytes], int] = {}
        self._size = 0

    def column(self, values: ArrayLike) -> int:
        """Store numbers once, in the smallest type that loses nothing, and return their index."""
        array = _narrowed(np.ravel(values))
        key = array.dtype.name, array.tobytes()
        if key not in self._places:
            self._places[key] = len(self._places)
            self.spec["columns"].append(
                {"type": array.dtype.name, "offset": self._size, "length": array.size}
            )
            self._size += array.nbytes + -array.nbytes % 8
        return self._places[key]

    def columns(self, table: ArrayLike) -> list[int]:
        array = np.asarray(table)
        return [self.column(array)] if array.ndim < 2 else [self.column(each) for each in array.T]

    def series(self, name: str, values: ArrayLike, shown_as: str = "number", via: str | None = None) -> str:
        """One value or row for each step; a single one is constant. With `via`, that series is the index."""
        array, more = np.asarray(values), False
        if shown_as == "vector":
            array, more = array[:, :MOST_COMPONENTS_SHOWN], array.shape[1] > MOST_COMPONENTS_SHOWN
        self.spec["series"][name] = {
            "columns": self.columns(array),
            "shownAs": shown_as,
            "digits": 6,
            "run": "",
            "via": via,
            "more": more,
        }
        return name

    def encode(self, **extras: Any) -> bytes:
        """Four bytes of length, that much JSON, then the columns, each at a multiple of eight bytes."""
        head = json.dumps(self.spec | extras, allow_nan=False, separators=(",", ":")).encode()
        head += b" " * (-(len(head) + 4) % 8)
        body = (part for _, content in self._places for part in (content, bytes(-len(content) % 8)))
        return b"".join([len(head).to_bytes(4, "little"), head, *body])


def _narrowed(array: NDArray[Any]) -> NDArray[Any]:
    if array.dtype in (np.uint8, np.float32):
        return array
    with np.errstate(invalid="ignore"):
        whole = array.astype(np.int32)
    if not (whole == array).all():
        return array.astype(np.float64, copy=False)
    size = max(int(whole.max(initial=0)), -int(whole.min(initial=0)))
    return whole.astype(np.int8 if size < 2**7 else np.int16 if size < 2**15 else np.int32)
