// Gestures on their way to Python, and the copy of the set-up that outlives a reload.
//
// A server may merge or drop single messages. So every gesture has a number and is sent again until
// Python has answered it, and Python applies each number once.

/** @typedef {Wire.Gesture & {number: number}} Numbered */
/** @typedef {{session: string, answered: number, restored: boolean, kept: object, opensLink: boolean}} Known */
/** @typedef {{kept?: object, gestures: Numbered[], step?: number}} Stored */
/** @typedef {(message: {session?: string, restore?: object, gestures: Numbered[]}, again: boolean) => void} Deliver */

const STORE = "perceptron-lab";
const RETRY_MS = 1000;

export class Outbox {
  /** @type {Numbered[]} */
  #gestures = [];
  #numbered = 0;
  #retry = 0;
  /** @type {string | undefined} */
  #session;
  /** @type {object | undefined} the set-up, as Python last wrote it */
  #kept;
  /** @type {{step?: number} | undefined} a set-up that the session has yet to take over */
  #restore;
  /** @type {Deliver | undefined} */
  #deliver;

  /** @param {() => boolean} isBusy says whether Python is at work, and must not be interrupted. */
  constructor(isBusy) {
    this.isBusy = isBusy;
  }

  /** @param {Wire.Gesture} gesture */
  send(gesture) {
    this.#gestures.push({ ...gesture, number: ++this.#numbered });
    this.#post();
    return this.#numbered;
  }

  /** Called whenever Python has run, with what it knows.
   * @param {Known} known @param {Deliver} deliver */
  hear({ session, answered, restored, kept, opensLink }, deliver) {
    this.#deliver = deliver;
    // A link is opened once. Left in the history, a reload or Back would open it again over later work.
    if (opensLink && location.search) history.replaceState(history.state, "", location.pathname);
    if (session !== this.#session) {
      // A new session knows nothing: after a reload, or when the server has forgotten this tab.
      const stored = this.#session ? { kept: this.#kept, gestures: this.#gestures } : this.#stored();
      this.#session = session;
      if (stored) return this.#handOver(stored);
    }
    if (this.#restore && !restored) return;
    this.#restore = undefined;
    this.#kept = kept;
    this.#gestures = this.#gestures.filter(({ number }) => number > answered);
    this.store();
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
    this.#post();
  }

  #post(again = false) {
    this.store();
    this.#deliver?.({ session: this.#session, restore: this.#restore, gestures: this.#gestures }, again);
    this.#postAgainSoon();
  }

  /** A page switch or a dropped connection can swallow a message. */
  #postAgainSoon() {
    clearTimeout(this.#retry);
    this.#retry = setTimeout(() => {
      if (!this.#restore && this.#gestures.length === 0) return;
      if (this.isBusy()) this.#postAgainSoon();
      else this.#post(true);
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
