import { assert, assertEquals } from "@std/assert";
import { describe, it } from "@std/testing/bdd";
import * as fc from "fast-check";
import { Budget } from "../../../lib/kit/budget.ts";
import { Beam } from "../../../lib/search/beam.ts";

/** A walk on whole numbers from 0. A move is `[change, cost]`, and the number itself is the hash. */
function walk(beam, moves, valueOf) {
  const numbers = new Int32Array(beam.slots);
  const space = {
    expand(slot) {
      moves.forEach(([change, cost], move) => {
        const next = numbers[slot] + change;
        beam.offer(cost, move, valueOf(next), next);
      });
    },
    apply(parent, move, child) {
      numbers[child] = numbers[parent] + moves[move][0];
    },
  };
  return { numbers, space };
}

function slotsOf(beam) {
  return Array.from({ length: beam.size }, (_, rank) => beam.slot(rank));
}

function ascending(numbers) {
  return [...numbers].sort((a, b) => a - b);
}

/** One-to-one on the numbers that a walk reaches, so that no two states tie. */
function scattered(number) {
  return ((number + 5000) * 7919) % 10007;
}

const MOVES = fc.array(fc.tuple(fc.integer({ min: -40, max: 40 }), fc.integer({ min: 1, max: 3 })), { minLength: 1 });

describe("a beam", () => {
  it("holds in each layer exactly the states that sorting all children would keep", () => {
    const agrees = fc.property(MOVES, fc.integer({ min: 1, max: 30 }), (moves, width) => {
      const beam = new Beam(30, 3);
      const { numbers, space } = walk(beam, moves, scattered);
      const layers = [[0]];
      for (let depth = 1; depth < 30; depth++) {
        const children = new Set(
          moves.flatMap(([change, cost]) => (layers[depth - cost] ?? []).map((n) => n + change)),
        );
        layers.push([...children].sort((a, b) => scattered(a) - scattered(b)).slice(0, width));
      }
      beam.start(width);
      while (beam.depth < 25 && beam.advance(space, width)) {
        assertEquals(ascending(slotsOf(beam).map((slot) => numbers[slot])), ascending(layers[beam.depth]));
        assertEquals(numbers[beam.slot(0)], layers[beam.depth][0]);
      }
      assert(beam.depth >= 25);
    });
    fc.assert(agrees, { seed: 1 });
  });

  it("knows each state's value, hash and moves", () => {
    const knows = fc.property(MOVES, (moves) => {
      const beam = new Beam(200, 3);
      const { numbers, space } = walk(beam, moves, scattered);
      beam.start(200);
      for (let i = 0; i < 12; i++) beam.advance(space, 200);
      for (const slot of slotsOf(beam)) {
        const total = (field) => beam.path(slot).reduce((sum, move) => sum + moves[move][field], 0);
        assertEquals([total(0), total(1)], [numbers[slot], beam.depth]);
        assertEquals([beam.value(slot), beam.hash(slot)], [scattered(numbers[slot]), numbers[slot]]);
      }
    });
    fc.assert(knows, { seed: 2, numRuns: 20 });
  });

  it("remembers a kept line after its state has left the beam, until the next start", () => {
    const beam = new Beam(4, 2);
    const { space } = walk(beam, [[1, 1], [-3, 1], [7, 2]], scattered);
    beam.start(4);
    for (let i = 0; i < 5; i++) beam.advance(space, 4);
    const line = beam.path(beam.slot(3));
    beam.keep(beam.slot(3));
    for (let i = 0; i < 2000; i++) beam.advance(space, 4);
    assertEquals(beam.kept(), line);
    beam.start(4);
    assertEquals(beam.kept(), []);
  });

  it("fills its width when values tie or are infinitely good", () => {
    for (const valueOf of [() => 0, (number) => number % 2, (number) => number === 3 ? -Infinity : number]) {
      const beam = new Beam(5, 1);
      const { numbers, space } = walk(beam, Array.from({ length: 40 }, (_, i) => [40 - i, 1]), valueOf);
      beam.start(5);
      beam.advance(space, 5);
      const best = ascending(Array.from({ length: 40 }, (_, i) => valueOf(i + 1))).slice(0, 5);
      assertEquals(ascending(slotsOf(beam).map((slot) => valueOf(numbers[slot]))), best);
    }
  });

  it("follows a width that changes, up to its greatest", () => {
    const beam = new Beam(6, 1);
    const { space } = walk(beam, Array.from({ length: 20 }, (_, i) => [i, 1]), scattered);
    beam.start(6);
    const sizes = [6, 2, 99, 99, 99, 0].map((width) => beam.advance(space, width) && beam.size);
    assertEquals([sizes[0], sizes[1], sizes[4], sizes[5]], [6, 2, 6, 1]);
  });

  it("needs no hash, and takes 0 everywhere for none", () => {
    for (const hash of [undefined, 0]) {
      const beam = new Beam(8, 1);
      const space = { expand: () => [0, 1, 2].forEach((move) => beam.offer(1, move, move, hash)), apply() {} };
      beam.start();
      assertEquals([1, 2, 3].map(() => beam.advance(space, 8) && beam.size), [3, 8, 8]);
    }
  });

  it("ends in time with a whole answer, though one layer costs 30 times the others", () => {
    for (const [phase, slow] of [["expand", 19], ["expand", 12], ["apply", 18]]) {
      const [beam, budget] = [new Beam(100_000, 1), Budget.ofWork(20)];
      const work = (now) => budget.spend(now === phase && beam.depth === slow ? 30_000 : 0);
      const expand = () => (work("expand"), [0, 1, 2].forEach((move) => beam.offer(1, move, move)));
      beam.start();
      const moves = beam.run({ expand, apply: () => work("apply") }, budget, 1000, () => 20 - beam.depth);
      assertEquals(moves.length, 20);
      assert(budget.used() > 0.017 && budget.used() < 0.021, `${phase} ${slow}: ${budget.used()}`);
    }
  });

  it("ends when no state has a move", () => {
    const beam = new Beam(3, 2);
    beam.start(3);
    assertEquals(beam.advance(walk(beam, [], scattered).space, 3), false);
  });
});
