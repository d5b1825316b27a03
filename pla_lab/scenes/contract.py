"""All that passes between Python and the player: a scene one way, and gestures the other.

The player's own types, in `player/static/contract.d.ts`, are written from this file by `make contract`.
"""

from typing import Any, Literal, NotRequired, TypedDict

ColumnId = int  # a place in `SceneSpec.columns`
SeriesName = str  # a key of `SceneSpec.series`
LiveText = str  # names series in braces, as in "b = {b}", which the player fills in at each step
Point = list[float]  # its coordinates, then its label


# Gestures


class Sent(TypedDict):
    number: NotRequired[int]  # the host counts what it sends, and `answered` gives the count back


class OnData(Sent):
    data: str  # `Controls.data` of the scene in which it was made


class Add(OnData):
    type: Literal["add"]
    points: list[Point]


class Replace(OnData):
    type: Literal["replace"]
    pairs: list[tuple[Point, Point | None]]  # None erases


class Revise(OnData):
    type: Literal["clear", "undo", "redo"]


class Pick(OnData):
    type: Literal["pick"]
    row: int
    step: int | None  # where to branch off; None is the end
    typed: NotRequired[list[str] | None]  # the answer to `Picking.asks`, as w and b; None gives up


class Turn(OnData):
    type: Literal["take-over", "unpick", "finish", "hand-back", "forget-picks"]


class Change(Sent):
    type: Literal["set"]
    changes: dict[str, Any]


class Probe(Sent):
    type: Literal["probe"]
    at: list[float] | None


class Pin(Sent):
    type: Literal["pin", "unpin"]


class Share(Sent):
    type: Literal["share"]
    step: int


Edit = Add | Replace | Revise
Gesture = Edit | Pick | Turn | Change | Probe | Pin | Share


# Numbers


class Column(TypedDict):
    type: Literal["uint8", "int8", "int16", "int32", "float32", "float64"]
    offset: int
    length: int


Format = Literal["number", "whole", "signed", "angle", "signed angle", "percent", "vector", "brief", "name"]


class Series(TypedDict):
    """One value from each of its columns at every step. A column that ends early keeps its last value."""

    columns: list[ColumnId]
    shownAs: Format
    digits: int
    times: float  # multiplies the values where they are shown
    via: SeriesName | None  # that series' value is the index, in place of the step
    more: bool  # a vector that has further components
    run: str  # a key of `SceneSpec.runs`
    names: NotRequired[list[str]]  # a "name" is one of these. This is how users' words get into a LiveText


# The plane


class LineLayer(TypedDict):
    type: Literal["line", "tint"]
    style: str
    line: SeriesName  # (b, w) in the plane's coordinates, or in the monomials of its lift
    lag: NotRequired[int]


class BandLayer(TypedDict):
    type: Literal["band"]
    style: str
    lines: list[SeriesName]  # it lies on the positive side of the first and the negative side of the second


class RegionsLayer(TypedDict):
    """Each place belongs to the class whose line scores it highest."""

    type: Literal["regions", "borders"]
    style: str
    lines: list[SeriesName]
    labels: list[int]  # the class of each line


class VotesLayer(TypedDict):
    """Where the lines of the steps so far, each with its number of votes, are evenly split."""

    type: Literal["votes"]
    style: str
    line: SeriesName
    votes: SeriesName
    zeroIsPositive: bool


class ShapeLayer(TypedDict):
    type: Literal["hull", "marks"]
    style: str
    at: list[list[float]]


class KernelSums(TypedDict):
    effects: ColumnId  # for each picked row, what one update adds to each score
    x0: ColumnId


class FieldLayer(KernelSums):
    """Scores, or positive multiples of them, at the crossings of `xs` and `ys`."""

    type: Literal["field"]
    style: str
    xs: list[float]
    ys: list[float]


Layer = LineLayer | BandLayer | RegionsLayer | VotesLayer | ShapeLayer | FieldLayer


class LegendEntry(TypedDict):
    mark: str
    text: str
    help: NotRequired[str]


class Points(TypedDict):
    at: list[ColumnId]
    label: ColumnId
    row: ColumnId  # counted from 1; 0 for a row of a test file
    training: int  # so many come first, and the rest are test points
    slot: NotRequired[ColumnId]  # the place among the picked rows, or −1


