import json

import pytest

from pla_lab.commands.main import main


@pytest.fixture
def command(capsys, tmp_path, monkeypatch):
    """Runs `pla-lab` in an empty folder, and returns its exit code, output and errors."""
    monkeypatch.chdir(tmp_path)

    def run(*words):
        code = main([str(word) for word in words])
        return code, *capsys.readouterr()

    return run


@pytest.fixture
def result(command):
    def run(*words):
        code, out, err = command(*words, "--json")
        assert (code, err) == (0, "")
        return json.loads(out)

    return run
