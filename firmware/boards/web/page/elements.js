// The page's elements, and its one line of notice.

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} type
 * @returns {T}
 */
function element(id, type) {
  const found = document.getElementById(id);
  if (!(found instanceof type)) throw new Error(`the page has no ${id}`);
  return found;
}

/** @param {string} text Empty for no notice. */
function notify(text) {
  element("notice", HTMLElement).textContent = text;
}
