import { JavaRandom } from "../java_random.ts";

/** The contest's input for `seed`, byte for byte. Seed 1 has the smallest grid and seed 2 the largest. */
export function generate(low: number, _family?: string, seed: bigint = BigInt(low)): string {
  const random = new JavaRandom(seed);
  const drawn = random.nextInt(37) + 4;
  const size = seed === 1n ? 4 : seed === 2n ? 40 : drawn;
  const penalty = random.nextInt(10) + 1;
  const count = size * size;

  const cells = Array.from({ length: count }, (_, cell) => cell);
  for (let i = 0; i < count; i++) {
    const other = Math.trunc(random.nextDouble() * (count - i) + i);
    [cells[i], cells[other]] = [cells[other], cells[i]];
  }
  const grid = new Array<number>(count);
  cells.forEach((cell, i) => grid[cell] = i + 1);
  return [size, penalty, ...grid].join("\n") + "\n";
}
