import { UsageError } from "../../base/errors.ts";

const MAX_SEEDS = 1_000_000;

/** The seeds in a list such as `1-100,205`, in order and each once. */
export function parseSeeds(text: string, flag = "--seeds"): number[] {
  const seeds = new Set<number>();
  for (const part of text.split(",")) {
    const match = /^\s*(\d{1,15})(?:(?:-|\.\.)(\d{1,15}))?\s*$/.exec(part);
    const [first, last] = [Number(match?.[1]), Number(match?.[2] ?? match?.[1])];
    if (!(first <= last)) throw new UsageError(`${flag} has "${part}", expected a seed or a rising range, as in 1-100`);
    if (seeds.size + last - first >= MAX_SEEDS) throw new UsageError(`${flag} names more than ${MAX_SEEDS} seeds`);
    for (let seed = first; seed <= last; seed++) seeds.add(seed);
  }
  return [...seeds].sort((a, b) => a - b);
}
