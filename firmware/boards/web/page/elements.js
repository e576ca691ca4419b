// The page's elements.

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

/**
 * Leaves a text that is already there alone, as a screen reader would read it again.
 * @param {string} id
 * @param {string} text
 */
function setText(id, text) {
  const target = element(id, HTMLElement);
  if (target.textContent !== text) target.textContent = text;
}

/**
 * Whether a pointer's press is by its main button. On a Mac, Ctrl makes it a right click.
 * @param {PointerEvent} event
 */
function isMainPress(event) {
  return event.button === 0 && !event.ctrlKey;
}
