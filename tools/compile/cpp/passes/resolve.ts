/** Settles what the specialiser left open while shapes and webs could still merge. */
import type { Fn, Variable } from "../ir/ir.ts";
import { ARRAY } from "../ir/kinds.ts";
import { shapeOf, type Slot } from "../ir/types.ts";
import { walk } from "../ir/walk.ts";

/** Gives each web one variable, each field one slot, and each tuple its slots. */
export function resolve(fn: Fn): void {
  const webs = new Map<Slot, Variable>(fn.parameters.map((parameter) => [parameter.slot.find(), parameter]));
  walk(fn.body, (one) => {
    if (one.variable && !one.variable.isCaptured) {
      const web = one.variable.slot.find();
      if (!webs.has(web)) webs.set(web, one.variable);
      one.variable = webs.get(web);
    }
    one.slot = one.slot?.find();
    if (one.op === "newArray") one.slots = shapeOf(one.type, ARRAY).tuple?.map((slot) => slot.find());
  });
}
