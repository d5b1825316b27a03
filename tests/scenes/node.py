"""Runs the player's own modules in Node, so that a test reads what the browser would show."""

import json
import os
import shutil
import subprocess

import pytest

from pla_lab.player import STATIC


def in_node(script, given):
    """`script` is the body of an async function of `given`, in which `load` imports one of the player's modules."""
    if not shutil.which("node"):
        reason = "Node is not installed"
        pytest.fail(reason) if os.environ.get("CI") else pytest.skip(reason)
    module = f"""
        import {{ json }} from "node:stream/consumers";
        const load = (name) => import({json.dumps(STATIC.as_uri())} + "/" + name);
        console.log(JSON.stringify(await (async (given) => {{ {script} }})(await json(process.stdin))));
    """
    command = ["node", "--input-type=module", "--eval", module]
    done = subprocess.run(command, input=json.dumps(given), capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)
