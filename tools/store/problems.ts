/** Changes to what a store knows of a problem: its place, its goal and its rules. Each is one transaction. */
import type { LoadedProblem } from "../problem/problem.ts";
import { withVariant } from "./input_hash.ts";
import { placeOf } from "./location.ts";
import { packed, unpackedJson } from "./packing.ts";
import { transaction } from "./schema.ts";
import type { Store } from "./store.ts";

/** A problem as it is now. A rescue file of format 1 has no `rules` or `variant`. */
export interface ProblemDraft extends Pick<LoadedProblem, "name" | "goal"> {
  place: string;
  /** The fingerprint. */
  rules?: string;
  variant?: string;
}

/** A loaded problem, for the store of `project`. */
export function problemDraft(problem: LoadedProblem, project: string): Required<ProblemDraft> {
  const { name, goal, referee } = problem;
  return { name, goal, place: placeOf(problem, project), rules: problem.fingerprint(), variant: referee.variant ?? "" };
}

function forgetSheets(store: Store, problem: number): void {
  store.all("DELETE FROM sheets WHERE run IN (SELECT id FROM runs WHERE problem = ?)", problem);
  store.all("UPDATE runs SET rules = NULL WHERE problem = ?", problem);
}

/** Adds a problem or brings it up to date, and returns its id. New rules make the results of the old ones outdated. */
export function putProblem(store: Store, { name, place, goal, rules }: ProblemDraft): number {
  return transaction(store.database, () => {
    const old = store.problems().find((known) => known.place === place);
    if (old?.rules && rules && old.rules !== rules) forgetSheets(store, old.id);
    return store.all<{ id: number }>(
      `INSERT INTO problems (name, place, goal, rules) VALUES (?, ?, ?, ?) ON CONFLICT (place) DO UPDATE
       SET name = excluded.name, goal = excluded.goal, rules = coalesce(excluded.rules, rules) RETURNING id`,
      ...[name, place, goal, rules ?? null],
    )[0].id;
  });
}

/** Gives an input another problem or hash. If there is such an input already, the two become one. */
function reassignInput(store: Store, input: number, problem: number, hash: string): void {
  const [twin] = store.all<{ id: number }>("SELECT id FROM inputs WHERE problem = ? AND hash = ?", problem, hash);
  if (!twin) return void store.all("UPDATE inputs SET problem = ?, hash = ? WHERE id = ?", problem, hash, input);
  store.all("UPDATE results SET input = ? WHERE input = ?", twin.id, input);
  store.all(
    "UPDATE inputs SET blob = coalesce(blob, (SELECT blob FROM inputs WHERE id = ?)) WHERE id = ?",
    input,
    twin.id,
  );
  store.all("DELETE FROM inputs WHERE id = ?", input);
  forgetSheets(store, problem);
}

/** Format 1 did not record rules or a tester's arguments. What it stored is taken to be of these. */
export function adopt(store: Store, problem: number, rules: string, variant: string): void {
  transaction(store.database, () => {
    const inputs = "SELECT id, hash FROM inputs WHERE problem = ? AND variant IS NULL";
    for (const { id, hash } of store.all<{ id: number; hash: string }>(inputs, problem)) {
      store.all("UPDATE inputs SET variant = ? WHERE id = ?", variant, id);
      if (variant) reassignInput(store, id, problem, withVariant(hash, variant));
    }
    const plans = "SELECT run, plan FROM plans JOIN runs ON id = run WHERE problem = ? AND rules IS NULL";
    for (const { run, plan } of store.all<{ run: number; plan: Uint8Array }>(plans, problem)) {
      if (
        store.all("UPDATE results SET rules = ? WHERE run = ? AND rules IS NULL RETURNING 1", rules, run).length > 0
      ) {
        store.all(
          "UPDATE plans SET plan = ? WHERE run = ?",
          packed(JSON.stringify({ rules, ...unpackedJson<object>(plan) })),
          run,
        );
      }
    }
  });
}

/** Gives the runs of the stored problem `old` to the problem in `draft`, which may have runs of its own. */
export function moveProblem(store: Store, old: number, { name, place }: ProblemDraft): void {
  transaction(store.database, () => {
    const heir = store.problems().find((known) => known.place === place && known.id !== old)?.id;
    if (heir === undefined) return store.all("UPDATE problems SET name = ?, place = ? WHERE id = ?", name, place, old);
    store.all("UPDATE runs SET problem = ? WHERE problem = ?", heir, old);
    for (const { id, hash } of store.inputs(old)) reassignInput(store, id, heir, hash);
    store.all("DELETE FROM problems WHERE id = ?", old);
    forgetSheets(store, heir);
  });
}
