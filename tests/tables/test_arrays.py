"""Arrays and archives."""

import gzip
import io
import zipfile

import numpy as np
import pytest
from scipy import sparse
from scipy.io import savemat

from pla_core.messages import InputError
from pla_lab.data.tables import MAX_BYTES, read_table, select

X = np.array([[1.5, -2.25], [3.75, 4.5], [-0.5, 6.0], [7.25, 0.125], [2.5, 8.5]])
Y = np.array([1, -1, 1, -1, -1])
BOTH = np.column_stack([X, Y])
WORDS = np.where(Y > 0, "yes", "no")
CSV = "".join(f"{a},{b},{y}\n" for a, b, y in BOTH).encode()


def saved(save, *arrays, **named):
    save(out := io.BytesIO(), *arrays, **named)
    return out.getvalue()


def zipped(**parts):
    with zipfile.ZipFile(out := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return out.getvalue()


FORMS = {
    "npy": saved(np.save, BOTH),
    "npy with fields": saved(np.save, np.rec.fromarrays([*X.T, WORDS], names="a,b,kind")),
    "npz": saved(np.savez_compressed, y=Y, X=X),
    "npz without names": saved(np.savez, X, WORDS),
    "npz of columns": saved(np.savez, a=X[:, 0], b=X[:, 1], label=Y),
    "npz with a point in each column": saved(np.savez, data=X.T, labels=Y[None]),
    "npz with a one-hot label": saved(np.savez, X=X, Y=np.eye(2)[(Y > 0) * 1]),
    "npz with a test set": saved(np.savez, X_test=-X, y_test=-Y, X_train=X, y_train=Y),
    "gz": gzip.compress(CSV),
    "zip": zipped(**{"d/data.csv": CSV, "README.txt": "About", "__MACOSX/._data.csv": "x"}),
    "mat": saved(savemat, {"X": X, "y": Y[:, None], "lambda": 1}),
    "mat of one matrix": saved(savemat, {"D": BOTH}, do_compression=True),
    "mat with a sparse matrix and a cell array": saved(
        savemat, {"X": sparse.csc_array(X), "y": WORDS.astype(object)}
    ),
}


@pytest.mark.parametrize(
    "form", [pytest.param(n, marks=[pytest.mark.slow] * n.startswith("mat")) for n in FORMS]
)
def test_every_form_gives_the_same_data(form):
    dataset = select(read_table(FORMS[form])).dataset
    assert (dataset.X.tolist(), dataset.y.tolist()) == (X.tolist(), Y.tolist())


def test_a_matrix_for_each_side():
    arrays = saved(np.savez, neg_examples=X[Y < 0], pos_examples=X[Y > 0], w_init=np.ones(3))
    dataset = select(read_table(arrays)).dataset
    assert (dataset.X[dataset.y > 0].tolist(), len(dataset.y)) == (X[Y > 0].tolist(), len(Y))


def test_a_test_set_beside_the_training_set():
    assert select(read_table(FORMS["npz with a test set"], role="test")).dataset.y.tolist() == (-Y).tolist()


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (saved(np.save, np.array([{}, {}])), "never loaded"),
        (saved(np.savez, X=np.array([{}, {}])), "never loaded"),
        (saved(np.save, X * 1j), "complex"),
        (saved(np.save, X)[:-9], "damaged"),
        (zipped(one=CSV, two=CSV), "one, two"),
        (gzip.compress(bytes(MAX_BYTES + 1), 1), "limit of 50 MB"),
        (gzip.compress(gzip.compress(CSV)), "table"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_refusals(content, cause):
    with pytest.raises(InputError, match=cause):
        read_table(content)
