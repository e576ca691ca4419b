// Links to a game: `?mode=levels&seed=42`.

const LARGEST_SEED = 2 ** 32 - 1;

/**
 * Follows the link in the page's address, and takes it out so that a reload does not follow it
 * again. A bad one stays, to be corrected.
 * @param {Firmware} firmware
 * @param {number} now
 */
function followLink(firmware, now) {
  const address = new URL(location.href);
  const { searchParams: query } = address;
  if (!query.has("mode") && !query.has("seed")) return;
  const [mode, seed] = [query.get("mode") ?? "", query.get("seed") ?? ""];
  if (!/^\d*$/.test(seed) || Number(seed) > LARGEST_SEED) {
    return setText("notice", `The link's seed is not a whole number from 0 to ${LARGEST_SEED}.`);
  }
  firmware.input = new TextEncoder().encode(mode);
  if ((mode || seed) && !firmware.exports.follow_link(seed !== "", Number(seed), now)) {
    return setText("notice", "The link's mode is not one that the title page has on this display.");
  }
  query.delete("mode");
  query.delete("seed");
  history.replaceState(null, "", address);
}

/** @param {Firmware} firmware */
async function copyLink(firmware) {
  if (firmware.exports.is_showing_case()) return setText("shared", "A case from the judge has no link.");
  const query = firmware.textOf(firmware.exports.write_link).toLowerCase();
  const { href } = new URL(`?${query}`, location.href);
  setText("shared", `${(await copyToClipboard(href)) ? "Copied" : "Copy this link"}: ${href}`);
}
