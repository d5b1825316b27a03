// The row above the player: the way to the settings, the views, sharing and the language.

import { button, div, element, refill, setText, typeset } from "../drawing/dom.js";
import { icon } from "../drawing/icons.js";

export class Header {
  node = div("pla-header");
  #views = element("nav", { class: "pla-views" });
  #summary = div("pla-summary");
  #settingsLabel = element("span");
  #shareLabel = element("span");
  #otherLanguage = "";
  #drawn = "";

  /** @param {{send(request: Wire.Request): void, togglePanel(): void, sheet: import("./share.js").ShareSheet, tools: Node[]}} needs */
  constructor({ send, togglePanel, sheet, tools }) {
    this.send = send;
    this.settings = button(togglePanel, { "data-name": "settings" }, icon("settings"), this.#settingsLabel);
    this.language = button(() => send({ type: "language", code: this.#otherLanguage }), { "data-name": "language" });
    sheet.opener.append(icon("share"), this.#shareLabel);
    this.#summary.addEventListener("click", togglePanel);
    const ends = div("pla-ends", sheet.opener, sheet.node, this.language, ...tools);
    this.node.append(this.settings, this.#views, this.#summary, ends);
  }

  /** @param {Wire.FrontState} state */
  show({ words, page, pages, otherLanguage, panel }) {
    const wanted = JSON.stringify([page, otherLanguage, panel.summary]);
    if (wanted === this.#drawn) return;
    this.#drawn = wanted;
    this.#otherLanguage = otherLanguage.name;
    setText(this.#settingsLabel, words.settings);
    setText(this.#shareLabel, words.share);
    setText(this.language, otherLanguage.label);
    this.language.lang = otherLanguage.name.replace("_", "-");
    this.#views.setAttribute("aria-label", words.views);
    /** @param {Wire.Named} view */
    const tab = ({ name, label }) =>
      button(
        () => this.send({ type: "view", page: name }),
        { "data-name": name, "aria-pressed": `${name === page}` },
        label,
      );
    refill(this.#views, ...pages.map(tab));
    this.#summary.replaceChildren(...panel.summary.map((text) => div("pla-badge", typeset(text))));
  }

  /** @param {boolean} open */
  showPanelOpen(open) {
    this.settings.setAttribute("aria-expanded", String(open));
    this.#summary.hidden = open;
  }
}
