/** Notices when what decides the score of a single case, such as its expected output, has changed. */
import { kindOf } from "../base/files.ts";
import { readText } from "../base/text.ts";
import { isPipe } from "../problem/paths.ts";
import type { Referee } from "../problem/problem.ts";
import { inputHash } from "./input_hash.ts";
import { transaction } from "./schema.ts";
import type { Store, StoredProblem } from "./store.ts";

/** In place of a result's fingerprint, so that it equals no problem's. */
const OUTDATED_RULES = "outdated";

interface Row {
  position: number;
  hash: string;
  known: string | null;
}

/** Whether the file at `path` still holds the input with this hash. */
export function holdsInput(path: string, hash: string): boolean {
  return kindOf(path) === "file" && !isPipe(path) && inputHash(readText(path)) === hash;
}

/** Marks the results of such cases to be scored again. Formats 1 and 2 kept no record, so theirs count as current. */
export function outdateChangedCases(store: Store, { id }: StoredProblem, { caseFingerprint }: Referee): void {
  if (!caseFingerprint) return;
  const fingerprints = new Map<string, string>();
  for (const run of store.runs().filter(({ problemId }) => problemId === id)) {
    const cases = store.plan(run)?.cases ?? [];
    const rows = store.all<Row>(
      "SELECT position, hash, case_rules AS known FROM results JOIN inputs ON inputs.id = input WHERE run = ?",
      run.id,
    );
    const changed = rows.flatMap(({ position, hash, known }) => {
      const path = cases[position]?.path;
      const now = path && fingerprints.getOrInsertComputed(path, (path) => caseFingerprint(path));
      return now && now !== known && (known === null || holdsInput(path, hash)) ? { position, now } : [];
    });
    if (changed.length === 0) continue;
    transaction(store.database, () => {
      for (const { position, now } of changed) {
        store.all(
          "UPDATE results SET rules = iif(case_rules IS NULL, rules, ?), case_rules = ? WHERE run = ? AND position = ?",
          ...[OUTDATED_RULES, now, run.id, position],
        );
      }
      store.all("UPDATE runs SET rules = NULL WHERE id = ?", run.id);
      store.all("DELETE FROM sheets WHERE run = ?", run.id);
    });
  }
}