class Margins(TypedDict):
    """A point is ringed when its row times the weights, added from left to right, is below its limit."""

    rows: list[ColumnId]
    weights: SeriesName
    limits: ColumnId
    # On a moving plane, these two factors turn a margin into a place.
    stretch: NotRequired[ColumnId]
    perStep: NotRequired[SeriesName]


class Rivals(TypedDict):
    """With many classes, a point's guess is the first class whose weights give its row the highest sum."""

    rows: list[ColumnId]
    weights: list[SeriesName]
    labels: list[int]  # the class of each of those


class Lift(TypedDict):
    powers: list[list[int]]  # of the two coordinates, in each monomial
    bounds: list[list[float]]  # the plane's bounds, in the units that the monomials are taken of


class StartLine(TypedDict):
    """How a line that is dragged on the plane becomes the setting `start`."""

    toTrained: list[list[float]]  # this matrix times its (b, w)
    length: float  # of the w to send
    pivot: list[float] | None  # without a bias, the point that every line passes through


class Opening(TypedDict):
    """Before there is a boundary to measure from, the points stand here."""

    across: ColumnId
    title: str  # of that axis, escaped


# On a "moving" plane the points move across a boundary that stands still. With "lanes", each class has
# a strip of width 1, and a point stands in that of its guess, at its first coordinate from the middle.
Projection = Literal["line", "flat", "space", "moving", "lanes"]


class Plane(TypedDict):
    projection: Projection
    titles: list[str]
    axisTitles: list[str]  # escaped for Plotly, which reads markup
    bounds: list[list[float]]
    equal: bool
    points: Points
    count: int
    sampled: str
    layers: list[Layer]
    legend: list[LegendEntry]
    classes: NotRequired[list[str]]  # with these, a label is a place among them, and else it is −1 or +1
    ticks: NotRequired[list[str]]  # the names of the lanes, escaped
    lift: NotRequired[Lift]
    start: NotRequired[StartLine]
    rivals: NotRequired[Rivals]
    quiet: NotRequired[list[str]]  # styles that wait for the first update, if there is no boundary before it
    opening: NotRequired[Opening]
    limits: NotRequired[list[list[float]]]  # the view stays within these
    followsData: NotRequired[bool]  # the view is fitted anew when the bounds change
    pickAt: NotRequired[SeriesName]
    margins: NotRequired[Margins]
    scores: NotRequired[KernelSums]
    wrongBits: NotRequired[ColumnId]  # without margins: one bit for each training point at each step


# The side


class Choice(TypedDict):
    label: str
    gesture: Change
    chosen: NotRequired[bool]


class ChartKey(TypedDict):
    text: LiveText
    colour: str
    dashed: bool


class Along(TypedDict):
    """An axis that counts something other than updates."""

    series: SeriesName  # where the cursor stands
    steps: ColumnId  # the step to go to, for 1, 2, … on the axis


class Foretelling(TypedDict):
    foretells: NotRequired[bool]  # it gives away how the run ends, so it goes while that is hidden


class Reason(TypedDict):
    """One step of an argument."""

    title: str
    text: str
    formula: str


class ChartPanel(Foretelling):
    """`traces`, `x` and `y` are Plotly's, with colours as "var(--name)"."""

    type: Literal["chart"]
    title: str
    help: str
    keys: list[ChartKey]
    traces: list[dict[str, Any]]
    x: dict[str, Any]
    y: dict[str, Any]
    choices: NotRequired[list[Choice]]
    along: NotRequired[Along]
    reason: NotRequired[Reason]  # stands beside the curve


class TableColumn(TypedDict):
    title: str
    text: LiveText
    fromStep: int


class TablePanel(TypedDict):
    type: Literal["table"]
    columns: list[TableColumn]


class VisitsPanel(TypedDict):
    type: Literal["visits"]
    titles: list[str]  # of `cells`, and then of `after`
    cells: list[list[str]]  # by column
    after: list[LiveText]  # for a visit that updates
    unchanged: str  # for any other
    steps: ColumnId  # the step after each visit


class ChoicesPanel(TypedDict):
    type: Literal["choices"]
    choices: list[Choice]


class GramPanel(TypedDict):
    type: Literal["gram"]
    title: str
    rows: list[int]
    slots: list[int]
    numbers: NotRequired[list[list[str]]]
    shades: NotRequired[ColumnId]


class HalfPlanes(TypedDict):
    """With two weights, a point is right for those within a right angle of its y·x̃. Bearings are in radians."""

    axes: list[str]
    bearings: list[float]
    labels: list[int]
    picked: SeriesName
    cone: list[float] | None  # the solutions lie anticlockwise from the first bearing to the second
    coneName: str


