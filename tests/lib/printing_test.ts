import { assertEquals } from "@std/assert";
import { describe, it } from "@std/testing/bdd";
import { inspect } from "node:util";
import { Dsu } from "../../lib/algorithms/dsu.ts";
import { BigFenwickTree } from "../../lib/algorithms/fenwick_tree.ts";
import { Heap } from "../../lib/algorithms/heap.ts";
import { SortedMap } from "../../lib/algorithms/sorted_map.ts";

describe("a container", () => {
  it("shows its items in the console, and not its fields", () => {
    for (const show of [Deno.inspect, inspect]) {
      assertEquals(show(new Heap((a, b) => a - b, [3, 1, 2])), "[ 1, 2, 3 ]");
      assertEquals(show({ sums: new BigFenwickTree([1n, 2n]) }), "{ sums: [ 1n, 2n ] }");
      assertEquals(show(new SortedMap((a, b) => a - b, [[2, 0], [1, 5]])), "[ [ 1, 5 ], [ 2, 0 ] ]");
      assertEquals(show(new Dsu(2)), "[ [ 0 ], [ 1 ] ]");
    }
  });
});
