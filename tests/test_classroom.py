import json
from concurrent.futures import ThreadPoolExecutor, wait

import pytest
from streamlit.proto.WidgetStates_pb2 import WidgetState

from tests.browser.driver import serve
from tests.visitor import Visitor


@pytest.mark.slow
def test_thirty_visitors_keep_every_edit_and_see_only_their_own():
    def student(number):
        points = [[number / 100, 6 + turn / 10, 1] for turn in range(5)]
        with Visitor(server.url) as visitor:
            visitor.open()
            for point in points:
                visitor.add(*point).catch_up()
            return visitor.added == points and visitor.scene["plane"]["count"] == 105

    with serve() as server, ThreadPoolExecutor(30) as pool:
        visits = [pool.submit(student, number) for number in range(30)]
        wait(visits)
        assert "Traceback" not in server.log, server.log
        assert [visit.result() for visit in visits] == [True] * 30


@pytest.mark.slow
def test_a_malformed_request_is_refused_quietly_and_changes_nothing():
    with serve() as server, Visitor(server.url) as visitor:
        session = visitor.open().known["session"]
        outboxes = [[], {"session": session}, {"session": session, "gestures": [{"type": "add"}]}]
        for body in ("{", *map(json.dumps, outboxes)):
            with pytest.raises(AssertionError, match="400"):
                visitor.request("POST", "/gestures", body)
        assert visitor.add(1, 7, 1).added == [[1, 7, 1]]
        assert "Traceback" not in server.log


@pytest.mark.slow
def test_a_browser_that_is_behind_does_not_take_back_a_newer_setting():
    with serve() as server, Visitor(server.url) as visitor:
        (old,) = [each.button_group for each in visitor.open().elements if each.button_group.label == "Data"]
        stale = WidgetState(id=old.id, string_array_value={"data": ["Sample"]})
        visitor.ask(widgets=[stale])
        visitor.wait().send({"type": "set", "changes": {"source": "generate", "points": 7}})
        for _ in range(2):
            visitor.ask(widgets=[stale])
            assert visitor.wait().scene["plane"]["count"] == 7
        visitor.upload("mine.csv", b"3,3,1\n4,3,1\n1,1,-1\n")
        for _ in range(2):
            visitor.ask(widgets=visitor.last_widgets)
            assert visitor.wait().scene["plane"]["count"] == 3
