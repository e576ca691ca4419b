// The keys that are drawn.

/** A pointer's own click comes within this of its lifting. */
const CLICK_DELAY_MS = 1000;

/**
 * @param {Keys} keys
 * @param {Display} display
 */
function listenToButtons(keys, display) {
  const arrows = element("arrows", HTMLElement);
  let liftedAt = -Infinity;
  for (const key of [...ARROWS, "A", "B", "X", "Y"]) {
    const button = element(`key-${key}`, HTMLElement);
    button.dataset.key = key;
    button.onpointerdown = (event) => {
      if (!isMainPress(event)) return;
      event.preventDefault();
      display.focus();
      button.setPointerCapture(event.pointerId);
      keys.press(event.pointerId, key);
    };
    button.onpointerup = (event) => {
      liftedAt = event.timeStamp;
      keys.release(event.pointerId);
    };
    button.onpointercancel = (event) => keys.cancel(event.pointerId);
    // An assistive tool may send a click with no pointer events before it.
    button.onclick = (event) => {
      if (event.detail === 0 || event.timeStamp - liftedAt >= CLICK_DELAY_MS) keys.give(key);
    };
  }
  // A thumb holds its arrow until it reaches another, so one that wavers at an edge presses once.
  arrows.onpointermove = ({ pointerId, clientX, clientY }) => {
    const under = document.elementFromPoint(clientX, clientY);
    if (!(under instanceof HTMLElement) || under.parentNode !== arrows) return;
    const [held, reached] = [keys.heldBy(pointerId), under.dataset.key];
    if (held && reached && reached !== held) keys.press(pointerId, reached);
  };
  // A long press would open a phone's menu.
  element("device", HTMLElement).oncontextmenu = (event) => event.preventDefault();
}
