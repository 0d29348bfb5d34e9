/** The change that the annealer tries: two houses trade places. Requires `0 < a < b < round.count`. */
import type { int } from "podium/host/numbers.ts";
import type { Round } from "./round.ts";

/** How much longer the round would be. */
export function lossOfChange(round: Round, a: int, b: int): int {
  const outer = round.between(a - 1, b) + round.between(a, b + 1) - round.between(a - 1, a) - round.between(b, b + 1);
  if (b === a + 1) return outer;
  return outer + round.between(b, a + 1) + round.between(b - 1, a) - round.between(a, a + 1) - round.between(b - 1, b);
}

export function makeChange(round: Round, a: int, b: int): void {
  round.swap(a, b);
}
