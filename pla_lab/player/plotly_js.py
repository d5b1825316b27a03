"""The `plotly` package's own copy of plotly.js, cut down to what the player draws with."""

import re
from functools import cache
from importlib.util import find_spec
from pathlib import Path

_NAME = r"[\w$]+"


def plotly_folder() -> Path:
    spec = find_spec("plotly")
    assert spec and spec.origin
    return Path(spec.origin).parent / "package_data"


@cache
def plotly_script() -> str:
    """plotly.js with lines and bars alone: a quarter of its size, and a sixth of its time to start.

    Each module in the file is a function that runs when it is first called, `var name=wrap(…);`, and the
    last one registers every kind of trace. With that list cut short, the modules that nothing calls can go.
    """
    whole = (plotly_folder() / "plotly.min.js").read_text("utf-8")
    # Lines are built in, and bars head the list.
    cut = re.sub(rf"(\.register\(\[{_NAME}\(\))(,{_NAME}\(\)){{40,}}", r"\1", whole)
    # The file begins by defining two wrappers. An ES module's stands at its end, so it stays in the part before.
    wrap_es, wrap = map(re.escape, re.findall(rf"var ({_NAME})=\([\w,]+\)=>\(\)=>", cut[:5000]))
    starts = [found.start() for found in re.finditer(rf"var {_NAME}={wrap}\(", cut)]
    parts = [cut[start:end] for start, end in zip(starts, [*starts[1:], None], strict=True)]
    place_of = {
        re.split("[ ,]", part[max(found.start() - 9, 0) : found.start()])[-1]: place
        for place, part in enumerate(parts)
        for found in re.finditer(rf"=(?:{wrap}|{wrap_es})\(", part)
    }
    needed, waiting = set(), [len(parts) - 1]
    while waiting:
        if (place := waiting.pop()) not in needed:
            needed.add(place)
            called = re.findall(rf"[^\w$]({_NAME}+)\(\)", parts[place])
            waiting += [place_of[name] for name in called if name in place_of]
    return cut[: starts[0]] + "".join(parts[place] for place in sorted(needed))
