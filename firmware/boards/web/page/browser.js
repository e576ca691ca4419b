// The clipboard and the storage, either of which a browser may refuse.

/**
 * Tells whether the browser allowed it. A page from a plain http: address has no clipboard.
 * @param {string} text
 */
async function copyToClipboard(text) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    return false;
  }
}

/**
 * Returns `null` if nothing is stored, and `undefined` if the browser refuses to say.
 * @param {string} key
 */
function readStorage(key) {
  try {
    return localStorage.getItem(key);
  } catch {
    return undefined;
  }
}

/** @type {(key: string, value: string) => boolean} Tells whether the browser allowed it. */
function writeStorage(key, value) {
  try {
    localStorage.setItem(key, value);
    return true;
  } catch {
    return false;
  }
}
