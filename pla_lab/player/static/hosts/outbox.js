// Gestures on their way to Python, and the copy of the set-up that outlives a reload.
//
// A request or its answer may get lost. So every gesture has a number and is sent again until
// Python has answered it, and Python applies each number once.

import { Slot } from "./storage.js";

/** @typedef {Wire.Gesture & {number: number}} Numbered */
/** @typedef {{session: string, serial: number}} Stamp orders Python's news, which comes by reruns and by answers to posts */
/** @typedef {Stamp & {answered: number, restored: boolean, kept: object, opensLink: boolean, rerun?: boolean}} Known */
/** @typedef {{kept?: object, gestures: Numbered[], step?: number}} Stored */
/**
 * @typedef {object} Needs
 * @property {(message: {session?: string, restore?: object, gestures: Numbered[]}) => Promise<Known>} post
 * @property {() => void} rerun has the whole page drawn again
 * @property {() => boolean} isBusy says whether a rerun is under way
 * @property {(since: Stamp) => void} onRestored
 */

/** @type {Slot<Stored>} */
const STORED = new Slot("sessionStorage", "perceptron-lab");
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
  #restoring = false; // the session has yet to take that over
  #posting = false;
  #behindWidget = false;

  /** @param {Needs} needs */
  constructor(needs) {
    this.needs = needs;
    const stored = STORED.read();
    this.#kept = stored.kept;
    this.#gestures = stored.gestures ?? [];
    this.#numbered = this.#gestures.at(-1)?.number ?? 0;
    /** Where the playhead stood before a reload, until someone has put it back there. */
    this.step = stored.step;
  }

  /** True from the start if the tab has a set-up, since a scene can come before Python's first news. */
  get isRestoring() {
    return this.#heard ? this.#restoring : this.#kept !== undefined;
  }

  /** @param {Wire.Gesture} gesture */
  send(gesture) {
    this.#gestures.push({ ...gesture, number: ++this.#numbered });
    this.store();
    if (this.#behindWidget)
      this.#rerun(); // in case the widget starts none
    else if (this.#heard && !this.#posting) this.#post();
    return this.#numbered;
  }

  /** A widget was used. Its change goes by a rerun, which later gestures must not overtake. */
  waitForRerun() {
    this.#behindWidget = true;
  }

  /** @param {Known} known from a rerun */
  hear(known) {
    const [before, waited] = [this.#heard, this.#behindWidget];
    if (known.session === before?.session && known.serial <= before.serial) return;
    this.#behindWidget = false;
    this.#take(known);
    if (this.#posting) return;
    if (waited && this.#gestures.length) this.#post();
    else if (!before && known.rerun) this.#rerun();
  }

  #rerun() {
    this.needs.rerun();
    this.#checkSoon();
  }

  /** @param {Known} known */
  #take(known) {
    const before = this.#heard;
    if (isOlder(known, before)) return;
    this.#heard = known;
    // A link is opened once. Left in the history, a reload or Back would open it again over later work.
    if (known.opensLink && location.search) history.replaceState(history.state, "", location.pathname);
    if (known.session !== before?.session && this.#kept) {
      // A new session knows nothing: after a reload, or when the server has forgotten this tab.
      this.#restoring = true;
      return void this.#post();
    }
    const wasRestoring = this.#restoring;
    if (wasRestoring && !known.restored) return;
    this.#restoring = false;
    this.step = undefined;
    this.#kept = known.kept;
    this.#gestures = this.#gestures.filter(({ number }) => number > known.answered);
    this.store();
    if (wasRestoring) this.needs.onRestored(known);
  }

  store(step = this.step) {
    STORED.write({ kept: this.#kept, gestures: this.#gestures, step });
  }

  /** One request at a time: what is done meanwhile goes with the next. */
  async #post() {
    const [session, last] = [this.#heard?.session, this.#numbered];
    const restore = this.#restoring ? { ...this.#kept, step: this.step } : undefined;
    this.#posting = true;
    this.#checkSoon();
    const known = await this.needs.post({ session, restore, gestures: this.#gestures }).catch(() => {});
    this.#posting = false;
    if (!known || session !== this.#heard?.session) return;
    const wasRestoring = this.isRestoring;
    this.#take(known);
    if (this.#numbered > last && !this.#behindWidget) this.#post();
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
      if (unanswered && !this.#posting && !this.#behindWidget) this.#post();
      else this.#checkSoon();
    }, RETRY_MS);
  }
}
