"""Where `app.py`, `pages/` and `data/` are: inside the package in a wheel, beside it in a checkout."""

from pathlib import Path

_PACKAGE = Path(__file__).parents[1]
HOME = _PACKAGE / "home" if (_PACKAGE / "home" / "app.py").exists() else _PACKAGE.parent
