// Gestures on their way to Python, and the copy of the set-up that outlives a reload.
//
// Streamlit merges reruns, so single messages get lost. Every gesture has a number and is sent again
// until Python has answered it, and Python applies each number once.

const STORE = "perceptron-lab";

export class Outbox {
  gestures = [];
  numbered = 0;

  send(gesture) {
    this.gestures.push({ ...gesture, number: ++this.numbered });
    this.post();
    return this.numbered;
  }

  post() {
    this.store();
    this.setStateValue("outbox", { session: this.session, restore: this.restore, gestures: this.gestures });
    this.postAgainSoon();
  }

  /** Called on every rerun with what Python knows. */
  hear({ session, answered, restored, kept, opensLink }, setStateValue) {
    this.setStateValue = setStateValue;
    // A link is opened once. Left in the history, a reload or Back would open it again over later work.
    if (opensLink && location.search) history.replaceState(history.state, "", location.pathname);
    if (session !== this.session) {
      // A new session knows nothing: after a reload, or when the server has forgotten this tab.
      const stored = this.session ? { kept: this.kept, gestures: this.gestures } : this.stored();
      this.session = session;
      if (stored) {
        this.kept = stored.kept;
        this.restore = { ...stored.kept, step: stored.step };
        this.gestures = stored.gestures;
        this.numbered = Math.max(this.numbered, ...stored.gestures.map(({ number }) => number));
        return this.post();
      }
    }
    if (this.restore && !restored) return;
    this.restore = null;
    this.kept = kept;
    this.gestures = this.gestures.filter(({ number }) => number > answered);
    this.store();
  }

  /** A page switch or a dropped connection can swallow a message. */
  postAgainSoon() {
    clearTimeout(this.retry);
    this.retry = setTimeout(() => {
      const idle = document.querySelector("[data-test-script-state=running]") === null;
      if (this.restore || this.gestures.length) idle ? this.post() : this.postAgainSoon();
    }, 1000);
  }

  stored() {
    return this.withStorage((storage) => JSON.parse(storage.getItem(STORE)));
  }

  store(step = this.restore?.step) {
    this.withStorage((storage) => storage.setItem(STORE, JSON.stringify({ kept: this.kept, gestures: this.gestures, step })));
  }

  withStorage(use) {
    try {
      return use(sessionStorage);
    } catch (error) {
      console.warn("The set-up will not survive a reload:", error);
    }
  }
}
