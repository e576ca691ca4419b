// The makers' own Universal Hex library, which writes to standard output:
//
//   join ID FILE ID FILE   these Intel HEX files, each for the board with that ID, as one
//   split ID FILE          the Intel HEX that the board with that ID takes from this file

import { readFileSync } from 'node:fs';
import library from '@microbit/microbit-universal-hex';

const [verb, ...words] = process.argv.slice(2);

/** @type {import('@microbit/microbit-universal-hex').IndividualHex[]} */
const files = [];
for (let i = 0; i < words.length; i += 2) {
  files.push({ boardId: Number(words[i]), hex: readFileSync(words[i + 1], 'utf8') });
}

if (verb === 'join') {
  process.stdout.write(library.createUniversalHex(files));
} else {
  const [{ boardId, hex }] = files;
  const part = library.separateUniversalHex(hex).find((part) => part.boardId === boardId);
  if (!part) throw new Error(`${words[1]} has no section for board ${words[0]}`);
  process.stdout.write(part.hex);
}
