// Written by `make contract` from the two contract.py in pla_lab, which explain each field.

declare namespace Wire {
  type ColumnId = number;
  type SeriesName = string;
  type LiveText = string;
  type Point = Array<number>;
  interface Sent {
    number?: number;
  }
  interface OnData extends Sent {
    data: string;
  }
  interface Add extends OnData {
    type: "add";
    points: Array<Point>;
  }
  interface Replace extends OnData {
    type: "replace";
    pairs: Array<[Point, Point | null]>;
  }
  interface Revise extends OnData {
    type: "clear" | "undo" | "redo";
  }
  interface Pick extends OnData {
    type: "pick";
    row: number;
    step: number | null;
    typed?: Array<string> | null;
  }
  interface Turn extends OnData {
    type: "take-over" | "unpick" | "finish" | "hand-back" | "forget-picks";
  }
  interface Change extends Sent {
    type: "set";
    changes: Record<string, any>;
  }
  interface Probe extends Sent {
    type: "probe";
    at: Array<number> | null;
  }
  interface Pin extends Sent {
    type: "pin" | "unpin";
  }
  interface Share extends Sent {
    type: "share";
    step: number;
  }
  type Edit = Add | Replace | Revise;
  type Gesture = Edit | Pick | Turn | Change | Probe | Pin | Share;
  interface Column {
    type: "uint8" | "int8" | "int16" | "int32" | "float32" | "float64";
    offset: number;
    length: number;
  }
  type Format = "number" | "whole" | "signed" | "angle" | "signed angle" | "percent" | "vector" | "brief" | "name";
  interface Series {
    columns: Array<ColumnId>;
    shownAs: Format;
    digits: number;
    times: number;
    via: SeriesName | null;
    more: boolean;
    run: string;
    names?: Array<string>;
  }
  interface LineLayer {
    type: "line" | "tint";
    style: string;
    line: SeriesName;
    lag?: number;
  }
  interface BandLayer {
    type: "band";
    style: string;
    lines: Array<SeriesName>;
  }
  interface RegionsLayer {
    type: "regions" | "borders";
    style: string;
    lines: Array<SeriesName>;
    labels: Array<number>;
  }
  interface VotesLayer {
    type: "votes";
    style: string;
    line: SeriesName;
    votes: SeriesName;
    zeroIsPositive: boolean;
  }
  interface ShapeLayer {
    type: "hull" | "marks";
    style: string;
    at: Array<Array<number>>;
  }
  interface KernelSums {
    effects: ColumnId;
    x0: ColumnId;
  }
  interface FieldLayer extends KernelSums {
    type: "field";
    style: string;
    xs: Array<number>;
    ys: Array<number>;
  }
  type Layer = LineLayer | BandLayer | RegionsLayer | VotesLayer | ShapeLayer | FieldLayer;
  interface LegendEntry {
    mark: string;
    text: string;
    help?: string;
  }
  interface Points {
    at: Array<ColumnId>;
    label: ColumnId;
    row: ColumnId;
    training: number;
    slot?: ColumnId;
  }
  interface Margins {
    rows: Array<ColumnId>;
    weights: SeriesName;
    limits: ColumnId;
    stretch?: ColumnId;
    perStep?: SeriesName;
  }
  interface Rivals {
    rows: Array<ColumnId>;
    weights: Array<SeriesName>;
    labels: Array<number>;
  }
  interface Lift {
    powers: Array<Array<number>>;
    bounds: Array<Array<number>>;
  }
  interface StartLine {
    toTrained: Array<Array<number>>;
    length: number;
    pivot: Array<number> | null;
  }
  interface Opening {
    across: ColumnId;
    title: string;
  }
  type Projection = "line" | "flat" | "space" | "moving" | "lanes";
  interface Plane {
    projection: Projection;
    titles: Array<string>;
    axisTitles: Array<string>;
    bounds: Array<Array<number>>;
    equal: boolean;
    points: Points;
    count: number;
    sampled: string;
    layers: Array<Layer>;
    legend: Array<LegendEntry>;
    classes?: Array<string>;
    ticks?: Array<string>;
    lift?: Lift;
    start?: StartLine;
    rivals?: Rivals;
    quiet?: Array<string>;
    opening?: Opening;
    limits?: Array<Array<number>>;
    followsData?: boolean;
    pickAt?: SeriesName;
    margins?: Margins;
    scores?: KernelSums;
    wrongBits?: ColumnId;
  }
  interface Choice {
    label: string;
    gesture: Change;
    chosen?: boolean;
  }
  interface ChartKey {
    text: LiveText;
    colour: string;
    dashed: boolean;
  }
  interface Along {
    series: SeriesName;
    steps: ColumnId;
  }
  interface Foretelling {
    foretells?: boolean;
  }
  interface Reason {
    title: string;
    text: string;
    formula: string;
  }
  interface ChartPanel extends Foretelling {
    type: "chart";
    title: string;
    help: string;
    keys: Array<ChartKey>;
    traces: Array<Record<string, any>>;
    x: Record<string, any>;
    y: Record<string, any>;
    choices?: Array<Choice>;
    along?: Along;
    reason?: Reason;
  }
  interface TableColumn {
    title: string;
    text: LiveText;
    fromStep: number;
  }
  interface TablePanel {
    type: "table";
    columns: Array<TableColumn>;
  }
  interface VisitsPanel {
    type: "visits";
    titles: Array<string>;
    cells: Array<Array<string>>;
    after: Array<LiveText>;
    unchanged: string;
    steps: ColumnId;
  }
  interface ChoicesPanel {
    type: "choices";
    choices: Array<Choice>;
  }
  interface GramPanel {
    type: "gram";
    title: string;
    rows: Array<number>;
    slots: Array<number>;
    numbers?: Array<Array<string>>;
    shades?: ColumnId;
  }
  interface HalfPlanes {
    axes: Array<string>;
    bearings: Array<number>;
    labels: Array<number>;
    picked: SeriesName;
    cone: Array<number> | null;
    coneName: string;
  }
  interface VectorsPanel {
    type: "vectors";
    title: string;
    tip: SeriesName;
    toward: Array<number>;
    angle: LiveText;
    names: Record<string, string>;
    halfPlanes?: HalfPlanes;
  }
  interface TextPanel extends Foretelling {
    type: "text";
    text: LiveText;
    when?: SeriesName;
  }
  interface GridsPanel {
    type: "grids";
    title: LiveText;
    grids: Array<Array<Array<LiveText>>>;
  }
  interface RankingPanel {
    type: "ranking";
    titles: Array<string>;
    features: Array<string>;
    classes: Array<string>;
    weights: Array<Array<SeriesName>>;
  }
  interface Image {
    title: LiveText;
    pixels: SeriesName;
    gains?: SeriesName;
  }
  interface ImagesPanel {
    type: "images";
    title: string;
    example: Image;
    weights: Array<Image>;
  }
  type Panel = ChartPanel | TablePanel | VisitsPanel | ChoicesPanel | GramPanel | VectorsPanel | TextPanel | GridsPanel | RankingPanel | ImagesPanel;
  interface Tab extends Foretelling {
    name: string;
    title: string;
    panels: Array<Panel>;
  }
  interface Readout extends Foretelling {
    name: string;
    label: string;
    value: LiveText;
    suffix: string;
    help: string;
  }
  interface Fact extends Foretelling {
    text: LiveText;
    help: string;
    mark?: string;
    dismiss?: Probe | Pin;
  }
  interface VerdictSpec {
    tone: string;
    parts: Array<string>;
    offers: Array<Choice>;
    help: string;
  }
  interface Veil {
    styles: Array<string>;
    future: boolean;
  }
  interface Passes {
    steps: Array<number>;
    help: string;
  }
  interface Alpha {
    slots: number;
    largest: number;
  }
  interface Asked {
    row: number;
    step: number;
    text: string;
  }
  interface Picking {
    count: number;
    finished: boolean;
    byHand: boolean | null;
    asks: Asked | null;
  }
  interface Reply {
    id: string;
    text: string;
  }
  interface Controls {
    data: string;
    answered: number;
    editable: boolean;
    classes: Array<string>;
    canUndo: boolean;
    canRedo: boolean;
    canPick: boolean;
    picking: Picking | null;
    pinned: boolean;
    canPin: boolean;
    ownPicks: number;
    answer: Reply | null;
    tip: string | null;
  }
  interface Cue {
    id: string;
    step: number;
    speed?: number;
    tab?: string;
  }
  interface SceneSpec {
    id: string;
    language: string;
    words: Record<string, string>;
    steps: number;
    runs: Record<string, number>;
    columns: Array<Column>;
    series: Record<SeriesName, Series>;
    verdict: VerdictSpec;
    plane: Plane;
    readouts: Array<Readout>;
    facts: Array<Fact>;
    tabs: Array<Tab>;
    sentences: Array<LiveText>;
    ending?: string;
    intro?: Array<string>;
    veil?: Veil;
    question?: VerdictSpec;
    alpha?: Alpha;
    passes?: Passes;
    controls?: Controls | null;
    cue?: Cue | null;
  }
  interface FieldRequest extends Sent {
    type: "field";
    name: string;
    value: string | boolean;
  }
  interface ActRequest extends Sent {
    type: "act";
    name: string;
  }
  interface ViewRequest extends Sent {
    type: "view";
    page: string;
  }
  interface LessonRequest extends Sent {
    type: "lesson";
    index: number;
  }
  interface LanguageRequest extends Sent {
    type: "language";
    code: string;
  }
  interface OpenRequest extends Sent {
    type: "open";
    text: string;
  }
  interface ShareRequest extends Sent {
    type: "share";
    step: number;
    withTable?: boolean;
  }
  interface ExportRequest extends Sent {
    type: "export";
    name: string;
    step: number;
  }
  interface PlainRequest extends Sent {
    type: "cancel" | "refresh";
  }
  type SettingsRequest = FieldRequest | ActRequest | ViewRequest | LessonRequest | LanguageRequest;
  type Request = Gesture | SettingsRequest | OpenRequest | ShareRequest | ExportRequest | PlainRequest;
  interface Named {
    name: string;
    label: string;
    help?: string;
  }
  interface Field extends Named {
    kind: "buttons" | "list" | "switch" | "number" | "numbers";
    value: string | boolean;
    options?: Array<Named>;
    unset?: string;
    step?: number;
    usual?: number;
    low?: number;
    high?: number;
    unlabelled?: boolean;
    error?: string;
  }
  interface PanelRemark {
    kind: "remark";
    name: string;
    text: string;
    action?: Named;
  }
  type PanelItem = Field | PanelRemark;
  interface Fold extends Named {
    badges: Array<string>;
    items: Array<PanelItem>;
  }
  interface SettingsPanel {
    items: Array<PanelItem>;
    folds: Array<Fold>;
    lessons: Array<string>;
    summary: Array<string>;
  }
  interface Link {
    address: string;
    remark: string;
    withTable: boolean | null;
  }
  interface Sharing {
    link: Link | null;
    files: Array<Named>;
    visits: Array<Named>;
    python: string;
    points: Named | null;
  }
  interface FrontState {
    answered: number;
    language: string;
    otherLanguage: Named;
    words: Record<string, string>;
    page: string;
    pages: Array<Named>;
    panel: SettingsPanel;
    note: string;
    notices: Array<string>;
    sharing: Sharing | null;
    sceneBytes: number;
    file: string | null;
  }
}
