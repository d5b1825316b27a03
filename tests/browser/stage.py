"""A page that stays open and gives each test a new player, since loading one costs more than most tests do."""

import base64

from tests.browser.driver import VIEWPORT, Lab

REPLACE_PLAYER = """(content) => {
    const [{ Player }, { Scene }] = [bundled["player.js"], bundled["scene/scene.js"]];
    const scene = new Scene(bundled["hosts/storage.js"].fromBase64(content));
    player.dispose();
    window.player = new Player(document.getElementById("player"), scene);
}"""
# The least that a host does: it numbers each gesture, and shows the scene that answers it.
HOST_PLAYER = """async () => {
    const sceneAfter = async (gesture) =>
        new bundled["scene/scene.js"].Scene(bundled["hosts/storage.js"].fromBase64(await askSession(gesture)));
    let number = 0;
    const send = (gesture) => {
        window.posting++;
        sceneAfter({ ...gesture, number: ++number }).then((scene) => (window.posting--, player.show(scene)));
        return number;
    };
    player.dispose();
    window.player = new bundled["player.js"].Player(document.getElementById("player"), await sceneAfter(null), { send });
}"""


class Stage(Lab):
    def __init__(self, page):
        super().__init__(page)
        page.expose_function("askSession", lambda gesture: self._answer(gesture))

    def show(self, scene, step=0):
        content = scene.encode(cue={"id": "start", "step": step})
        self.page.evaluate(REPLACE_PLAYER, base64.b64encode(content).decode())
        return self.drawn()

    def host(self, session):
        self.session = session
        self.page.evaluate(HOST_PLAYER)
        return self.drawn()

    def _answer(self, gesture):
        if gesture:
            self.session.apply(gesture)
        return base64.b64encode(self.session.scene()).decode()

    def clear(self):
        self.page.wait_for_function("!window.posting")
        self.page.evaluate("player.dispose()")
        self.page.mouse.move(0, 0)
        self.page.set_viewport_size(VIEWPORT)
        self.page.emulate_media(reduced_motion="null")
        errors, self.errors[:] = self.errors[:], []
        assert errors == []
