"""One HTML file that plays a scene, with no server and no network."""

import base64

from pla_lab.player import STATIC, bundle, plotly_script
from pla_lab.scenes.scene import Scene
from pla_lab.text.i18n import _

# Everything of the user's is inside the base64 scene, where no text can end a tag.
_PAGE = """<!doctype html>
<html lang="{language}">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy"
  content="default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src data: blob:">
<link rel="icon" href="data:,">
<title>{title}</title>
<style>{style}</style>
<body class="pla-offline">
<main id="player"></main>
<script id="scene" type="application/octet-stream">{scene}</script>
<script>{plotly}</script>
<script type="module">{player}</script>
</html>
"""


def offline_page(scene: Scene, step: int = 0) -> str:
    return _PAGE.format(
        language=scene.spec["language"],
        title=_("Perceptron Lab"),
        style=(STATIC / "player.css").read_text("utf-8"),
        scene=base64.b64encode(scene.encode(cue={"id": "start", "step": step})).decode(),
        plotly=plotly_script(),
        player=bundle("hosts/offline.js"),
    )
