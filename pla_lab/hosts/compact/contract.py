"""All that passes between `Front` and its JavaScript: requests one way, and a state beside each scene the other.

`make contract` adds these types to the player's.
"""

from typing import Literal, NotRequired, TypedDict

from pla_lab.scenes.contract import Gesture, Sent

# Requests


class FieldRequest(Sent):
    type: Literal["field"]
    name: str
    value: str | bool  # as it was typed or chosen


class ActRequest(Sent):
    type: Literal["act"]
    name: str  # of the remark whose button was pressed


class ViewRequest(Sent):
    type: Literal["view"]
    page: str


class LessonRequest(Sent):
    type: Literal["lesson"]
    index: int


class LanguageRequest(Sent):
    type: Literal["language"]
    code: str


class OpenRequest(Sent):
    type: Literal["open"]
    text: str  # a link, or a saved set-up


class ShareRequest(Sent):
    type: Literal["share"]
    step: int
    withTable: NotRequired[bool]


class ExportRequest(Sent):
    type: Literal["export"]
    name: str
    step: int


class PlainRequest(Sent):
    type: Literal["cancel", "refresh"]


SettingsRequest = FieldRequest | ActRequest | ViewRequest | LessonRequest | LanguageRequest
Request = Gesture | SettingsRequest | OpenRequest | ShareRequest | ExportRequest | PlainRequest


# The panel of settings


class Named(TypedDict):
    name: str
    label: str
    help: NotRequired[str]


class Field(Named):
    kind: Literal["buttons", "list", "switch", "number", "numbers"]
    value: str | bool
    options: NotRequired[list[Named]]
    unset: NotRequired[str]  # what an empty field stands for
    step: NotRequired[float]
    usual: NotRequired[float]  # where + and − start from while it is empty
    low: NotRequired[float]
    high: NotRequired[float]
    unlabelled: NotRequired[bool]  # the control above it says what it is
    error: NotRequired[str]  # `value` is then what was refused


class PanelRemark(TypedDict):
    kind: Literal["remark"]
    name: str
    text: str
    action: NotRequired[Named]


PanelItem = Field | PanelRemark


class Fold(Named):
    badges: list[str]
    items: list[PanelItem]


class SettingsPanel(TypedDict):
    items: list[PanelItem]
    folds: list[Fold]
    lessons: list[str]
    summary: list[str]  # all that decides the run, for while the panel is shut


# The rest of the front


class Link(TypedDict):
    address: str  # empty if there can be none
    remark: str
    withTable: bool | None  # None unless the data is a table of the visitor's


class Sharing(TypedDict):
    link: Link | None
    files: list[Named]
    visits: list[Named]
    python: str
    points: Named | None  # the file that the code reads


class FrontState(TypedDict):
    """It stands first in an answer: four bytes of length, this as JSON, the scene, and then the file."""

    answered: int
    language: str
    otherLanguage: Named
    words: dict[str, str]
    page: str
    pages: list[Named]
    panel: SettingsPanel
    note: str  # the host's own, at the foot of the panel
    notices: list[str]
    sharing: Sharing | None  # only in answer to a `ShareRequest`
    sceneBytes: int
    file: str | None  # its name, in answer to an `ExportRequest`
