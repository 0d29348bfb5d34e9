import { locateStore } from "../../../tools/store/location.ts";
import { openWritable } from "../../../tools/store/schema.ts";
import { Store } from "../../../tools/store/store.ts";
import { addCase, addRun, sealRun } from "../../../tools/store/writes.ts";
import { scratch } from "../../support/scratch.ts";

/** A store in a scratch folder. `add` makes a run in which case `i` has N = i + 1; null fails, NaN is unjudged, undefined is left out. */
export function scratchStore(goal: "minimize" | "maximize" = "maximize") {
  const folder = scratch();
  const location = locateStore(folder.path);
  const store = new Store(openWritable(location), location);
  return {
    folder,
    location,
    /** A new reader, which sees every run added so far. */
    open: () => Store.open(location)!,
    add(name: string, scores: (number | null | undefined)[], { seal = true } = {}) {
      const key = crypto.randomUUID();
      const heading = { key, name, comment: null, command: "", commit: null, started: new Date(0).toISOString() };
      addRun(store, { ...heading, planned: scores.length, problem: { name: "p", place: "p", goal }, files: [] });
      scores.forEach((score, position) => {
        if (score === undefined) return;
        const rest = { seconds: 1, megabytes: 1, message: "", bound: 100, features: { N: position + 1 } };
        const result = {
          name: `c${position + 1}`,
          verdict: score === null ? "RE" as const : Number.isNaN(score) ? "CHECKER-ERROR" as const : "AC" as const,
          score: Number.isNaN(score) ? null : score,
          ...rest,
        };
        addCase(store, key, { position, hash: `h${position}`, result });
      });
      if (seal) sealRun(store, key);
      return store.runs().at(-1)!;
    },
    [Symbol.dispose]() {
      store[Symbol.dispose]();
      folder[Symbol.dispose]();
    },
  };
}
