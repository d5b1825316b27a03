// What outlives a reload. Each tab has its own work, and the language and theme hold for all of a site's tabs.

import { Slot } from "../storage.js";

/** The folder that the site is in. Its name goes into every key, as one origin can hold several sites. */
export const SITE = new URL(".", location.href).href;
const KEY = `perceptron-lab ${SITE}`;

/**
 * @typedef {object} Work
 * @property {string} [kept] the set-up, as Python last wrote it
 * @property {Wire.Request[]} [unanswered] what was asked for since
 * @property {number} [step]
 * @property {import("../storage.js").Packed} [shown] to play while Python loads again
 */

/** @type {Slot<Work>} */
export const work = new Slot("sessionStorage", KEY);
/** @type {Slot<{language: string, theme: string}>} */
export const preferences = new Slot("localStorage", KEY);
