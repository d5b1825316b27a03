"""The notebook widget, which `docs/notebook.md` describes."""

from importlib.util import find_spec
from typing import TYPE_CHECKING, Any

from numpy.typing import ArrayLike

if TYPE_CHECKING:
    from pla_lab.hosts.notebook.widget import PerceptronWidget

NO_EXTRA = (
    "pla_lab.show needs the notebook extra. In Perceptron Lab's folder, run: "
    'pip install ".[notebook]". Then restart Jupyter.'
)


def show(
    X: ArrayLike | None = None,
    y: ArrayLike | None = None,
    *,
    step: int = 0,
    height: int = 620,
    language: str | None = None,
    **settings: Any,
) -> "PerceptronWidget":
    """A live player for the points `X` and their labels `y`. With no data, an empty plane to draw on.

    `X` is an array, a list of rows or a DataFrame. `y` holds any labels, or names a column of the DataFrame.
    Keywords are those of `pla_core.train` and the command line's other settings, such as `standardize=True`,
    `positive="cat"` or `sample="data1"`, and `view`: "playground", "proof" or "dual".
    `language` is "en" or "zh_CN", or else the browser's.

    The widget's `.X`, `.y`, `.run` and `.step` follow what is done in it.
    """
    if not find_spec("anywidget"):
        raise ModuleNotFoundError(NO_EXTRA, name="anywidget")
    from pla_lab.hosts.notebook.widget import PerceptronWidget

    return PerceptronWidget(X, y, settings, step=step, height=height, language=language)
