// The live region, which has a line for each thing on screen.

/**
 * A screen reader reads out what is added, so a line that is still true stays in place.
 * @param {Firmware} firmware
 */
function speak(firmware) {
  const [message, ...rest] = firmware.textOf(firmware.exports.describe).split("\n");
  // Each move takes the message away, so the same one is read out again. The other lines stay.
  setText("message", message);
  if (rest.length === 0) return;
  const region = element("lines", HTMLElement);
  // A line with no letter or digit is a picture, like the mark under a seed's digit.
  const worded = rest.filter((line) => /\w/.test(line));
  const lines = worded.map((line) => line.trim().replace(/ +/g, " "));
  for (const old of [...region.children]) {
    if (!lines.includes(old.textContent ?? "")) old.remove();
  }
  lines.forEach((line, index) => {
    const next = region.children[index] ?? null;
    if (next?.textContent === line) return;
    region.insertBefore(Object.assign(document.createElement("p"), { textContent: line }), next);
  });
  while (region.children.length > lines.length) region.lastElementChild?.remove();
}
