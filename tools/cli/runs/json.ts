/** The shapes that `runs` gives as JSON. Their fields are public. */
import type { ScoredCase } from "../../analysis/relative.ts";
import { stateOf } from "../../store/running.ts";
import type { Run, Store } from "../../store/store.ts";

/** A run's heading, as JSON output gives it. */
export function publicRun(store: Store, run: Run): Record<string, unknown> {
  const { key: _key, problemId: _problemId, place: _place, source: _source, ...rest } = run;
  return { ...rest, state: stateOf(store, run) };
}

/** A case, as JSON output gives it. */
export function publicCase({ position: _position, input: _input, hash, ...rest }: ScoredCase): Record<string, unknown> {
  return { ...rest, sha256: hash };
}
