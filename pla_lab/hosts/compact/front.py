"""A session with all that stands around its player: it takes requests, and gives what the front is to show."""

import json
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, ClassVar

from pla_core import InputError
from pla_core.messages import Message
from pla_lab.hosts.compact.contract import (
    ActRequest,
    ExportRequest,
    FieldRequest,
    FrontState,
    LanguageRequest,
    LessonRequest,
    OpenRequest,
    PlainRequest,
    Request,
    ShareRequest,
    ViewRequest,
)
from pla_lab.hosts.compact.fields import options_of
from pla_lab.hosts.compact.panel import Refused, all_remarks, describe_panel, standing, take
from pla_lab.hosts.compact.sharing import Address, describe_sharing, exported
from pla_lab.hosts.compact.words import front_words
from pla_lab.scenes.contract import Gesture, SceneSpec
from pla_lab.scenes.display import DisplaySettings
from pla_lab.scenes.scene import read_spec
from pla_lab.session.lessons import LESSONS
from pla_lab.session.notices import FILE_NOT_OPENED, Notices
from pla_lab.session.pages import PAGES, PLAYER_PAGES
from pla_lab.session.saving import Opened, open_file_or_link
from pla_lab.session.session import Session
from pla_lab.text.i18n import LANGUAGES, language, say
from pla_lab.text.notation import notation


@dataclass(frozen=True)
class Answer:
    state: FrontState
    scene: bytes
    file: bytes = b""

    @property
    def spec(self) -> SceneSpec:
        return read_spec(self.scene)

    def encode(self) -> bytes:
        head = json.dumps(self.state, allow_nan=False, separators=(",", ":")).encode()
        return b"".join([len(head).to_bytes(4, "little"), head, self.scene, self.file])


class Front:
    """Give `receive` each request once and in order, and then ask for one `answer` to them all."""

    def __init__(
        self,
        session: Session | None = None,
        language: str = "en",
        *,
        link: Address | None = None,
        note: Message | None = None,
        words: Mapping[str, Message] | None = None,
        reads_files: bool = False,
    ) -> None:
        """`words` are for the host's own JavaScript. Only a host that `reads_files` can choose a table's classes."""
        self.session, self.language = session or Session(), language
        self.link, self.note, self.words, self.reads_files = link, note, words or {}, reads_files
        self.notices = Notices()  # each is given once, in the next answer
        self._refused: dict[str, Refused] = {}
        # These two wait for the run.
        self._sharing: ShareRequest | None = None
        self._exporting: ExportRequest | None = None
        self._answers = 0  # how many it has given
        self._latest = ""  # the type of the last request

    def receive(self, request: Request) -> None:
        """Bad input becomes a notice, or an error beside its field."""
        request = request.copy()
        self.session.answered = max(self.session.answered, request.pop("number", 0))
        with self.speaking(), self.notices.reporting():
            handle: Callable[[Front, Any], None] = self._HANDLERS.get(request["type"], Front._gesture)
            handle(self, request)
        self._latest = request["type"]

    def open(self, opened: Opened) -> None:
        self.session.open(opened.setup, opened.step)
        self._keep_to_what_is_here()

    def answer(self) -> Answer:
        """If the watcher interrupts this, all that was asked for waits for the next answer."""
        self._keep_to_what_is_here()
        session = self.session
        with self.speaking():
            scene, sharing, name, file = session.scene(), None, None, b""
            with self.notices.reporting():
                if share := self._sharing:
                    sharing = describe_sharing(
                        session, share["step"], share.get("withTable", False), self.link
                    )
                if export := self._exporting:
                    name, file = exported(session, export["name"], export["step"])
            self._sharing = self._exporting = None
            self._refused = {
                name: why
                for name, why in self._refused.items()
                if why.amid == standing(session, name, self._answers)
            }
            state: FrontState = {
                "answered": session.answered,
                "language": self.language.replace("_", "-"),
                "otherLanguage": next(
                    each for each in options_of(LANGUAGES) if each["name"] != self.language
                ),
                "words": front_words() | {key: say(text) for key, text in self.words.items()},
                "page": session.setup.page,
                "pages": options_of({page: say(PAGES[page].title) for page in PLAYER_PAGES}),
                "panel": describe_panel(session, self._refused, self.reads_files),
                "note": say(self.note) if self.note else "",
                "notices": [say(each) for each in self.notices.take()],
                "sharing": sharing,
                "sceneBytes": len(scene),
                "file": name,
            }
        self._answers += 1
        return Answer(state, scene, file)

    @contextmanager
    def speaking(self) -> Iterator[None]:
        """In this front's language and its course's symbols, which must not outlast the call."""
        before = language.set(self.language)
        try:
            with notation(self.session.setup.get(DisplaySettings).symbols):
                yield
        finally:
            language.reset(before)

    def _keep_to_what_is_here(self) -> None:
        """A set-up from the full app may name a page or a file that this front lacks."""
        setup = self.session.setup
        if setup.page not in PLAYER_PAGES:
            text = Message("The {page} page is in the full app. Here is its data in the Playground.")
            self.notices.append(text.filled(page=PAGES[setup.page].title))
            setup.page = "Playground"
        if setup.awaits_upload:
            setup.change(source="sample")
            self.notices.append(
                Message(
                    "The table for these settings is not here, so a sample is shown. "
                    "Open its saved set-up to go on."
                )
            )

    def _gesture(self, request: Gesture) -> None:
        self.session.apply(request)

    def _field(self, request: FieldRequest) -> None:
        name, typed = request["name"], request["value"]
        try:
            take(self.session, name, typed)
            self._refused.pop(name, None)
        except InputError as error:
            self._refused[name] = Refused(typed, error.message, standing(self.session, name, self._answers))

    def _act(self, request: ActRequest) -> None:
        remark = all_remarks(self.session).get(request["name"])
        if remark and remark.action:  # a second click finds it done
            remark.action.do()

    def _view(self, request: ViewRequest) -> None:
        self.session.setup.page = request["page"]

    def _language(self, request: LanguageRequest) -> None:
        self.language = request["code"] if request["code"] in LANGUAGES else self.language

    def _open(self, request: OpenRequest) -> None:
        with self.notices.reporting(FILE_NOT_OPENED):
            self.open(open_file_or_link(request["text"].encode(errors="replace")))

    def _lesson(self, request: LessonRequest) -> None:
        self.session.open_lesson(LESSONS[request["index"]])

    def _share(self, request: ShareRequest) -> None:
        self._sharing = request

    def _export(self, request: ExportRequest) -> None:
        self._exporting = request

    def _cancel(self, _: PlainRequest) -> None:
        """While a file is being made, that is what Cancel means, and the run stays."""
        self._sharing = self._exporting = None
        if self._latest != "export":
            self.session.cancel()

    # Each takes the requests of its own type.
    _HANDLERS: ClassVar[dict[str, Callable[["Front", Any], None]]] = {
        "field": _field,
        "act": _act,
        "view": _view,
        "lesson": _lesson,
        "language": _language,
        "open": _open,
        "share": _share,
        "export": _export,
        "cancel": _cancel,
        "refresh": lambda self, _: None,
    }
