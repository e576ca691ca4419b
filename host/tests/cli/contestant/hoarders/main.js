// Holds as many megabytes as its argument says, makes 300 MB of garbage, and answers a 1x1 grid.
// With a second argument, it holds them outside its heap.
const [megabytes, isOutside] = process.argv.slice(2);
const piece = () => (isOutside ? new Float64Array(8192) : new Array(8192)).fill(0.5);
globalThis.held = Array.from({ length: megabytes * 16 }, piece);
for (let i = 0; i < 300 * 16; i++) {
  globalThis.garbage = new Array(8192).fill(0.5);
}
console.log(require("fs").readFileSync(0, "utf8").split(/\s/)[5]);
