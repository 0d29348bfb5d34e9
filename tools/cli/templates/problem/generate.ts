import { Random } from "podium/kit/random.ts";
import { TOWN_SIZE } from "./rules.ts";

/** A town of 50 to 200 houses, placed at random. */
export function generate(seed: number): string {
  const random = new Random(seed);
  const count = random.between(50, 200);
  const houses = Array.from({ length: count }, () => `${random.between(0, TOWN_SIZE)} ${random.between(0, TOWN_SIZE)}`);
  return [count, ...houses].join("\n") + "\n";
}
