// The page's end of the worker: requests wait here until Python is free, and then go to it together.

const BAR_AFTER_MS = 300;
const PATIENCE_MS = 2000; // with a Python that does not notice Cancel, as inside one long call of numpy's

/** Requests that only read. Any other makes the work in hand out of date.
 * @param {Wire.Request} request */
export const onlyReads = ({ type }) => type === "share" || type === "export";

/**
 * @typedef {object} Listener
 * @property {(share: number) => void} loading
 * @property {(share: number) => void} working
 * @property {(answer: Uint8Array, kept: string) => void} answered
 * @property {(why: Site.Failure) => void} failed
 */

export class Python {
  /** @type {Site.Numbered[]} not yet answered, in order */
  pending = [];
  /** @type {Site.Numbered[]} all before those, from which a new worker comes to the same state */
  #answered = [];
  /** How many of the pending ones the worker has. */
  #given = 0;
  /** @type {"loading" | "idle" | "working" | "failed"} */
  #state = "loading";
  /** @type {Worker | undefined} */
  #worker;
  #permit = "";
  #share = 0;
  #bar = 0;
  #restart = 0;

  /** @param {Site.Build} build @param {Site.Start} start @param {Listener} listener */
  constructor(build, start, listener) {
    this.build = build;
    this.start = start;
    this.listener = listener;
  }

  /** The first answer comes unasked. */
  load() {
    this.#worker?.terminate();
    this.#enter("loading");
    this.#given = 0;
    this.listener.loading(0);
    this.#worker = new Worker(this.build.assets.worker, { type: "module" });
    this.#worker.onmessage = ({ data }) => this.#hear(data);
    this.#worker.onerror = () => this.#hear({ type: "failed", why: this.#state === "loading" ? "download" : "crash" });
    const answered = this.#answered.filter((each) => !onlyReads(each));
    this.#post({ type: "start", build: this.build, start: this.start, answered });
  }

  /** @param {Site.Numbered} request */
  send(request) {
    this.pending.push(request);
    if (this.#state === "idle") this.#work();
    else if (this.#state === "loading") this.listener.loading(this.#share);
    else if (this.#state === "working" && !onlyReads(request)) {
      URL.revokeObjectURL(this.#permit);
      this.#permit = "";
      if (request.type === "cancel") this.#restart ||= setTimeout(() => this.load(), PATIENCE_MS);
    }
  }

  /** @param {Site.FromWorker} message */
  #hear(message) {
    if (message.type === "loading" || message.type === "working") {
      this.#share = message.share;
      if (message.type === this.#state) this.listener[message.type](message.share);
    } else if (message.type === "failed") {
      this.#worker?.terminate();
      this.#enter("failed");
      this.listener.failed(message.why);
    } else if (message.type === "answer") {
      this.#answered.push(...this.pending.splice(0, this.#given));
      this.#given = 0;
      this.#enter("idle");
      if (this.pending.length) this.#work();
      this.listener.answered(message.answer, message.kept);
    } else this.#work();
  }

  #work() {
    this.#enter("working");
    this.#permit ||= URL.createObjectURL(new Blob(["go on"]));
    this.#post({ type: "work", requests: this.pending.slice(this.#given), permit: this.#permit });
    this.#given = this.pending.length;
    this.#bar = setTimeout(() => this.listener.working(this.#share), BAR_AFTER_MS);
  }

  /** @param {"loading" | "idle" | "working" | "failed"} state */
  #enter(state) {
    clearTimeout(this.#bar);
    clearTimeout(this.#restart);
    [this.#state, this.#share, this.#restart] = [state, 0, 0];
  }

  /** @param {Site.ToWorker} message */
  #post(message) {
    this.#worker?.postMessage(message);
  }
}
