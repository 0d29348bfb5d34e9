import { JavaRandom } from "../java_random.ts";
import { EMPTY, HOLE } from "./rules.ts";

const MIN_FILL = 0.2;
const MAX_FILL = 0.8;

/** The contest's input for `seed`, byte for byte. Seed 1 has the smallest settings and seed 2 the largest. */
export function generate(low: number, _family?: string, seed: bigint = BigInt(low)): string {
  const random = new JavaRandom(seed);
  const drawn = [
    random.nextInt(21) + 10,
    random.nextInt(8) + 2,
    random.nextInt(10) + 1,
    random.fraction() * (MAX_FILL - MIN_FILL) + MIN_FILL,
  ];
  const [size, colours, holes, fill] = seed === 1n ? [10, 2, 1, MIN_FILL] : seed === 2n ? [30, 9, 10, MAX_FILL] : drawn;

  const holeCells = new Set<number>();
  while (holeCells.size < holes) holeCells.add(random.nextInt(size) * size + random.nextInt(size));
  const grid = Array.from({ length: size * size }, (_, cell) => {
    if (holeCells.has(cell)) return HOLE;
    return random.fraction() < fill ? random.nextInt(colours) + 1 : EMPTY;
  });
  return [size, colours, holes, ...grid].join("\n") + "\n";
}
