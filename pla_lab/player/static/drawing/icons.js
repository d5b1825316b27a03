// The line icons, each one path in a box of 24 by 24.

import { button } from "./dom.js";

/** @type {Record<string, string>} */
const ICONS = {
  start: "M6 5v14M18 6l-8 6 8 6z",
  back: "M15 6l-6 6 6 6",
  play: "M8 5l11 7-11 7z",
  pause: "M8 5v14M16 5v14",
  forward: "M9 6l6 6-6 6",
  end: "M18 5v14M6 6l8 6-8 6z",
  move: "M12 3v18M3 12h18M9.5 5.5L12 3l2.5 2.5M9.5 18.5L12 21l2.5-2.5M5.5 9.5L3 12l2.5 2.5M18.5 9.5L21 12l-2.5 2.5",
  flip: "M4 8h15M15 4l4 4-4 4M20 16H5M9 12l-4 4 4 4",
  erase: "M9 20l-5-5L14 5l7 7-8 8zM9 10l7 7M13 20h7",
  brush: "M20 4l-9 9M11 13c-4-1-4 5-7 6 5 2 9-1 7-6zM17 15h.1M20 12h.1M12 5h.1",
  probe: "M12 3v5M12 16v5M3 12h5M16 12h5M12 6a6 6 0 100 12 6 6 0 000-12",
  undo: "M8 5L4 9l4 4M4 9h10a5 5 0 010 10h-3",
  redo: "M16 5l4 4-4 4M20 9H10a5 5 0 000 10h3",
  clear: "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13M10 11v5M14 11v5",
  fit: "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5M12 11a1 1 0 100 2 1 1 0 000-2",
  picture: "M4 5h16v14H4zM4 16l5-5 4 4 2-2 5 4M15 9h.1",
  video: "M3 7h12v10H3zM15 11l6-3v8l-6-3",
  present: "M3 4h18M5 4v11h14V4M12 15v3M8 21l4-3 4 3",
  panel: "M4 5h16v14H4zM14 5v14",
  more: "M4.5 12h1M11.5 12h1M18.5 12h1",
  hideFuture: "M3 12c5-8 13-8 18 0-5 8-13 8-18 0M5 20L19 4",
  pin: "M8 4h8M10 4v6l-3 4h10l-3-4V4M12 14v7",
  dismiss: "M7 7l10 10M17 7L7 17",
  settings: "M4 7h9M17 7h3M4 17h3M11 17h9M15 5a2 2 0 100 4 2 2 0 000-4M9 15a2 2 0 100 4 2 2 0 000-4",
  theme: "M12 4a8 8 0 100 16 8 8 0 000-16M12 4v16M12 8h6.5M12 12h8M12 16h6.5",
  share: "M12 15V4M8 8l4-4 4 4M5 13v7h14v-7",
};

const SVG = "http://www.w3.org/2000/svg";

/** @param {string} name */
export function icon(name) {
  const [svg, path] = ["svg", "path"].map((tag) => document.createElementNS(SVG, tag));
  svg.setAttribute("viewBox", "0 0 24 24");
  svg.setAttribute("aria-hidden", "true");
  svg.setAttribute("class", `pla-icon pla-icon-${name}`);
  path.setAttribute("d", ICONS[name]);
  svg.append(path);
  return svg;
}

/** @type {(name: string, label: string, onclick: () => unknown) => HTMLButtonElement} */
export const iconButton = (name, label, onclick) =>
  button(onclick, { "aria-label": label, title: label, "data-name": name }, icon(name));
