import { UsageError } from "../../base/errors.ts";
import { kindOf } from "../../base/files.ts";
import { readText } from "../../base/text.ts";
import { clipped } from "../../base/words.ts";
import { MAX_SEED, parseSeed, type Seed, toSeed } from "../../problem/seeds.ts";

const MAX_SEEDS = 1_000_000;
const QUOTED_CHARACTERS = 50;

/** Whether the value of `--seeds` names a file. A list wins over a file of that name. */
export function isSeedFile(text: string): boolean {
  return !/^[\d\s,.-]*$/.test(text) && kindOf(text) === "file";
}

/** Each seed or range, with where it stands. In a file, blanks and line ends separate too, and `#` starts a comment. */
function partsOf(text: string, flag: string): [part: string, place: string][] {
  if (!isSeedFile(text)) return text.split(",").map((part) => [part.trim(), flag]);
  return readText(text).split("\n").flatMap((line, index) => {
    const words = line.replace(/#.*/, "").match(/[^\s,;"]+/g) ?? [];
    const isHeading = index === 0 && /^seeds?$/i.test(words.join());
    return isHeading ? [] : words.map((word): [string, string] => [word, `${text}:${index + 1}`]);
  });
}

/** The seeds in a list such as `1-100,205`, or in a file of them, in order and each once. */
export function parseSeeds(text: string, flag = "--seeds"): Seed[] {
  const seeds = new Set<bigint>();
  for (const [part, place] of partsOf(text, flag)) {
    const [, low = "", high = low] = /^(\d+)(?:(?:-|\.\.)(\d+))?$/.exec(part) ?? [];
    if (parseSeed(high) === undefined || BigInt(low) > BigInt(high)) {
      const expected = low && parseSeed(high) === undefined
        ? `a seed up to ${MAX_SEED}`
        : `a seed or a rising range, as in 1-100${place === flag && !low ? ", or a file of them" : ""}`;
      throw new UsageError(`${place} has "${clipped(part, QUOTED_CHARACTERS)}", expected ${expected}`);
    }
    const [first, last] = [BigInt(low), BigInt(high)];
    if (seeds.size + Number(last - first) >= MAX_SEEDS) {
      throw new UsageError(`${flag} names more than ${MAX_SEEDS} seeds`);
    }
    for (let seed = first; seed <= last; seed++) seeds.add(seed);
  }
  if (seeds.size === 0) throw new UsageError(`${text}: no seeds here; expected one on each line`);
  return Array.from(BigUint64Array.from(seeds).sort(), toSeed);
}
