/** Changes to what a store knows of a problem: its place, its goal and its rules. Each is one transaction. */
import type { LoadedProblem } from "../problem/problem.ts";
import { withVariant } from "./input_hash.ts";
import { placeOf } from "./location.ts";
import { packed, unpackedJson } from "./packing.ts";
import type { Plan } from "./plan.ts";
import { transaction } from "./schema.ts";
import type { Store, StoredProblem } from "./store.ts";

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

/** What format 1 stored names no rules, and is taken to be of the problem's. Before those change, it must name them. */
function nameRules(store: Store, { id, rules }: StoredProblem): void {
  const plans = "SELECT run, plan FROM plans JOIN runs ON id = run WHERE problem = ?";
  for (const { run, plan } of store.all<{ run: number; plan: Uint8Array }>(plans, id)) {
    store.all("UPDATE results SET rules = ? WHERE run = ? AND rules IS NULL", rules, run);
    const old = unpackedJson<Plan>(plan);
    if (!old.rules) {
      store.all(
        "UPDATE plans SET plan = ? WHERE run = ?",
        packed(JSON.stringify({ ...old, rules: rules ?? undefined })),
        run,
      );
    }
  }
}

/** Adds a problem or brings it up to date, and returns its id. New rules make the results of the old ones outdated. */
export function putProblem(store: Store, { name, place, goal, rules }: ProblemDraft): number {
  return transaction(store.database, () => {
    const old = store.problems().find((known) => known.place === place);
    if (old && rules && !old.rules) {
      store.all("UPDATE runs SET rules = ? WHERE problem = ?", rules, old.id);
    } else if (old && rules && old.rules !== rules) {
      nameRules(store, old);
      forgetSheets(store, old.id);
    }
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

/** Format 1 did not record a tester's arguments. Its inputs are taken to be of the present ones. */
export function adoptInputs(store: Store, problem: number, variant: string): void {
  transaction(store.database, () => {
    const inputs = "UPDATE inputs SET variant = ? WHERE problem = ? AND variant IS NULL RETURNING id, hash";
    for (const { id, hash } of store.all<{ id: number; hash: string }>(inputs, variant, problem)) {
      if (variant) reassignInput(store, id, problem, withVariant(hash, variant));
    }
  });
}

/** Gives the runs of the stored problem `old` to the problem in `draft`, which may have runs of its own. */
export function moveProblem(store: Store, old: number, { name, place }: ProblemDraft): void {
  transaction(store.database, () => {
    const heir = store.problems().find((known) => known.place === place && known.id !== old)?.id;
    if (heir === undefined) return store.all("UPDATE problems SET name = ?, place = ? WHERE id = ?", name, place, old);
    nameRules(store, store.problems().find(({ id }) => id === old)!);
    store.all("UPDATE runs SET problem = ? WHERE problem = ?", heir, old);
    for (const { id, hash } of store.inputs(old)) reassignInput(store, id, heir, hash);
    store.all("DELETE FROM problems WHERE id = ?", old);
    forgetSheets(store, heir);
  });
}
