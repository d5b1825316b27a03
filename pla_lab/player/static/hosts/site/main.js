// The site's page. It plays a run that is already computed, and meanwhile starts Python for all that follows.

import { element } from "../../drawing/dom.js";
import { providePlotly } from "../../drawing/plots.js";
import { Front } from "../../front/front.js";
import { provideClipboard } from "../clipboard.js";
import { pack, unpack } from "../storage.js";
import { Frame } from "./frame.js";
import { startKeeping } from "./keeping.js";
import { preferences, SITE, work } from "./memory.js";
import { onlyReads, Python } from "./python.js";

/** @type {Site.Build} */
const build = JSON.parse(document.getElementById("build")?.textContent ?? "");
for (const name in build.assets) build.assets[name] = new URL(build.assets[name], SITE).href;

class Page {
  /** @type {Front | undefined} made when there is something to show */
  #front;
  /** @type {Uint8Array | undefined} */
  #shown;
  #frame = new Frame(
    () => this.#front?.restyle(),
    () => this.#python.send({ type: "cancel", number: 0 }),
  );
  #earlier = work.read();
  #kept = this.#earlier.kept;
  #hasAnswered = false;
  /** @type {Site.Failure | undefined} */
  #failure;
  /** @type {Site.Start} */
  #start = {
    language: firstLanguage(),
    site: SITE,
    kept: this.#earlier.kept,
    unanswered: this.#earlier.unanswered ?? [],
    link: new URLSearchParams(location.search).has("s") ? location.search.slice(1) : undefined,
  };
  #python = new Python(build, this.#start, {
    loading: (share) => this.#showLoading(share),
    working: (share) => (this.#front ? this.#front.progress(share) : this.#frame.cover("working", share)),
    answered: (answer, kept) => this.#hear(answer, kept),
    failed: (why) => this.#fail(why),
  });
  #keeping = startKeeping(build);

  async open() {
    this.#frame.speak(this.#start.language, build.words);
    if (location.protocol === "file:") return this.#frame.cover("disk", null);
    // A phone may drop a hidden tab with no further warning.
    document.addEventListener("visibilitychange", () => document.hidden && this.#store(true));
    addEventListener("pagehide", () => this.#store(true));
    const first = await this.#firstAnswer();
    if (first) {
      this.#show(first, true);
      if (this.#earlier.step !== undefined) this.#front?.player?.timeline.seek(this.#earlier.step);
    } else this.#start.step = this.#earlier.step;
    this.#showLoading(0);
    // The first frame comes first: a small machine cannot draw it and compile Python at once.
    if (first && !document.hidden) await new Promise((go) => requestAnimationFrame(() => setTimeout(go)));
    await this.#keeping.ready;
    document.head.append(element("script", { src: build.assets.plotly, onload: () => providePlotly(window.Plotly) }));
    this.#python.load();
  }

  /** Only what is true of this visit. A link's run, say, cannot be known before Python has read the link. */
  async #firstAnswer() {
    const { link, kept, language } = this.#start;
    if (link) return undefined;
    if (kept) return unpack(this.#earlier.shown, build.id); // another build's player may not read it
    const response = await fetch(build.assets[`first-${language}`]).catch(() => undefined);
    return response?.ok ? new Uint8Array(await response.arrayBuffer()) : undefined;
  }

  /** @param {Uint8Array} answer @param {boolean} again its notices have been read already. */
  #show(answer, again = false) {
    if (!this.#front) {
      this.#front = new Front(/** @type {HTMLElement} */ (document.querySelector("main")), {
        send: (request) => this.#send(request),
        cancel: () => this.#front?.send({ type: "cancel" }),
        tools: [this.#frame.themeButton],
        takesPageKeys: true,
        onShow: ({ language }) => this.#frame.speak(language.replace("-", "_"), build.words),
      });
      this.#frame.surround(this.#front);
    }
    this.#shown = answer;
    this.#front.show(answer, { again });
  }

  /** @param {Site.Numbered} request */
  #send(request) {
    this.#python.send(request);
    if (request.type === "language") preferences.write({ ...preferences.read(), language: request.code });
    if (this.#failure) this.#fail(this.#failure);
    this.#store();
  }

  /** @param {Uint8Array} answer @param {string} kept */
  #hear(answer, kept) {
    const isFirst = !this.#hasAnswered;
    [this.#kept, this.#hasAnswered] = [kept, true];
    this.#store();
    this.#show(answer);
    if (!isFirst) return;
    // Left in the address, a link would open again over later work at every reload.
    if (this.#start.link) history.replaceState(null, "", location.pathname);
    document.documentElement.dataset.python = "ready";
    this.#keeping.complete();
  }

  /** @param {number} share */
  #showLoading(share) {
    const waits = this.#unanswered.length > 0 || this.#python.pending.length > 0;
    if (this.#front) this.#front.progress(share, this.#frame.words[waits ? "waiting" : "loading"]);
    else this.#frame.cover("opening", share);
  }

  /** @param {Site.Failure} why */
  #fail(why) {
    this.#failure = why;
    this.#front?.progress(null);
    if (this.#front) this.#front.tell(this.#frame.words[why]);
    else this.#frame.cover(why, null);
  }

  get #unanswered() {
    const changes = this.#python.pending.filter((each) => !onlyReads(each));
    return [...(this.#hasAnswered ? [] : this.#start.unanswered), ...changes];
  }

  #store(leaving = false) {
    const [kept, unanswered] = [this.#kept, this.#unanswered];
    // The work that stopped Python must not start again by itself.
    if (this.#failure === "crash") unanswered.push({ type: "cancel" });
    const step = this.#front?.player?.timeline.step ?? this.#earlier.step;
    const isWhole = leaving && kept !== undefined && JSON.parse(kept).whole;
    const shown = isWhole && this.#shown ? pack(this.#shown, build.id) : undefined;
    work.write({ kept, unanswered, step, shown });
  }
}

function firstLanguage() {
  const { language = "" } = preferences.read();
  if (language in build.words) return language;
  return /^zh/i.test(navigator.language) ? "zh_CN" : "en";
}

provideClipboard();
new Page().open();
