// Browsers offer navigator.clipboard only on https and on this machine, and a classroom's address is neither.

import { element } from "../drawing/dom.js";

/** @param {string} text */
async function writeText(text) {
  // Safari copies nothing unless something is selected. A hidden span is selected, and not a text field, because a
  // field needs the focus, and an open dialog would take that back.
  const selected = element("span", { style: "position: fixed; opacity: 0; user-select: text" }, text);
  /** @param {ClipboardEvent} event */
  const supply = (event) => {
    event.clipboardData?.setData("text/plain", text);
    event.preventDefault();
  };
  (document.activeElement?.parentElement ?? document.body).append(selected);
  getSelection()?.selectAllChildren(selected);
  document.addEventListener("copy", supply);
  const copied = document.execCommand("copy");
  document.removeEventListener("copy", supply);
  selected.remove();
  if (!copied) throw new Error("The browser refused to copy.");
}

/** Makes every copy button on the page work, whoever drew it. */
export function provideClipboard() {
  if (!navigator.clipboard) Object.defineProperty(navigator, "clipboard", { value: { writeText } });
}
