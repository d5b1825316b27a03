"""One HTML file that plays a scene, with no server and no network."""

import base64
import json
import posixpath
import re

from pla_lab.player import STATIC, modules, plotly_script
from pla_lab.scenes.scene import Scene
from pla_lab.text.i18n import _

# Everything of the user's is inside the base64 scene, where no text can end a tag.
_PAGE = """<!doctype html>
<html lang="{language}">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy"
  content="default-src 'none'; script-src 'unsafe-inline' data:; style-src 'unsafe-inline'; img-src data: blob:">
<link rel="icon" href="data:,">
<title>{title}</title>
<style>{style}</style>
<body class="pla-offline">
<main id="player"></main>
<script id="scene" type="application/octet-stream">{scene}</script>
<script>{plotly}</script>
<script type="importmap">{modules}</script>
<script type="module">import "player/hosts/offline.js";</script>
</html>
"""


def _module_url(name: str, source: str) -> str:
    # A data: URL has no folder, so imports go by their full names through the import map.
    folder = posixpath.dirname(name)
    named = re.sub(r'(?<=from ")\.[^"]+', lambda path: posixpath.normpath(f"{folder}/{path[0]}"), source)
    return "data:text/javascript;charset=utf-8;base64," + base64.b64encode(named.encode()).decode()


def offline_page(scene: Scene, step: int = 0) -> str:
    sources = {f"player/{name}": file.read_text("utf-8") for name, file in modules().items()}
    imports = {name: _module_url(name, source) for name, source in sources.items()}
    return _PAGE.format(
        language=scene.spec["language"],
        title=_("Perceptron Lab"),
        style=(STATIC / "player.css").read_text("utf-8"),
        scene=base64.b64encode(scene.encode(cue={"id": "start", "step": step})).decode(),
        plotly=plotly_script(),
        modules=json.dumps({"imports": imports}),
    )
