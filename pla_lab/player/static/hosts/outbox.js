// Gestures on their way to Python, and the copy of the set-up that outlives a reload.
//
// A request or its answer may get lost. So every gesture has a number and is sent again until
// Python has answered it, and Python applies each number once.

/** @typedef {Wire.Gesture & {number: number}} Numbered */
/** @typedef {{session: string, serial: number}} Stamp Python's news comes by two roads, so it can overtake itself. */
/** @typedef {Stamp & {answered: number, restored: boolean, kept: object, opensLink: boolean, rerun?: boolean}} Known */
/** @typedef {{kept?: object, gestures: Numbered[], step?: number}} Stored */
/**
 * @typedef {object} Needs
 * @property {(message: {session?: string, restore?: object, gestures: Numbered[]}) => Promise<Known>} post
 * @property {() => void} rerun has the whole page drawn again
 * @property {() => boolean} isBusy says whether a rerun is under way
 * @property {() => void} onRestored
 */

const STORE = "perceptron-lab";
const RETRY_MS = 1000;

/** @param {Stamp} stamp @param {Stamp} [other] */
export const isOlder = (stamp, other) => stamp.session === other?.session && stamp.serial < other.serial;

export class Outbox {
  /** @type {Numbered[]} */
  #gestures = [];
  #numbered = 0;
  #retry = 0;
  /** @type {Known | undefined} */
  #heard;
  /** @type {object | undefined} the set-up, as Python last wrote it */
  #kept;
  /** @type {{step?: number} | undefined} a set-up that the session has yet to take over */
  #restore;
  #posting = false;

  /** @param {Needs} needs */
  constructor(needs) {
    this.needs = needs;
  }

  get isRestoring() {
    return this.#restore !== undefined;
  }

  /** @param {Wire.Gesture} gesture */
  send(gesture) {
    this.#gestures.push({ ...gesture, number: ++this.#numbered });
    this.store();
    if (!this.#posting) this.#post();
    return this.#numbered;
  }

  /** @param {Known} known from a rerun, or in answer to a request */
  hear(known) {
    const before = this.#heard;
    if (isOlder(known, before)) return;
    this.#heard = known;
    // A link is opened once. Left in the history, a reload or Back would open it again over later work.
    if (known.opensLink && location.search) history.replaceState(history.state, "", location.pathname);
    if (known.session !== before?.session) {
      // A new session knows nothing: after a reload, or when the server has forgotten this tab.
      const stored = before ? { kept: this.#kept, gestures: this.#gestures } : this.#stored();
      if (stored) return this.#handOver(stored);
    }
    const wasRestoring = this.isRestoring;
    if (wasRestoring && !known.restored) return;
    this.#restore = undefined;
    this.#kept = known.kept;
    this.#gestures = this.#gestures.filter(({ number }) => number > known.answered);
    this.store();
    if (wasRestoring) this.needs.onRestored();
  }

  store(step = this.#restore?.step) {
    const stored = JSON.stringify({ kept: this.#kept, gestures: this.#gestures, step });
    withStorage((storage) => storage.setItem(STORE, stored));
  }

  /** @returns {Stored | undefined} */
  #stored() {
    return withStorage((storage) => JSON.parse(storage.getItem(STORE) ?? "null"));
  }

  /** @param {Stored} stored */
  #handOver({ kept, gestures, step }) {
    this.#kept = kept;
    this.#restore = { ...kept, step };
    this.#gestures = gestures;
    this.#numbered = Math.max(this.#numbered, ...gestures.map(({ number }) => number));
    this.store();
    this.#post();
  }

  /** One request at a time: what is done meanwhile goes with the next. */
  async #post() {
    const [session, last] = [this.#heard?.session, this.#numbered];
    this.#posting = true;
    this.#checkSoon();
    const known = await this.needs.post({ session, restore: this.#restore, gestures: this.#gestures }).catch(() => {});
    this.#posting = false;
    if (!known || session !== this.#heard?.session) return;
    const wasRestoring = this.isRestoring;
    this.hear(known);
    if (this.#numbered > last) this.#post();
    // A rerun that is under way may be working on what this gesture has outdated.
    else if (known.rerun || (!wasRestoring && this.needs.isBusy())) this.needs.rerun();
  }

  /** When an answer is overdue, a rerun finds a restarted server, or shows that the work is still going on. */
  #checkSoon() {
    clearTimeout(this.#retry);
    this.#retry = setTimeout(() => {
      const unanswered = this.isRestoring || this.#gestures.length > 0;
      if (!unanswered && !this.#heard?.rerun) return;
      if (!this.needs.isBusy()) this.needs.rerun();
      if (unanswered && !this.#posting) this.#post();
      else this.#checkSoon();
    }, RETRY_MS);
  }
}

/** Storage may be full, or switched off.
 * @template T @param {(storage: Storage) => T} use */
function withStorage(use) {
  try {
    return use(sessionStorage);
  } catch (error) {
    console.warn("The set-up will not survive a reload:", error);
  }
}
