"""Everything that a visitor has chosen. Links and saved files are this, written down."""

import json
from collections.abc import Hashable, Iterator
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Any, TypeVar

from pla_core import GeneratorSettings, Settings
from pla_core.courses import COURSES, conventions_beside
from pla_core.declare import Declared
from pla_core.messages import Message
from pla_lab.data.edits import Edits
from pla_lab.data.files import Reading, Upload
from pla_lab.data.samples import read_sample
from pla_lab.data.tables import ColumnChoices, ReadOptions
from pla_lab.scenes.display import DisplaySettings
from pla_lab.session.handwork import EditHistory, Handwork
from pla_lab.session.pages import PAGES
from pla_lab.session.settings import GROUP_OF, GROUPS, SETTINGS, SourceSettings, checked, describe

Group = TypeVar("Group", bound=Declared)

SMALL_UPLOAD_BYTES = 200_000  # what a browser can store again after every edit


@dataclass(frozen=True, eq=False)
class Uploaded:
    train: Reading
    test: Reading | None = None

    @property
    def key(self) -> str:
        return source_key("upload", file=self.train.upload.digest, sheet=self.train.sheet)

    @property
    def size(self) -> int:
        return self.train.upload.size + (self.test.upload.size if self.test else 0)


@dataclass(eq=False)
class Replay:
    """One run, laid over the visitor's own settings so that it leaves them as they are."""

    run: int  # of an experiment, from 1; 0 is the run that explains a student's answer
    settings: dict[str, Any]
    history: EditHistory
    opened_with: Handwork | None = None  # which is not the visitor's work, and need not be kept


