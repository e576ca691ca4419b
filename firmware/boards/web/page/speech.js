// The live region, which has a line for each thing on screen.

/**
 * A screen reader reads out what is added, so a line that is still true stays in place.
 * @param {string} description With none, the last one stays.
 */
function speak(description) {
  if (!description) return;
  const region = element("speech", HTMLElement);
  // A line with no letter or digit is a picture, like the mark under a seed's digit.
  const worded = description.split("\n").filter((line) => /\w/.test(line));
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
