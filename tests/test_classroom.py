from concurrent.futures import ThreadPoolExecutor, wait

import pytest

from tests.browser.driver import serve
from tests.visitor import Visitor


@pytest.mark.slow
def test_thirty_visitors_keep_every_edit_and_see_only_their_own():
    def student(number):
        points = [[number / 100, 6 + turn / 10, 1] for turn in range(5)]
        with Visitor(server.url) as visitor:
            visitor.open()
            for point in points:
                visitor.add(*point)
            return visitor.wait().added == points and visitor.scene["plane"]["count"] == 105

    with serve() as server, ThreadPoolExecutor(30) as pool:
        visits = [pool.submit(student, number) for number in range(30)]
        wait(visits)
        assert "Traceback" not in server.log, server.log
        assert [visit.result() for visit in visits] == [True] * 30
