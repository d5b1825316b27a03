"""A visitor without a browser, who speaks Streamlit's own protocol, so that a whole class fits on one machine."""

import json

from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.sync.client import connect

FINISHED = ForwardMsg.FINISHED_SUCCESSFULLY, ForwardMsg.FINISHED_FRAGMENT_RUN_SUCCESSFULLY


def added_points(document):
    """The points that a stored set-up has added by hand to data whose classes are +1 and −1."""
    handwork = json.loads(document).get("handwork", [])
    return [[*row[:-1], int(row[-1])] for each in handwork for row in each.get("added", []) if row]


class Visitor:
    def __init__(self, url):
        address = url.replace("http", "ws", 1) + "/_stcore/stream"
        self.socket = connect(address, max_size=None, proxy=None, ping_interval=None, open_timeout=60)
        self.gestures, self.numbered, self.bridge_id, self.page = [], 0, None, ""

    def __enter__(self):
        self.socket = self.socket.__enter__()
        return self

    def __exit__(self, *_):
        self.socket.close()

    def ask(self, query=""):
        message = BackMsg()
        message.rerun_script.query_string = query
        message.rerun_script.page_name = self.page
        if self.bridge_id:
            message.rerun_script.fragment_id = self.fragment_id
            state = message.rerun_script.widget_states.widgets.add(id=self.bridge_id)
            state.json_value = json.dumps(
                {"outbox": {"session": self.bridge["session"], "gestures": self.gestures}}
            )
        self.socket.send(message.SerializeToString())

    def open(self, query="", page=""):
        self.page = page
        self.ask(query)
        return self.wait()

    def send(self, gesture):
        self.numbered += 1
        self.gestures.append({**gesture, "number": self.numbered})
        self.ask()

    def add(self, *point):
        self.send({"type": "add", "points": [point], "data": self.scene["controls"]["data"]})

    def wait(self):
        """Until a rerun has finished that answers everything sent so far."""
        while True:
            message = ForwardMsg.FromString(self.socket.recv(timeout=300))
            if message.HasField("new_session"):
                self.config = message.new_session.config
            element = message.delta.new_element
            assert not element.HasField("exception"), element.exception
            component = element.bidi_component
            if component.component_name == "showBridge":
                self.bridge_id, self.bridge = component.id, json.loads(component.json)[0]
                self.fragment_id = message.delta.fragment_id
            elif component.component_name == "showPlayer":
                self.scene = json.loads(
                    component.bytes[4 : 4 + int.from_bytes(component.bytes[:4], "little")]
                )
            finished = message.HasField("script_finished") and message.script_finished in FINISHED
            if finished and self.bridge["answered"] == self.numbered:
                self.gestures = []
                return self

    @property
    def added(self):
        return added_points(self.bridge["kept"]["document"])
