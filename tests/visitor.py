"""A visitor without a browser, who speaks Streamlit's own protocol, so that a whole class fits on one machine."""

import json
from contextlib import closing
from http.client import HTTPConnection
from urllib.parse import urlsplit

from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from streamlit.proto.WidgetStates_pb2 import WidgetState
from websockets.sync.client import connect

from pla_lab.scenes.scene import read_spec


def added_points(document):
    """The points that a stored set-up has added by hand to data whose classes are +1 and −1."""
    handwork = json.loads(document).get("handwork", [])
    return [[*row[:-1], int(row[-1])] for each in handwork for row in each.get("added", []) if row]


def unpack(parcel):
    head, _, scene = parcel.partition(b"\n")
    return json.loads(head), scene and read_spec(scene)


class Visitor:
    def __init__(self, url):
        address = url.replace("http", "ws", 1) + "/_stcore/stream"
        self.socket = connect(address, max_size=None, proxy=None, ping_interval=None, open_timeout=60)
        self.http = HTTPConnection(urlsplit(url).netloc, timeout=300)
        self.numbered, self.page, self.elements = 0, "", []

    def __enter__(self):
        self.socket = self.socket.__enter__()
        return self

    def __exit__(self, *_):
        self.socket.close()
        self.http.close()

    def ask(self, query="", widgets=()):
        message, self.last_widgets = BackMsg(), widgets
        message.rerun_script.query_string = query
        message.rerun_script.page_name = self.page
        message.rerun_script.widget_states.widgets.extend(widgets)
        self.socket.send(message.SerializeToString())

    def open(self, query="", page=""):
        self.page = page
        self.ask(query)
        return self.wait().catch_up()

    def wait(self):
        """Until a rerun has finished."""
        while True:
            message = ForwardMsg.FromString(self.socket.recv(timeout=300))
            if message.HasField("new_session"):
                self.config, self.elements = message.new_session.config, []
                self.session_id = message.new_session.initialize.session_id
            element = message.delta.new_element
            assert not element.HasField("exception"), element.exception
            self.elements.append(element)
            component = element.bidi_component
            if component.component_name == "showFrame":
                self.known = json.loads(component.json)[0]
            elif component.component_name == "showPlayer":
                self.scene = unpack(component.bytes)[1]
            if (
                message.HasField("script_finished")
                and message.script_finished == ForwardMsg.FINISHED_SUCCESSFULLY
            ):
                return self

    def request(self, method, path, body, headers=()):
        with closing(self.http):  # the server drops a connection that has been idle for five seconds
            self.http.request(method, path, body, dict(headers))
            response = self.http.getresponse()
            assert response.status < 300, response.status
            self.cookie = response.getheader("Set-Cookie", "").partition(";")[0]
            return response.read()

    def upload(self, name, content):
        """As the sidebar's box does it. Returns once the page has been drawn again."""
        if not any(each.HasField("file_uploader") for each in self.elements):
            (source,) = [each.button_group for each in self.elements if each.button_group.label == "Data"]
            self.ask(widgets=[WidgetState(id=source.id, string_array_value={"data": ["Upload"]})])
            self.wait()
        self.request("GET", "/_stcore/health", None)
        headers = {
            "Cookie": self.cookie,
            "X-Xsrftoken": self.cookie.partition("=")[2],
            "Content-Type": "multipart/form-data; boundary=end",
        }
        head = f'--end\r\nContent-Disposition: form-data; name="file"; filename="{name}"\r\n\r\n'.encode()
        self.request(
            "PUT",
            f"/_stcore/upload_file/{self.session_id}/{name}",
            [head, content, b"\r\n--end--"],
            headers | {"Content-Length": len(head) + len(content) + 9},
        )
        box = next(each.file_uploader for each in self.elements if each.HasField("file_uploader"))
        files = {"uploaded_file_info": [{"file_id": name, "name": name, "size": len(content)}]}
        self.ask(widgets=[WidgetState(id=box.id, file_uploader_state_value=files)])
        return self.wait()

    @property
    def text(self):
        """The notes and tables on the page, as HTML."""
        return "".join(each.html.body for each in self.elements)

    def send(self, gesture):
        """Returns once the new run is here."""
        self.numbered += 1
        outbox = {"session": self.known["session"], "gestures": [{**gesture, "number": self.numbered}]}
        self.known, self.scene = unpack(self.request("POST", "/gestures", json.dumps(outbox).encode()))
        return self if self.scene else self.catch_up()

    def catch_up(self):
        """The rerun that a browser asks for when a gesture has changed the rest of the page."""
        return self.open(page=self.page) if self.known.get("rerun") else self

    def add(self, *point):
        return self.send({"type": "add", "points": [point], "data": self.scene["controls"]["data"]})

    @property
    def added(self):
        return added_points(self.known["kept"]["document"])
