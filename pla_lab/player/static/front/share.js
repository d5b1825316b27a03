// The Save and share sheet, and the files that it asks for.

import { button, div, element, refill, setText } from "../drawing/dom.js";
import { iconButton } from "../drawing/icons.js";

export class ShareSheet {
  node = element("dialog", { class: "pla-sharing", tabindex: "-1" });
  opener = button(() => (this.node.open ? this.node.close() : this.#ask()), {
    "data-name": "share",
    "aria-haspopup": "dialog",
  });
  /** @type {Record<string, string>} */
  #words = {};
  /** The numbers of the requests that await their answers. Another view of the same session asked for neither. */
  #awaited = { sheet: Infinity, file: Infinity };
  #saved = "";

  /** @param {(request: Wire.Request) => number} send @param {() => number} step @param {AbortSignal} signal */
  constructor(send, step, signal) {
    const { node, opener } = this;
    this.send = send;
    this.step = step;
    // What it offers is true of one moment, so it shuts as soon as anything else is touched.
    /** @param {Event} event */
    const leave = (event) => event.composedPath().some((each) => each === node || each === opener) || node.close();
    for (const type of ["pointerdown", "focusin"]) addEventListener(type, leave, { capture: true, signal });
    node.addEventListener("keydown", ({ key }) => key === "Escape" && node.close());
    signal.addEventListener("abort", () => URL.revokeObjectURL(this.#saved));
  }

  /** @param {Wire.FrontState} state @param {Uint8Array} content */
  show({ words, sharing, file, notices, answered }, content) {
    this.#words = words;
    if (notices.length) this.node.close(); // it would cover them
    if (answered >= this.#awaited.sheet) {
      this.#awaited.sheet = Infinity;
      if (sharing) this.#open(sharing);
    }
    if (answered >= this.#awaited.file) {
      this.#awaited.file = Infinity;
      if (file) this.#save(file, content);
    }
  }

  #ask(withTable = false) {
    this.#awaited.sheet = this.send({ type: "share", step: this.step(), withTable });
  }

  /** @param {Wire.Sharing} sharing */
  #open({ link, files, visits, python, points }) {
    const { node } = this;
    const words = this.#words;
    /** @param {Wire.Named} file */
    const download = ({ name, label, help }) => {
      const ask = () => {
        this.#awaited.file = this.send({ type: "export", name, step: this.step() });
      };
      return button(ask, { title: help }, label);
    };
    const code = element("pre", { tabindex: "0" }, python);
    const codeButtons = div("pla-row", this.#copier(python), points && download(points));
    node.setAttribute("aria-label", words.share);
    refill(
      node,
      div(
        "pla-sharing-head",
        words.share,
        iconButton("dismiss", words.dismiss, () => node.close()),
      ),
      link && this.#link(link),
      element("section", {}, element("strong", {}, words.files), div("pla-row", ...files.map(download))),
      visits.length > 0 && div("pla-row pla-quiet", element("span", {}, words.visits), ...visits.map(download)),
      python && div("pla-remark", words.pictures),
      python && element("details", {}, element("summary", {}, words.python), code, codeButtons),
      this.#fileOpener(),
    );
    if (node.open) return;
    node.show();
    node.focus();
  }

  /** @param {Wire.Link} link */
  #link({ address, remark, withTable }) {
    const words = this.#words;
    const box = element("input", { type: "checkbox", "data-name": "table" });
    box.addEventListener("change", () => this.#ask(box.checked));
    box.checked = withTable === true;
    const shown = element("input", { type: "text", readonly: "readonly", value: address, "aria-label": words.link });
    shown.addEventListener("focus", () => shown.select());
    return element(
      "section",
      {},
      element("strong", {}, words.link),
      withTable !== null && element("label", { class: "pla-row", title: words.withTableHelp }, box, words.withTable),
      address && div("pla-row pla-link", shown, this.#copier(address)),
      div("pla-remark", remark),
    );
  }

  /** @param {string} text */
  #copier(text) {
    const copy = async () => {
      await navigator.clipboard.writeText(text);
      setText(made, this.#words.copied);
    };
    const made = button(copy, {}, this.#words.copy);
    return made;
  }

  #fileOpener() {
    const reader = new FileReader(); // unlike File.text, it knows Notepad's UTF-16
    reader.addEventListener("loadend", () => this.send({ type: "open", text: String(reader.result ?? "") }));
    const read = () => {
      this.node.close();
      if (input.files?.length) reader.readAsText(input.files[0]);
    };
    const input = element("input", { type: "file", hidden: "hidden", onchange: read });
    const choose = button(() => input.click(), {}, this.#words.open);
    return div("pla-row pla-sharing-foot", choose, input);
  }

  /** @param {string} name @param {Uint8Array} content */
  #save(name, content) {
    URL.revokeObjectURL(this.#saved);
    this.#saved = URL.createObjectURL(new Blob([content.slice()]));
    element("a", { href: this.#saved, download: name }).click();
  }
}