@dataclass(eq=False)
class Setup:
    chosen: dict[str, Any] = field(default_factory=dict)  # by setting; one that does not apply waits here
    page: str = "Playground"
    uploaded: Uploaded | None = None
    earlier_uploads: list[Uploaded] = field(default_factory=list)  # small ones that another has displaced
    earlier_printed: str = ""  # an answer typed on the Check page that a link or a saved file has displaced
    # How each file was last read, by a sample's name or an upload's digest.
    readings: dict[str, tuple[ReadOptions, ColumnChoices]] = field(default_factory=dict)
    histories: dict[str, EditHistory] = field(default_factory=dict)  # by `source_key`
    replay: Replay | None = None
    pinned: dict[str, Any] | None = None  # the settings of a run that plays beside the current one

    def __post_init__(self) -> None:
        self.chosen = checked(self.chosen)

    @property
    def shown_replay(self) -> Replay | None:
        return self.replay if PAGES[self.page].shows_one_run and not PAGES[self.page].checks else None

    @property
    def values(self) -> dict[str, Any]:
        """What is chosen on this page."""
        replayed = self.shown_replay.settings if self.shown_replay else {}
        return {**self.chosen, **replayed, **PAGES[self.page].fixes}

    def get(self, group: type[Group]) -> Group:
        """One group of settings, as they apply on this page."""
        return _applicable(group, tuple(self.values.items()))  # type: ignore[arg-type]

    def value(self, name: str) -> Any:
        return getattr(self.get(GROUP_OF[name]), name)

    def offered(self, section: str) -> list[str]:
        """The settings of one section that apply now."""
        groups = {group: self.get(group) for group in GROUPS}
        return [
            name
            for name, setting in SETTINGS.items()
            if setting.section == section
            and name not in PAGES[self.page].fixes
            and setting.when.holds(groups[GROUP_OF[name]])
        ]

    def choices(self, name: str) -> list[str]:
        """The choices of one setting that apply now, and that have no page of their own."""
        others, fixed = self.get(GROUP_OF[name]), [page.fixes.get(name) for page in PAGES.values()]
        return [
            each
            for each in SETTINGS[name].choices
            if SETTINGS[name].takes(each, others) and each not in fixed
        ]

    @property
    def settings(self) -> Settings:
        return self.get(Settings)

    @property
    def source(self) -> str:
        return self.get(SourceSettings).source

    def change(self, **changes: Any) -> None:
        """If any value cannot be used, nothing changes."""
        if "course" in changes:
            changes = self._conventions_for(checked(changes)) | changes
        chosen, replay = checked(self.chosen | changes), self.shown_replay
        if replay and not {GROUP_OF[name] for name in changes} & {SourceSettings, GeneratorSettings}:
            replay.settings = {name: value for name, value in replay.settings.items() if name not in changes}
        else:
            self.end_replay()
        self.chosen = chosen

    @property
    def course_conventions(self) -> list[Message]:
        """What the course has set, as far as it still holds."""
        conventions = COURSES[self.value("course")].conventions if self.value("course") else {}
        return [
            describe(name, value)
            for name, value in conventions.items()
            if value and self.value(name) == value
        ]

    def _conventions_for(self, changes: dict[str, Any]) -> dict[str, Any]:
        """The new course's, after taking back what the one before set."""
        before = COURSES[self.chosen["course"]].conventions if self.chosen.get("course") else {}
        undone = {
            name: SETTINGS[name].default for name, value in before.items() if self.chosen.get(name) == value
        }
        return undone | (conventions_beside(changes["course"], changes) if changes["course"] else {})

    def start_replay(self, run: int, settings: dict[str, Any], edits: Edits) -> None:
        self.end_replay()
        settings = {name: SETTINGS[name].check(name, value) for name, value in settings.items()}
        self.replay = Replay(run, settings, EditHistory(Handwork(edits)), Handwork(edits))

    def end_replay(self) -> None:
        if self.replay:
            replay, self.replay = self.replay, None
            key = self._source_key(self.chosen | replay.settings)
            if replay.history.present != replay.opened_with:
                self.history_of(key).keep_aside(replay.history.present)

    @property
    def reading(self) -> Reading | None:
        """The file behind the data, if there is one."""
        if self.source == "sample":
            name = self.value("sample")
            return read_sample(name, self.readings[name][1] if name in self.readings else ColumnChoices())
        return self.uploaded.train if self.source == "upload" and self.uploaded else None

    @property
    def awaits_upload(self) -> bool:
        """As after a link without its table, or a reload with a large one."""
        return self.source == "upload" and self.uploaded is None

    @property
    def test(self) -> Reading | None:
        return self.uploaded.test if self.source == "upload" and self.uploaded else None

    def choose_columns(self, choices: ColumnChoices) -> None:
        """Other columns or classes of the current file."""
        if self.source == "sample":
            read_sample(self.value("sample"), choices)
            self.end_replay()
            self.readings[self.value("sample")] = ReadOptions(), choices
        elif self.uploaded:
            self.use_upload(self.uploaded.train.upload, choices)

    def use_upload(self, upload: Upload, choices: ColumnChoices | None = None) -> None:
        """Switch to a file, or read the current one otherwise. If it cannot be used, nothing changes."""
        current = (
            self.uploaded if self.uploaded and self.uploaded.train.upload.digest == upload.digest else None
        )
        columns: dict[str, str] = {}
        if choices is None and current and current.train.sheet == upload.table.options.sheet:
            train, columns, classes = current.train.read_again(upload)
        else:
            train = Reading.of(upload, choices or ColumnChoices())
        self.show_upload(
            Uploaded(train, train.test_set(current.test.upload) if current and current.test else None)
        )
        if columns:
            self.history.rewrite(lambda edits: edits.renamed(columns, classes))

    def as_last_read(self, upload: Upload) -> tuple[Upload, ColumnChoices]:
        """A file that comes again is read as it was before."""
        options, choices = self.readings.get(upload.digest, (upload.options, ColumnChoices()))
        return replace(upload, options=options), choices

    def show_upload(self, uploaded: Uploaded) -> None:
        self.change(source="upload")
        displaced, self.uploaded = self.uploaded, uploaded
        self.readings[uploaded.train.upload.digest] = uploaded.train.upload.options, uploaded.train.asked
        self.keep_uploads([*self.earlier_uploads, *([displaced] if displaced else [])])

    def keep_uploads(self, displaced: list[Uploaded]) -> None:
        """A pasted table exists nowhere else, so the latest small uploads stay within reach."""
        seen = {self.uploaded.train.upload.digest} if self.uploaded else set()
        room, self.earlier_uploads = SMALL_UPLOAD_BYTES, []
        for each in reversed(displaced):
            if each.train.upload.digest not in seen and each.size <= room:
                seen.add(each.train.upload.digest)
                room -= each.size
                self.earlier_uploads.insert(0, each)

    def use_test(self, upload: Upload | None) -> None:
        if self.uploaded:
            self.uploaded = replace(
                self.uploaded, test=self.uploaded.train.test_set(upload) if upload else None
            )

    @property
    def source_key(self) -> str:
        """Names the rows that edits and picks belong to."""
        return self._source_key(self.values)

    def _source_key(self, values: dict[str, Any]) -> str:
        items = tuple(values.items())
        chosen = _applicable(SourceSettings, items)
        if chosen.source == "generate":
            return source_key("generate", **vars(GeneratorSettings.applicable(values)))
        if chosen.source == "upload":
            return self.uploaded.key if self.uploaded else source_key("upload", file="", sheet=None)
        return (
            source_key("sample", sample=chosen.sample)
            if chosen.source == "sample"
            else source_key(chosen.source)
        )

    @property
    def history(self) -> EditHistory:
        return self.shown_replay.history if self.shown_replay else self.history_of(self.source_key)

    def history_of(self, key: str) -> EditHistory:
        return self.histories.setdefault(key, EditHistory())

    def edits_on_other_generated_data(self) -> Iterator[Edits]:
        """The latest first."""
        for key, history in reversed(self.histories.items()):
            if json.loads(key)["source"] == "generate" and history is not self.history and history.edits:
                yield history.edits

    @property
    def fingerprint(self) -> Hashable:
        """Equal for as long as nothing that decides a run or an experiment changes."""
        deciding = {
            name: value for name, value in self.values.items() if GROUP_OF[name] is not DisplaySettings
        }
        return json.dumps(deciding, sort_keys=True), self.reading, self.test, self.history.present


@lru_cache(32)
def _applicable(group: Any, values: tuple[tuple[str, Any], ...]) -> Any:
    """One answer asks for the same few groups hundreds of times, and each would check all its settings again."""
    return group.applicable(dict(values))


def source_key(source: str, **details: Any) -> str:
    return json.dumps({"source": source, **details}, sort_keys=True)
