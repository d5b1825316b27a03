"""Runs the player's own modules in Node, so that a test reads what the browser would show."""

import atexit
import json
import os
import shutil
import subprocess
from functools import cache

import pytest

from pla_lab.player import STATIC

# It answers one line of JSON with another, until its input ends with the tests.
_SERVER = f"""
    import {{ createInterface }} from "node:readline";
    const load = (name) => import({json.dumps(STATIC.as_uri())} + "/" + name);
    const AsyncFunction = (async () => {{}}).constructor;
    for await (const line of createInterface(process.stdin)) {{
      const [script, given] = JSON.parse(line);
      const run = async () => ({{ result: await AsyncFunction("load", "given", script)(load, given) }});
      console.log(JSON.stringify(await run().catch((error) => ({{ error: error.stack }}))));
    }}
"""


@cache
def _node():
    if not shutil.which("node"):
        reason = "Node is not installed"
        pytest.fail(reason) if os.environ.get("CI") else pytest.skip(reason)
    command = ["node", "--input-type=module", "--eval", _SERVER]
    node = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8")
    atexit.register(node.communicate)
    return node


def in_node(script, given):
    """`script` is the body of an async function of `given`, in which `load` imports one of the player's modules."""
    print(json.dumps([script, given]), file=_node().stdin, flush=True)
    answer = json.loads(_node().stdout.readline())
    assert "error" not in answer, answer["error"]
    return answer["result"]