class VectorsPanel(TypedDict):
    type: Literal["vectors"]
    title: str
    tip: SeriesName  # of w, in any unit that is the same across and up
    toward: list[float]  # the direction of w_f
    angle: LiveText
    names: dict[str, str]
    halfPlanes: NotRequired[HalfPlanes]


class TextPanel(Foretelling):
    type: Literal["text"]
    text: LiveText
    when: NotRequired[SeriesName]  # it shows only while this is not 0


class GridsPanel(TypedDict):
    """Small square tables, with headings along the top and the left."""

    type: Literal["grids"]
    title: LiveText
    grids: list[list[list[LiveText]]]


class RankingPanel(TypedDict):
    """Every weight, from the highest to the lowest by the last of `weights`."""

    type: Literal["ranking"]
    titles: list[str]
    features: list[str]
    classes: list[str]  # empty for two classes
    weights: list[list[SeriesName]]  # for each column of numbers, (w₀, w) of each class


class Image(TypedDict):
    title: LiveText
    pixels: SeriesName  # x₀ or w₀, then the pixels row by row
    gains: NotRequired[SeriesName]  # above 0 when this update added the example, below 0 when it took it away


class ImagesPanel(TypedDict):
    type: Literal["images"]
    title: str
    example: Image
    weights: list[Image]


Panel = (
    ChartPanel
    | TablePanel
    | VisitsPanel
    | ChoicesPanel
    | GramPanel
    | VectorsPanel
    | TextPanel
    | GridsPanel
    | RankingPanel
    | ImagesPanel
)


class Tab(Foretelling):
    name: str
    title: str
    panels: list[Panel]


class Readout(Foretelling):
    name: str
    label: str
    value: LiveText
    suffix: str
    help: str


class Fact(Foretelling):
    text: LiveText
    help: str
    mark: NotRequired[str]
    dismiss: NotRequired[Probe | Pin]


class VerdictSpec(TypedDict):
    tone: str
    parts: list[str]
    offers: list[Choice]
    help: str


class Veil(TypedDict):
    """What the visitor has hidden. The player hides it, so that an exported page can show it again."""

    styles: list[str]  # the legend's marks that are switched off
    future: bool


class Passes(TypedDict):
    steps: list[int]  # where to mark the scrubber
    help: str


class Alpha(TypedDict):
    slots: int
    largest: float


# What the session adds to a scene


class Asked(TypedDict):
    """A pick that waits for its new weights to be typed."""

    row: int
    step: int
    text: str


class Picking(TypedDict):
    count: int
    finished: bool
    byHand: bool | None  # None for a run that has no single w and b to type
    asks: Asked | None


class Reply(TypedDict):
    id: str
    text: str


class Controls(TypedDict):
    """What the visitor may do. An exported page has none."""

    data: str  # changes with the source of the data, but not with its edits
    answered: int  # the number of the last gesture that this scene includes
    editable: bool
    classes: list[str]  # those that can be drawn; empty unless the run is on all classes at once
    canUndo: bool
    canRedo: bool
    canPick: bool
    picking: Picking | None
    pinned: bool
    canPin: bool
    ownPicks: int  # how many of the run's first picks are the visitor's own
    answer: Reply | None
    tip: str | None


class Cue(TypedDict):
    """Moves the playhead, once for each `id`."""

    id: str
    step: int
    speed: NotRequired[float]
    tab: NotRequired[str]


class SceneSpec(TypedDict):
    id: str
    language: str
    words: dict[str, str]
    steps: int  # of the longest run
    runs: dict[str, int]  # each run's number of updates; the scene's own run is named ""
    columns: list[Column]
    series: dict[SeriesName, Series]
    verdict: VerdictSpec
    plane: Plane
    readouts: list[Readout]
    facts: list[Fact]
    tabs: list[Tab]
    sentences: list[LiveText]  # the series "sentence" chooses among them
    ending: NotRequired[str]
    intro: NotRequired[list[str]]  # at step 0: the goal, and the rule
    veil: NotRequired[Veil]  # a scene with no run has nothing to hide
    question: NotRequired[VerdictSpec]  # takes the verdict's place while the future is hidden
    alpha: NotRequired[Alpha]
    passes: NotRequired[Passes]
    controls: NotRequired[Controls | None]
    cue: NotRequired[Cue | None]
