import { assert, assertEquals, assertThrows } from "@std/assert";
import { describe, it } from "@std/testing/bdd";
import * as fc from "fast-check";
import { Budget } from "../../../lib/kit/budget.ts";
import { mix } from "../../../lib/kit/hash.ts";
import { beamSearch } from "../../../lib/search/tree_beam.ts";

/** A space whose state is its own list of moves. It notes each state that is expanded, by depth. */
function spelling(expand) {
  const [played, layers] = [[], []];
  const space = {
    expand(children, depth) {
      assertEquals(depth, played.length);
      (layers[depth] ??= []).push(played.join(""));
      expand(children, played.join(""));
    },
    apply: (move) => played.push(move),
    undo: (move) => assertEquals(played.pop(), move),
  };
  return { space, played, layers };
}

const hashOf = (word, salt = 1) => [...word].reduce((hash, letter) => mix(hash + letter.charCodeAt(0)), salt);

describe("a beam search on a tree", () => {
  it("expands exactly the states that sorting all children would keep, and restores the first", () => {
    const agrees = fc.property(fc.integer({ min: 1 }), fc.integer({ min: 1, max: 25 }), (salt, width) => {
      // Some states have no move, so branches die at every depth, and sometimes all do.
      const lettersOf = (word) => [..."abcd"].slice(0, word === "" ? 4 : (hashOf(word, salt) >>> 8) % 5);
      const valueOf = (word) => hashOf(word, salt);
      const expected = [[""]];
      while (expected.length <= 15 && expected.at(-1).some((word) => lettersOf(word).length > 0)) {
        const children = expected.at(-1).flatMap((word) => lettersOf(word).map((letter) => word + letter));
        expected.push(children.sort((a, b) => valueOf(a) - valueOf(b)).slice(0, width));
      }
      const { space, played, layers } = spelling((children, word) => {
        for (const letter of lettersOf(word)) children.offer(letter, valueOf(word + letter));
      });
      const [best] = expected.at(-1);
      assertEquals(beamSearch(space, { depth: 15, width }), {
        moves: [...best],
        value: valueOf(best),
        finished: false,
      });
      assertEquals(layers.map((layer) => layer.sort()), expected.slice(0, 15).map((layer) => layer.toSorted()));
      assertEquals(played, []);
    });
    fc.assert(agrees, { seed: 1 });
  });

  it("keeps the better of two states with one hash, signed or not", () => {
    const { space, layers } = spelling((children, word) => {
      for (const letter of "ab") {
        const next = word + letter;
        children.offer(letter, next === "ba" ? 0 : 1, hashOf([...next].sort().join("")) >>> 0);
      }
    });
    beamSearch(space, { depth: 3, width: 9 });
    assertEquals(layers[2].sort(), ["aa", "ba", "bb"]);
  });

  it("gives the best finished answer, or the best of the shortest", () => {
    const values = { ab: 5, bb: 4, aba: 1, aaaa: 2 };
    const { space } = spelling((children, word) => {
      for (const letter of "ab") {
        children.offer(letter, -9);
        if (word + letter in values) children.finish(letter, values[word + letter]);
      }
    });
    assertEquals(beamSearch(space, { depth: 5, width: 99 }), { moves: [..."aba"], value: 1, finished: true });
    assertEquals(beamSearch(space, { depth: Infinity, width: 99, shortest: true }).moves, [..."bb"]);
  });

  it("never walks back along the moves that all states share", () => {
    let applied = 0;
    const expand = (children, depth) => [0, 1].forEach((move) => children.offer({ move }, depth % 2 + move));
    const { moves } = beamSearch({ expand, apply: () => applied++, undo() {} }, { depth: 2000, width: 1 });
    assertEquals([moves.length, applied], [2000, 1999]);
  });

  it("fills its time and ends in it, whichever layer costs 30 times the others", () => {
    for (const slow of [-1, 8, 17, 19]) {
      const budget = Budget.ofWork(20);
      let count = 0;
      const expand = (children, depth) => {
        budget.spend(depth === slow ? 30_000 : 0);
        for (const move of [0, 1, 2, 3]) children.offer(move, mix(count++));
      };
      const options = { depth: 20, width: 100_000, budget, stateNanoseconds: 1000 };
      assertEquals(beamSearch({ expand, apply() {}, undo() {} }, options).moves.length, 20);
      assert(budget.used() > 0.017 && budget.used() < 0.021, `layer ${slow}: ${budget.used()}`);
    }
  });

  it("keeps time for a layer that is said to be slow, so that it is as wide as the others", () => {
    const budget = Budget.ofWork(20);
    const widths = new Array(20).fill(0);
    const expand = (children, depth) => {
      for (const move of [0, 1, 2, 3]) children.offer(move, mix(4 * widths[depth] + move));
      widths[depth]++;
    };
    const stateCost = (depth) => depth === 19 ? 30 : 1;
    beamSearch({ expand, apply() {}, undo() {} }, {
      depth: 20,
      width: 9999,
      budget,
      stateCost,
      stateNanoseconds: 1000,
    });
    assert(widths[19] > 0.9 * widths[10] && budget.used() > 0.019 && budget.used() < 0.021, `${widths}`);
  });

  it("gives a whole answer with no time at all, and none where there is no move", () => {
    const { space } = spelling((children) => [..."ab"].forEach((letter) => children.offer(letter, 0)));
    assertEquals(beamSearch(space, { depth: 30, width: 99, budget: Budget.ofWork(0) }).moves.length, 30);
    assertEquals(beamSearch(space, { depth: 0, width: 9 }).moves, []);
    assertEquals(beamSearch(spelling(() => {}).space, { depth: 9, width: 9 }), {
      moves: [],
      value: Infinity,
      finished: false,
    });
    assertThrows(() => beamSearch(space, { depth: 9, width: 0 }), RangeError, "the width is 0");
    assertThrows(
      () => beamSearch(space, { depth: Infinity, width: 9, budget: Budget.ofWork(1) }),
      RangeError,
      "layersLeft",
    );
  });
});
