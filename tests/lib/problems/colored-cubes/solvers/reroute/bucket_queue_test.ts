import { assertEquals } from "@std/assert";
import { describe, it } from "@std/testing/bdd";
import * as fc from "fast-check";
import { BucketQueue, NO_ITEM } from "podium/problems/colored-cubes/solvers/reroute/bucket_queue.ts";

describe("a bucket queue", () => {
  it("pops as a sorted list does, however often the costs go round its ring", () => {
    const step = fc.option(fc.record({ more: fc.constantFrom(0, 1, 2, 40, 63), inFront: fc.boolean() }), { freq: 2 });
    const queue = new BucketQueue(200);
    const property = fc.property(fc.array(step, { minLength: 50, maxLength: 200 }), (steps) => {
      const list: { item: number; cost: number }[] = [];
      queue.clear();
      steps.forEach((push, item) => {
        if (push === null) {
          const first = list.shift() ?? { item: NO_ITEM, cost: queue.cost };
          return assertEquals({ item: queue.pop(), cost: queue.cost }, first);
        }
        const cost = queue.cost + push.more;
        queue.push(item, cost, push.inFront);
        list[push.inFront ? "unshift" : "push"]({ item, cost });
        list.sort((a, b) => a.cost - b.cost);
      });
    });
    fc.assert(property, { seed: 1, numRuns: 100 });
  });
});
