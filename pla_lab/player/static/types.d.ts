// The types that the player's parts share. Those that Python shares too are in contract.d.ts.

type Scene = import("./scene/scene.js").Scene;
type Timeline = import("./playhead/timeline.js").Timeline;
type Camera = import("./plane/cameras.js").FlatCamera | import("./plane/cameras.js").SpaceCamera;
type Pen = CanvasRenderingContext2D;
type Numbers = Uint8Array | Int8Array | Int16Array | Int32Array | Float32Array | Float64Array;
/** Left and top, in CSS pixels. */
type Pixel = number[];

interface Theme {
  colours: Record<string, string>;
  font: string;
  /** How much larger than usual everything is drawn. */
  scale: number;
  /** Device pixels for each CSS pixel. */
  density: number;
  /** Equal for themes that look the same. */
  key: string;
}

interface Stroke {
  colour: string;
  width: number;
  dash?: number[];
}

/** One drawing of the plane. */
interface Frame {
  pen: Pen;
  camera: Camera;
  theme: Theme;
  scene: Scene;
  step: number;
  swing: number;
  /** The view is being dragged or zoomed. Another frame follows when it has come to rest. */
  viewMoves: boolean;
  /** The starting line that is being dragged, which takes the place of the current one. */
  start?: DraggedLine;
}

type LayerKinds = { [Type in Wire.Layer["type"]]: (frame: Frame, layer: Wire.Layer & { type: Type }) => void };

/** A gesture as a part makes it. The player adds the data that it was made on. */
type Made<G> = G extends unknown ? Omit<G, "data"> : never;

interface DraggedLine {
  type: "start";
  /** (b, w) on the plane, and as the setting that Python is sent. */
  line: number[];
  setting: number[];
  /** Where its arrow stands. */
  foot: Pixel;
}

/** What is shown at once, ahead of Python's answer. */
type Draft = Made<Wire.Edit> | DraggedLine;

interface PanelNeeds {
  scene: Scene;
  theme: Theme;
  timeline: Timeline;
  send(gesture: Wire.Gesture): void;
  /** The Plotly figure that this place in the tab had before, since a new one costs more than a changed one. */
  figure(): import("./drawing/plots.js").Figure;
}

interface Panel {
  node: HTMLElement;
  /** The slow part, which waits until the plane has been painted. */
  layOut?(): void;
  draw(step: number): void;
  /** Whether saved pictures and videos `paint` it beside the plane. */
  exported?: boolean;
  paint?(pen: Pen, width: number, height: number, step: number): void;
}

interface Host {
  /** Takes a gesture to Python and returns its number. An exported page has none. */
  send?(gesture: Wire.Gesture): number;
  /** False where the page has keys of its own: the player then hears keys only while it has the focus. */
  takesPageKeys?: boolean;
  /** A selector for the host's own widgets that need every key. */
  keepsKeys?: string;
  onStep?(step: number): void;
}

interface FrontHost extends Pick<Host, "takesPageKeys" | "onStep"> {
  /** Takes a request to Python, once and in order. */
  send(request: Wire.Request & { number: number }): void;
  cancel(): void;
  /** The host's own controls, for the end of the header. */
  tools?: Node[];
  /** Whether the panel of settings starts open. Unless this says, it does where there is room. */
  startsOpen?: boolean;
  onShow?(state: Wire.FrontState): void;
}

interface Plot {
  on(event: "plotly_click", hear: (click: { points: { curveNumber: number }[] }) => void): void;
}

interface Plotly {
  react(node: HTMLElement, traces: object[], layout: object, config: object): Promise<Plot>;
  toImage(node: HTMLElement, options: object): Promise<string>;
  purge(node: HTMLElement): void;
}

interface Window {
  Plotly: Plotly;
}

/** What anywidget shows of a Jupyter widget's model. */
interface WidgetModel {
  get<Value>(name: string): Value;
  set(name: string, value: unknown): void;
  save_changes(): void;
  send(content: object): void;
  on(event: string, listener: (message: object) => void): void;
}
