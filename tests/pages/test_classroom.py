import json
from concurrent.futures import ThreadPoolExecutor, wait

import pytest

from tests.pages.screen import points
from tests.pages.visitor import Visitor
from tests.server import serve


def test_thirty_visitors_of_a_new_server_keep_every_edit_and_see_only_their_own():
    def student(number):
        own = [[number / 100, 6 + turn / 10, 1] for turn in range(5)]
        with Visitor(server.url) as visitor:
            visitor.open()
            for point in own:
                visitor.add(*point).catch_up()
            return visitor.added == own and points(visitor) == 105

    with serve() as server, ThreadPoolExecutor(30) as pool:
        visits = [pool.submit(student, number) for number in range(30)]
        wait(visits)
        assert "Traceback" not in server.log, server.log
        assert [visit.result() for visit in visits] == [True] * 30


def test_a_malformed_request_is_refused_quietly_and_changes_nothing(visitor, server):
    session = visitor.known["session"]
    outboxes = [[], {"session": session}, {"session": session, "gestures": [{"type": "add"}]}]
    for body in ("{", *map(json.dumps, outboxes)):
        with pytest.raises(AssertionError, match="400"):
            visitor.request("POST", "/gestures", body)
    assert visitor.add(1, 7, 1).added == [[1, 7, 1]]
    assert "Traceback" not in server.log


def test_a_browser_that_is_behind_does_not_take_back_a_newer_setting(visitor):
    stale = visitor.find("Data", "button_group"), ["Sample"]
    visitor.send("set", changes={"source": "generate", "points": 7})
    for _ in range(2):
        assert points(visitor.report(*stale)) == 7
    (box,) = visitor.choose("Data", "Upload").every("file_uploader")
    files = [visitor.put_file("mine.csv", b"3,3,1\n4,3,1\n1,1,-1\n")]
    for _ in range(3):
        assert points(visitor.report(box, files)) == 3
