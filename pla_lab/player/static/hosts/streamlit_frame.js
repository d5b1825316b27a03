// What Streamlit's own page needs of us: its English put into the visitor's language, and a sidebar that makes way.

/** Where its own words stand. Nowhere else is touched, since a visitor's column may well be called "Close". */
const TEXTS = [
  "[data-testid^=stMainMenuItem-]",
  "[data-testid*=Skip]",
  "[data-testid=stStatusWidget]",
  "[data-testid=stFileUploaderDropzone] button",
  "[data-testid=stFileUploaderDropzone] > :not([data-testid])",
  "[data-testid=stFileChips] [role=alert]",
  "[data-testid=stTooltipErrorContent]",
  "[data-testid=stTooltipContent]",
  "[role=listbox][data-empty]",
  "[role=option][data-key^=__]",
  "[data-live-announcer]",
  "[data-testid=stDialog]",
].join();
const LABELS = ":is(button, section, [type=file], [role=menu], [role=group])[aria-label]:not(.pla *)";

/** @type {[RegExp, string][]} */
let phrases = [];
/** @type {WeakMap<Node, {english: string, shown: string}>} */
const translated = new WeakMap();
const watcher = new MutationObserver((changes) => {
  const inPlayer = (/** @type {MutationRecord} */ { target }) => target.parentElement?.closest(".pla");
  if (!changes.every(inPlayer)) translatePage();
});

/** @param {string} language @param {Record<string, string>} words By their English. Each has at most one {field}. */
export function speak(language, words) {
  if (document.documentElement.lang === language) return;
  document.documentElement.lang = language;
  phrases = Object.entries(words).map(([english, own]) => [
    new RegExp(`^${english.replace(/[.()?]/g, "\\$&").replace(/\{\w+\}/, "(.+)")}$`),
    own.replace(/\{\w+\}/, "$$1"),
  ]);
  translatePage();
  if (!phrases.length) return watcher.disconnect();
  watcher.observe(document.body, {
    subtree: true,
    childList: true,
    characterData: true,
    attributeFilter: ["aria-label"],
  });
}

function translatePage() {
  for (const labelled of document.querySelectorAll(LABELS)) translate(labelled.getAttributeNode("aria-label"));
  for (const place of document.querySelectorAll(TEXTS)) {
    const texts = document.createTreeWalker(place, NodeFilter.SHOW_TEXT);
    while (texts.nextNode()) if (!texts.currentNode.parentElement?.closest("code")) translate(texts.currentNode);
  }
  watcher.takeRecords();
}

/** @param {Node | null} node A text or an attribute. */
function translate(node) {
  if (!node?.nodeValue) return;
  const before = translated.get(node);
  const english = before?.shown === node.nodeValue ? before.english : node.nodeValue;
  const phrase = phrases.find(([pattern]) => pattern.test(english));
  const shown = phrase ? english.replace(...phrase) : english;
  translated.set(node, { english, shown });
  if (shown !== node.nodeValue) node.nodeValue = shown;
}

/** On a phone, upright or on its side, the sidebar would cover the page or squeeze it. */
function makeWay() {
  if (!matchMedia("(max-width: 950px)").matches) return;
  if (!document.querySelector("[data-testid=stSidebar]")) return void requestAnimationFrame(makeWay);
  /** @type {HTMLElement | null} */ (document.querySelector("[data-testid=stSidebarCollapseButton] button"))?.click();
}

makeWay();
addEventListener("click", ({ target }) => {
  if (!(target instanceof Element && target.closest(".st-key-lessons button, [data-testid=stSidebar] a"))) return;
  makeWay();
  document.getElementById("stMain")?.focus({ preventScroll: true }); // so that Space plays what was opened
});
