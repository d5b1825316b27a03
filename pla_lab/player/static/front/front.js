// The compact front: views, settings and exports around a player. Its host carries requests and answers.

import { offerHelp } from "../bars/help.js";
import { button, div, element, refill, setText } from "../drawing/dom.js";
import { readTheme } from "../drawing/theme.js";
import { Player } from "../player.js";
import { Scene } from "../scene/scene.js";
import { Header } from "./header.js";
import { SettingsPanel } from "./panel.js";
import { ShareSheet } from "./share.js";

const ROOM_FOR_BOTH = 1180; // narrower than this, the panel starts shut

/** Reads what `Answer.encode` wrote.
 * @param {Uint8Array} bytes */
export function readAnswer(bytes) {
  const start = 4 + new DataView(bytes.buffer, bytes.byteOffset).getUint32(0, true);
  /** @type {Wire.FrontState} */
  const state = JSON.parse(new TextDecoder().decode(bytes.subarray(4, start)));
  const end = start + state.sceneBytes;
  return { state, scene: bytes.subarray(start, end), file: bytes.subarray(end) };
}

export class Front {
  root = div("pla-front");
  /** @type {Player | undefined} */
  player;
  /** @type {Wire.FrontState | undefined} */
  state;
  #life = new AbortController();
  #stage = div("pla-stage");
  #notices = element("div", { class: "pla-notices", role: "alert" });
  #bar = element("progress");
  #doing = element("span");
  #cancel = button(() => this.host.cancel(), { "data-name": "cancel" });
  #working = element("div", { class: "pla-working", role: "status", hidden: "hidden" });
  #numbered = 0;
  #lastSetting = 0;

  /** @param {HTMLElement} parent must be in the document. @param {FrontHost} host */
  constructor(parent, host) {
    const { root } = this;
    const { signal } = this.#life;
    const step = () => this.player?.timeline.step ?? 0;
    /** @param {Wire.Request} request */
    const change = (request) => {
      this.#lastSetting = this.send(request);
    };
    this.host = host;
    this.panel = new SettingsPanel(change);
    this.sheet = new ShareSheet((request) => this.send(request), step, signal);
    this.header = new Header({
      send: change,
      togglePanel: () => this.#openPanel(this.panel.node.hidden === true),
      sheet: this.sheet,
      tools: host.tools ?? [],
    });
    this.#working.append(this.#doing, this.#bar, this.#cancel);
    const main = div("pla-main", this.#notices, this.#stage, this.#working);
    root.append(this.header.node, div("pla-body", this.panel.node, main));
    parent.append(root);
    offerHelp(this.header.node, signal);
    offerHelp(this.panel.content, signal);
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => this.restyle(), { signal });
    this.#openPanel(host.startsOpen ?? root.offsetWidth >= ROOM_FOR_BOTH);
    this.restyle();
  }

  /** Numbers a request, and gives it to the host.
   * @param {Wire.Request} request */
  send(request) {
    this.#notices.replaceChildren();
    const number = ++this.#numbered;
    this.host.send({ ...request, number });
    return number;
  }

  /** @param {Uint8Array} bytes an answer. One that is shown `again` has had its say, so its notices are left out. */
  show(bytes, { again = false } = {}) {
    const { state, scene, file } = readAnswer(bytes);
    this.state = state;
    this.#numbered = Math.max(this.#numbered, state.answered);
    // Even the same language would have every style worked out again.
    if (this.root.lang !== state.language) this.root.lang = state.language;
    this.progress(null);
    // An answer to earlier requests would put a control back where it was before the latest.
    if (state.answered >= this.#lastSetting || !this.player) {
      this.header.show(state);
      this.panel.show(state);
    }
    this.sheet.show(state, file);
    if (state.notices.length && !again) this.tell(...state.notices);
    if (this.player) this.player.show(new Scene(scene));
    else this.player = new Player(this.#stage, new Scene(scene), this.#playersHost());
    this.host.onShow?.(state);
  }

  /** Notices that stay until the visitor's next act.
   * @param {string[]} texts */
  tell(...texts) {
    const dismiss = button(() => this.#notices.replaceChildren(), {}, this.state?.words.dismiss ?? "×");
    refill(this.#notices, div("", ...texts.map((text) => element("p", {}, text))), dismiss);
  }

  /** @param {number | null} share of the work that is done; null hides the bar.
   * @param {string} [text] says what the host itself is doing, which cannot be cancelled. */
  progress(share, text) {
    const words = this.state?.words;
    this.#working.hidden = share === null;
    if (share) this.#bar.value = share;
    else this.#bar.removeAttribute("value");
    setText(this.#doing, text ?? words?.working ?? "");
    this.#bar.setAttribute("aria-label", this.#doing.textContent);
    setText(this.#cancel, words?.cancel ?? "");
    this.#cancel.hidden = text !== undefined;
  }

  /** For the host to call when it has changed --page-background. */
  restyle() {
    readTheme(this.root);
    this.player?.restyle();
  }

  dispose() {
    this.player?.dispose();
    this.#life.abort();
    this.root.remove();
  }

  /** @returns {Host} */
  #playersHost() {
    const { takesPageKeys, onStep } = this.host;
    return { send: (gesture) => this.send(gesture), takesPageKeys, onStep };
  }

  /** @param {boolean} open */
  #openPanel(open) {
    this.panel.node.hidden = !open;
    this.header.showPanelOpen(open);
  }
}
