// What outlives a reload. Each tab has its own work, and the language and theme hold for all of a site's tabs.

/** The folder that the site is in. Its name goes into every key, as one origin can hold several sites. */
export const SITE = new URL(".", location.href).href;
const KEY = `perceptron-lab ${SITE}`;
const LARGEST_SHOWN_BYTES = 1_500_000; // with the set-up, that stays within a tab's 5 MB

/**
 * @typedef {object} Work
 * @property {string} [kept] the set-up, as Python last wrote it
 * @property {Wire.Request[]} [unanswered] what was asked for since
 * @property {number} [step]
 * @property {{build: string, answer: string}} [shown] to play while Python loads again
 */

/** Storage may be full, or switched off.
 * @template {object} Value @param {() => Storage} storage */
function slot(storage) {
  return {
    /** @returns {Partial<Value>} */
    read() {
      try {
        return JSON.parse(storage().getItem(KEY) ?? "{}");
      } catch {
        return {};
      }
    },
    /** @param {Value} value */
    write(value) {
      try {
        storage().setItem(KEY, JSON.stringify(value));
      } catch (error) {
        console.warn("This will not survive a reload:", error);
      }
    },
  };
}

/** @type {ReturnType<typeof slot<Work>>} */
export const work = slot(() => sessionStorage);
/** @type {ReturnType<typeof slot<{language?: string, theme?: string}>>} */
export const preferences = slot(() => localStorage);

/** @param {string} build @param {Uint8Array} answer @returns {Work["shown"]} */
export function packShown(build, answer) {
  if (answer.length > LARGEST_SHOWN_BYTES) return undefined;
  let text = "";
  for (let at = 0; at < answer.length; at += 8192) text += String.fromCharCode(...answer.subarray(at, at + 8192));
  return { build, answer: btoa(text) };
}

/** Another build's player may not read it.
 * @param {string} build @param {Work["shown"]} shown */
export function unpackShown(build, shown) {
  if (shown?.build !== build) return undefined;
  const text = atob(shown.answer);
  return new Uint8Array(text.length).map((_, i) => text.charCodeAt(i));
}
