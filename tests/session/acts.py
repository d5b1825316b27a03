"""What a visitor does to a session, and what its scenes say."""

import numpy as np

from pla_lab.data.files import Upload
from pla_lab.scenes.scene import read_spec
from pla_lab.session.saving import browser_copy, open_saved
from pla_lab.session.session import Session
from pla_lab.session.setup import Setup

LEAVES = b"a,b,c,kind\n1,2,7,x\n3,1,8,y\n4,4,9,z\n0,5,6,x\n"


def session_with(page="Playground", **settings):
    return Session(Setup(settings, page))


def uploaded(content=LEAVES, choices=None):
    session = Session()
    session.setup.use_upload(Upload.of("mine.csv", content), choices)
    return session


def shown(session):
    return read_spec(session.scene())


def do(session, kind, **details):
    session.apply({"type": kind, **details})


def pick(session, *rows):
    for row in rows:
        do(session, "pick", row=row, step=None)


def rows_of(session):
    return sorted(map(tuple, np.column_stack([session.dataset().X, session.dataset().y]).tolist()))


def reloaded(session):
    again = Session()
    again.resume(open_saved(browser_copy(session.setup)).setup)
    return again
