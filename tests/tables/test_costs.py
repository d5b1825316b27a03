"""Damaged and absurd files end in a data set or an InputError, under a cap on memory and processor time."""

import os
import random
import subprocess
import sys
from contextlib import suppress

import pytest

from pla_core.messages import InputError
from pla_lab.data.tables import read_table, select, select_like, unlabelled_rows

SEEDS = [
    b'Title\na,b,note,label\n1.5,2,"x,\ny",yes\n3,"4,5",z,no\n# c\n5,6 kg,,yes\nTotal,1,2,3\n',
    b"# x y c\n1 2 'a b'\n3,5 4 \"c\" # d\n5 6 e f\n",
    b"1 1:2 3:4.5 # c\n-1 qid:2 2:1\n1\n",
    b"@attribute a real\n@attribute 'b c' {u,v}\n@attribute d {0,1}\n@data\n{0 1,1 v}\n{0 ?,2 1}\n",
    b"@attribute a real\n@attribute b {u,v}\n@data\n1,'u'\n2,'v,w'\n",
    b'[{"a": 1, "b": [1, 2], "c": "u"}, {"a": null, "b": [3, 4], "c": "v"}]',
    b'{"columns": ["a", "b"], "data": [[1.5, 1], [2, 0]]}',
    b"X = np.array([[1, 2, 1], [3, 4, -1]])",
    b"[1 2 1;\n3 4 -1];\n",
    b"Class 1\n1 2\n2 3\nClass 2\n0 1\n1 0\n",
    b"3 2 1\n1,2:1\n2,3:1\n0,1:-1\n",
    b"sky;wind;play\nsun;weak;no\nrain;weak;yes\nsun;strong;no\n",
]
PIECES = [bytes([char]) for char in b"01,;\t \"'#%.-:\n\r\0[](){}|@=e\\"] + [
    b" #",
    b"1:1 ",
    b"9" * 30,
    "，是".encode(),
    b'" ',
    b"1,",
    b"],[",
]


def use(content):
    with suppress(InputError):
        table = read_table(content)
        assert list(table.records())
        with suppress(InputError):
            unlabelled_rows(table, ("a", "b"), None).matrix(table.misshapen)
        selection = select(table)
        assert select(table, selection.choices).dataset.X.tolist() == selection.dataset.X.tolist()
        assert len(selection.dropped_lines(9)) == min(selection.dropped, 9)
        assert selection.dataset.label not in selection.left_out
        select_like(table, selection)


def mutants(seed, count, repeats):
    draw = random.Random(seed)
    for _ in range(count):
        content = draw.choice(SEEDS)
        for times in [1] * draw.randint(0, 3) + [repeats]:
            at, piece = draw.randint(0, len(content)), b"".join(draw.choices(PIECES, k=draw.randint(1, 2)))
            content = content[:at] + piece * max(times // len(piece), 1) + content[at + draw.randint(0, 4) :]
        yield content


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the caps")
def test_small_inputs_stay_cheap():
    environment = os.environ | {"ARROW_DEFAULT_MEMORY_POOL": "system"}  # its own pool reserves gigabytes
    done = subprocess.run(
        [sys.executable, __file__], env=environment, timeout=120, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr


if __name__ == "__main__":
    import resource

    resource.setrlimit(resource.RLIMIT_DATA, (2**31, 2**31))
    resource.setrlimit(resource.RLIMIT_CPU, (20, 20))
    for content in [b"1 2 1" + b" #" * 40_000 + b'"\n3 4 0', *mutants(0, 150, 1), *mutants(1, 10, 8_000)]:
        use(content)
