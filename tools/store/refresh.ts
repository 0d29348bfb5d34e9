/** Brings a store up to date with its problems' folders and rules, before any score in it is used. */
import { basename } from "@std/path";
import { messageOf, UsageError } from "../base/errors.ts";
import { shown } from "../base/places.ts";
import { note } from "../base/terminal.ts";
import { counted } from "../base/words.ts";
import { definitionsIn, findFolder } from "../problem/folders.ts";
import { fingerprintIn, loadProblem } from "../problem/load.ts";
import type { LoadedProblem } from "../problem/problem.ts";
import { outdateChangedCases } from "./case_rules.ts";
import { DamagedStore } from "./damage.ts";
import { placeOf } from "./location.ts";
import { followMoves, hasGone } from "./moves.ts";
import { adoptInputs, problemDraft, putProblem } from "./problems.ts";
import { rescore } from "./rescore.ts";
import type { Run, Store, StoredProblem } from "./store.ts";

/** The runs of a problem that may hold results of other rules than the store now knows it by. */
function runsBehind(store: Store, { id }: StoredProblem): Run[] {
  const sql = `SELECT runs.id FROM runs JOIN problems ON problems.id = problem
               WHERE problem = ? AND runs.rules IS NOT problems.rules`;
  const ids = new Set(store.all<{ id: number }>(sql, id).map(({ id }) => id));
  return ids.size === 0 ? [] : store.runs().filter(({ id }) => ids.has(id));
}

/** The problem, loaded, unless the store is up to date with it or its rules cannot be told. */
async function ifChanged(store: Store, stored: StoredProblem): Promise<LoadedProblem | undefined> {
  try {
    // Only a contest's own programs look at the files beside a case, and loading those runs none of the user's code.
    if (definitionsIn(findFolder(stored.source))[0].endsWith(".json")) {
      outdateChangedCases(store, stored, (await loadProblem(stored.source)).referee);
    }
    const isSame = await fingerprintIn(stored.source) === stored.rules && basename(stored.source) === stored.name;
    if (isSame && runsBehind(store, stored).length === 0) return undefined;
    const problem = await loadProblem(stored.source);
    // A checker that has not been built yet is no new rule.
    problem.referee.requireTools?.();
    return problem;
  } catch (error) {
    if (!(error instanceof UsageError) || error instanceof DamagedStore) throw error;
    note(`warning: the scores of ${stored.name} are those of its last rules that worked: ${error.message}`);
  }
}

/** Follows problems that have moved, and scores again what other rules scored: of the `given` problems, or of all. */
export async function refresh(store: Store, given?: LoadedProblem[]): Promise<void> {
  const { project, file } = store.location;
  try {
    await followMoves(store, given?.map(({ folder }) => folder));
    const places = given?.map((problem) => placeOf(problem, project));
    const changed = new Map<StoredProblem, LoadedProblem>();
    // All are loaded first, since loading may start the command again.
    for (const stored of store.problems().filter((one) => places?.includes(one.place) ?? !hasGone(one))) {
      const problem = await ifChanged(store, stored);
      if (problem) changed.set(stored, problem);
    }
    for (const [stored, problem] of changed) {
      const draft = problemDraft(problem, project);
      adoptInputs(store, stored.id, draft.variant);
      putProblem(store, draft);
      const waiting = await rescore(store, problem, runsBehind(store, stored));
      if (waiting === 0 || stored.rules === draft.rules) continue;
      note(
        `the rules of ${problem.name} have changed; ${
          counted(waiting, "answer")
        } to other tester arguments will count as unjudged until those are back`,
      );
    }
  } catch (error) {
    if ((error as { code?: string }).code !== "ERR_SQLITE_ERROR") throw error;
    note(`warning: cannot write to ${shown(file)} (${messageOf(error)}), so its scores may be those of earlier rules`);
  }
}
