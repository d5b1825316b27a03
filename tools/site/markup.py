"""The site's HTML."""

import base64
import hashlib
import json
from typing import Any
from urllib.parse import quote

# A browser may show a page that it has kept without asking, and the files which that names may be gone.
_UPDATER = """
if (location.protocol !== "file:" && performance.getEntriesByType("navigation")[0]?.type !== "reload")
  fetch(location.pathname, {{ cache: "no-cache" }}).then(
    async (page) => page.ok && !(await page.text()).includes("{id}") && location.reload(),
    () => {{}},
  );
"""
_ICON = """<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 32 32">
<path d="M3 3l26 26" stroke="#6d64e8" stroke-width="3" stroke-linecap="round"/>
<circle cx="24" cy="8" r="6" fill="#0072b2"/><path d="M2 19h11v11H2z" fill="#e06c00"/></svg>"""
# The policy keeps the page to its own host. It counts compiling WebAssembly as eval.
_INDEX = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'self';
  script-src 'self' 'unsafe-eval' 'sha256-{updater_hash}';
  style-src 'self' 'unsafe-inline'; img-src data: blob:; connect-src 'self' blob:">
<meta name="description" content="Watch a perceptron learn, one update at a time.">
<title>Perceptron Lab</title>
<link rel="icon" href="data:image/svg+xml,{icon}">
<script>{updater}</script>
<link rel="stylesheet" href="{site}">
<script defer src="{main}"></script>
<script id="build" type="application/json">{build}</script>
<main><noscript>Perceptron Lab needs JavaScript.</noscript></main>
</html>
"""
# The app's links name their page in the path, so each page has a folder that leads back to the site.
FORWARDER = """<!doctype html>
<meta charset="utf-8">
<title>Perceptron Lab</title>
<link rel="icon" href="data:,">
<script>location.replace("../" + (location.search && location.search + "&p={page}"))</script>
"""


def index_page(build: dict[str, Any]) -> str:
    updater = _UPDATER.format(id=build["id"])
    return _INDEX.format(
        updater=updater,
        updater_hash=base64.b64encode(hashlib.sha256(updater.encode()).digest()).decode(),
        icon=quote(_ICON),
        build=json.dumps(build, ensure_ascii=False).replace("<", "\\u003c"),
        **build["assets"],
    )
