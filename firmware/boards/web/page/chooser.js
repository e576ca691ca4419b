// The list of displays, which remembers its choice.

const DISPLAY_KEY = "gridfall.display";

/**
 * @param {Display} display
 * @param {(width: number, height: number, hasColour: boolean) => void} onChoice
 */
function listenToChooser(display, onChoice) {
  const chooser = element("display", HTMLSelectElement);
  const choose = () => {
    const [size, mono] = chooser.value.split(" ");
    const [width, height] = size.split("x").map(Number);
    display.resize(width, height);
    onChoice(width, height, !mono);
  };
  const remembered = readStorage(DISPLAY_KEY);
  for (const option of chooser.options) option.selected ||= option.value === remembered;
  choose();

  // It keeps its keys unless a pointer has made the choice.
  let isPointedAt = false;
  chooser.addEventListener("pointerdown", () => (isPointedAt = true));
  chooser.addEventListener("keydown", () => (isPointedAt = false));
  chooser.onchange = () => {
    choose();
    writeStorage(DISPLAY_KEY, chooser.value);
    if (isPointedAt) display.focus();
  };
}
