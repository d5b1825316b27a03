"""Streamlit's own protocol, and the player's outbox, without a browser."""

import json
from contextlib import closing
from http.client import HTTPConnection
from urllib.parse import urlsplit

from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.sync.client import connect

from pla_lab.scenes.scene import read_spec
from tests.pages.widgets import KINDS, Part, state_of, value_shown

FINISHED = ForwardMsg.FINISHED_SUCCESSFULLY, ForwardMsg.FINISHED_FRAGMENT_RUN_SUCCESSFULLY


class Connection:
    def __init__(self, url, locale="en-US"):
        address = url.replace("http", "ws", 1) + "/_stcore/stream"
        self.socket = connect(
            address, max_size=None, max_queue=None, proxy=None, ping_interval=None, open_timeout=60
        )
        self.http = HTTPConnection(urlsplit(url).netloc, timeout=300)
        self.url, self.locale, self.page, self.numbered = url, locale, "", 0
        self.parts, self.values = {}, {}  # by their place on the page; by their widget's id

    def __enter__(self):
        self.socket = self.socket.__enter__()
        return self

    def __exit__(self, *_):
        self.socket.close()
        self.http.close()

    def every(self, *kinds):
        return [part for _, part in sorted(self.parts.items()) if part.kind in kinds]

    def ask(self, query="", changes=(), fragment=""):
        """Starts a rerun. As a browser does, it reports every widget. `changes` are pairs of a part and its value."""
        self.values |= {part.proto.id: value for part, value in changes if part.kind != "button"}
        held = [(part, self.values.get(part.proto.id)) for part in self.every(*KINDS)]
        widgets = {part.proto.id: state_of(part, value) for part, value in held if value is not None}
        widgets |= {part.proto.id: state_of(part, value) for part, value in changes}
        context = {"locale": self.locale, "url": f"{self.url}/{self.page}".rstrip("/")}
        rerun = {"query_string": query, "page_name": self.page, "fragment_id": fragment}
        rerun |= {"widget_states": {"widgets": widgets.values()}, "context_info": context}
        self.socket.send(BackMsg(rerun_script=rerun).SerializeToString())
        return self

    def wait(self):
        """Until a rerun has finished."""
        while True:
            message = ForwardMsg.FromString(self.socket.recv(timeout=300))
            if message.HasField("new_session"):
                self._begin(message.new_session, message.metadata.run.fragment_ids)
            elif message.HasField("navigation"):
                pages, current = message.navigation.app_pages, message.navigation.page_script_hash
                self.page = next(each.url_pathname for each in pages if each.page_script_hash == current)
            elif message.HasField("delta"):
                self._draw(tuple(message.metadata.delta_path), message.delta)
            elif message.HasField("script_finished") and message.script_finished in FINISHED:
                widgets = [part for part in self.every(*KINDS) if part.proto.id]
                self.values = {part.proto.id: value_shown(part, self.values) for part in widgets}
                return self

    def _begin(self, rerun, alone):
        self.config, self.session_id = rerun.config, rerun.initialize.session_id
        self.parts = {path: part for path, part in self.parts.items() if alone and part.fragment not in alone}

    def _draw(self, path, delta):
        drawn = getattr(delta, delta.WhichOneof("type"))
        if not (kind := drawn.WhichOneof("type")):
            return
        proto = getattr(drawn, kind)
        assert kind != "exception", proto
        self.parts[path] = Part(kind, proto, delta.fragment_id)
        if kind == "bidi_component" and proto.component_name == "showFrame":
            self.known = json.loads(proto.json)[0]
        elif kind == "bidi_component" and proto.component_name == "showPlayer":
            self._unpack(proto.bytes)

    def _unpack(self, parcel):
        head, _, scene = parcel.partition(b"\n")
        if scene:
            self.encoded_scene, self.scene = scene, read_spec(scene)
        return json.loads(head), bool(scene)

    def request(self, method, path, body=None, headers=()):
        with closing(self.http):  # the server drops a connection that has been idle for five seconds
            self.http.request(method, path, body, dict(headers))
            response = self.http.getresponse()
            assert response.status < 300, response.status
            self.cookie = response.getheader("Set-Cookie", "").partition(";")[0]
            return response.read()

    def put_file(self, name, content):
        """Returns what a box for files reports of it."""
        self.request("GET", "/_stcore/health")
        self.numbered += 1
        head = f'--end\r\nContent-Disposition: form-data; name="file"; filename="{name}"\r\n\r\n'.encode()
        body = [head, content, b"\r\n--end--"]
        headers = {
            "Cookie": self.cookie,
            "X-Xsrftoken": self.cookie.partition("=")[2],
            "Content-Type": "multipart/form-data; boundary=end",
            "Content-Length": sum(map(len, body)),
        }
        self.request("PUT", f"/_stcore/upload_file/{self.session_id}/{self.numbered}", body, headers)
        return {"file_id": str(self.numbered), "name": name, "size": len(content)}

    def post(self, *gestures, restore=None):
        """Returns once the new run is here."""
        numbered = [{**each, "number": self.numbered + place} for place, each in enumerate(gestures, 1)]
        self.numbered += len(gestures)
        outbox = {"session": self.known["session"], "restore": restore, "gestures": numbered}
        self.known, has_scene = self._unpack(self.request("POST", "/gestures", json.dumps(outbox).encode()))
        return self if has_scene else self.catch_up()

    def catch_up(self):
        """The rerun that a browser asks for when a gesture has changed the rest of the page."""
        return self.ask().wait().catch_up() if self.known.get("rerun") else self
