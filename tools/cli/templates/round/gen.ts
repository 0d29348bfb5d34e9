/** Prints one input for `podium stress`. The size grows from 1, so that small failures are found first. */
import { Random } from "podium/kit/random.ts";

const [seed, size] = process.argv.slice(2).map(Number);
const random = new Random(seed);

console.log(size);
console.log(Array.from({ length: size }, () => random.between(1, 10)).join(" "));
