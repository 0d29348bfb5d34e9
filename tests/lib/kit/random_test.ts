import { assert, assertAlmostEquals, assertEquals, assertNotEquals } from "@std/assert";
import { describe, it } from "@std/testing/bdd";
import { mix } from "../../../lib/kit/hash.ts";
import { Random } from "../../../lib/kit/random.ts";

const draws = <T>(count: number, draw: () => T) => Array.from({ length: count }, draw);

describe("Random", () => {
  it("repeats for one seed and differs between seeds", () => {
    const [first, again, other] = [0, 0, 1].map((seed) => new Random(seed)).map((random) =>
      draws(5, () => random.bits())
    );
    assertEquals(first, again);
    assertNotEquals(first, other);
  });

  it("keeps its released sequence", () => {
    const random = new Random(7);
    const drawn = [random.bits(), random.fraction(), random.below(1000), random.between(-9, 9)];
    assertEquals(drawn, [-218053308, 0.6277278675697744, 100, -4]);
    const items = [0, 1, 2, 3, 4];
    random.shuffle(items);
    assertEquals(items, [3, 0, 2, 1, 4]);
  });

  it("draws each integer of a range about equally often", () => {
    const random = new Random(1);
    const counts = Map.groupBy(draws(50000, () => random.between(-2, 2)), (value) => value);
    assertEquals([...counts.keys()].sort((a, b) => a - b), [-2, -1, 0, 1, 2]);
    for (const same of counts.values()) assertAlmostEquals(same.length, 10000, 400);
  });

  it("shuffles a prefix into every order about equally often", () => {
    const random = new Random(1);
    const orders = draws(6000, () => {
      const items = Int32Array.of(0, 1, 2, 3);
      random.shuffle(items, 3);
      return items.join("");
    });
    const counts = Map.groupBy(orders, (order) => order);
    assertEquals(counts.size, 6);
    for (const [order, same] of counts) assert(order.endsWith("3") && Math.abs(same.length - 1000) < 120);
  });
});

describe("mix", () => {
  it("flips each output bit about half the time when an input bit flips", () => {
    for (let bit = 0; bit < 32; bit++) {
      let flips = 0;
      for (let x = 0; x < 2000; x++) flips += ((mix(x) ^ mix(x ^ (1 << bit))) >>> (31 - bit)) & 1;
      assertAlmostEquals(flips, 1000, 150);
    }
  });
});
