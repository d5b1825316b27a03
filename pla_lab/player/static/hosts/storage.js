// What a browser keeps through a reload.

const MOST_BYTES_PACKED = 1_500_000; // with the set-up, which matters more, that stays within a tab's 5 MB

/** One JSON object in a storage, which may be full or switched off.
 * @template {object} Value */
export class Slot {
  /** @param {"sessionStorage" | "localStorage"} storage @param {string} key */
  constructor(storage, key) {
    this.storage = storage;
    this.key = key;
  }

  /** @returns {Partial<Value>} */
  read() {
    try {
      return JSON.parse(globalThis[this.storage].getItem(this.key) ?? "{}");
    } catch {
      return {};
    }
  }

  /** @param {Partial<Value>} value */
  write(value) {
    try {
      globalThis[this.storage].setItem(this.key, JSON.stringify(value));
    } catch (error) {
      console.warn("This will not survive a reload:", error);
    }
  }
}

/** @typedef {{fits: string, text: string}} Packed what was last on show, to play at once after a reload */

/** @param {Uint8Array} bytes @param {string} fits all that must be the same when they are shown again.
 * @returns {Packed | undefined} */
export function pack(bytes, fits) {
  if (bytes.length > MOST_BYTES_PACKED) return undefined;
  let text = "";
  for (let at = 0; at < bytes.length; at += 8192) text += String.fromCharCode(...bytes.subarray(at, at + 8192));
  return { fits, text: btoa(text) };
}

/** @param {Packed | undefined} packed @param {string} fits */
export const unpack = (packed, fits) => (packed?.fits === fits ? fromBase64(packed.text) : undefined);

/** @param {string} base64 */
export function fromBase64(base64) {
  const text = atob(base64);
  return new Uint8Array(text.length).map((_, i) => text.charCodeAt(i));
}
