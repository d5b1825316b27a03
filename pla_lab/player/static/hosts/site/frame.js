// What the site puts around the front: its name, the theme, and a screen for while there is nothing to play.

import { button, element, setText } from "../../drawing/dom.js";
import { iconButton } from "../../drawing/icons.js";
import { prefersDark } from "../../drawing/theme.js";
import { preferences } from "./memory.js";

export class Frame {
  #name = element("h1", { class: "pla-site-name" });
  #licences = element("a", { class: "pla-site-licences", href: "licences.txt", target: "_blank" });
  #message = element("p", { role: "status" });
  #bar = element("progress");
  #splash = element("div", { class: "pla-site-splash" });
  /** @type {Record<string, string>} */
  words = {};

  /** @param {() => void} onTheme @param {() => void} onCancel */
  constructor(onTheme, onCancel) {
    this.cancel = button(onCancel, {});
    const { dataset } = document.documentElement;
    dataset.theme = preferences.read().theme ?? "";
    const flip = () => {
      const system = prefersDark().matches ? "dark" : "light";
      const wanted = (dataset.theme || system) === "dark" ? "light" : "dark";
      dataset.theme = wanted === system ? "" : wanted; // back at the system's, it follows the system again
      preferences.write({ ...preferences.read(), theme: dataset.theme });
      onTheme();
    };
    this.themeButton = iconButton("theme", "", flip);
  }

  /** @param {string} language @param {Site.Build["words"]} byLanguage */
  speak(language, byLanguage) {
    const words = byLanguage[language];
    if (words === this.words) return;
    this.words = words;
    document.documentElement.lang = language.replace("_", "-");
    document.title = words.title;
    setText(this.#name, words.title);
    setText(this.#licences, words.licences);
    for (const name of ["title", "aria-label"]) this.themeButton.setAttribute(name, words.theme);
  }

  /** @param {string} word @param {number | null} share of what is done, or null if nothing more will come. */
  cover(word, share) {
    if (!this.#splash.isConnected) {
      this.#splash.append(element("h1", {}, this.words.title), this.#bar, this.#message, this.cancel);
      document.body.append(this.#splash);
    }
    setText(this.#message, this.words[word]);
    setText(this.cancel, this.words.cancel);
    this.cancel.hidden = word !== "working";
    this.#bar.hidden = share === null;
    if (share) this.#bar.value = share;
    else this.#bar.removeAttribute("value");
    this.#bar.setAttribute("aria-label", this.words[word]);
  }

  /** @param {import("../../front/front.js").Front} front */
  surround(front) {
    this.#splash.remove();
    front.header.node.prepend(this.#name);
    front.panel.content.append(this.#licences);
  }
}
