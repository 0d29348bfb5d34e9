/** Every change to a store. Each is one transaction, and may be repeated without harm. */
import { digest } from "../base/digest.ts";
import type { Facts } from "../problem/problem.ts";
import type { CaseResult, Features } from "../problem/result.ts";
import type { Seed } from "../problem/seeds.ts";
import type { SnapshotFile } from "../solver/snapshot/snapshot.ts";
import { packed, packedSeed } from "./packing.ts";
import type { Plan } from "./plan.ts";
import { type ProblemDraft, putProblem } from "./problems.ts";
import { transaction } from "./schema.ts";
import type { Run, Store } from "./store.ts";

/** The start of a run. */
export interface RunDraft extends Pick<Run, "key" | "name" | "comment" | "command" | "commit" | "started" | "planned"> {
  problem: ProblemDraft;
  /** Paths here and in `files` are in their stored form. */
  plan?: Plan;
  files: SnapshotFile[];
}

/** A finished case. */
export interface CaseDraft {
  position: number;
  seed?: Seed;
  result: Omit<CaseResult, "problem">;
  /** The fingerprint of the rules that gave the result. An imported score has none. */
  rules?: string;
  /** The referee's `caseFingerprint`, if it has one. */
  caseRules?: string;
  /** The `inputHash` of the input and the variant; absent if it could not be read. */
  hash?: string;
  variant?: string;
  input?: string;
  output?: { answer: Uint8Array; stderr: string; transcript?: string };
}

/** What new rules say of a stored answer and its input. */
export type Rescored = Facts & Pick<CaseResult, "verdict" | "score" | "message">;

function putBlob(store: Store, content: string | Uint8Array): string {
  const hash = digest(content);
  if (store.all("SELECT 1 FROM blobs WHERE hash = ?", hash).length === 0) {
    store.all("INSERT INTO blobs VALUES (?, ?)", hash, packed(content));
  }
  return hash;
}

function putInput(store: Store, problem: number, { hash, variant, input, seed, result }: CaseDraft): number {
  const [old] = store.all<{ blob: string | null; features: string }>(
    "SELECT blob, features FROM inputs WHERE problem = ? AND hash = ?",
    problem,
    hash!,
  );
  const features: Features = { ...old && JSON.parse(old.features), ...result.features };
  return store.all<{ id: number }>(
    `INSERT INTO inputs (problem, hash, blob, seed, bound, features, variant) VALUES (?, ?, ?, ?, ?, ?, ?) ON CONFLICT (problem, hash) DO UPDATE
     SET blob = excluded.blob, seed = coalesce(seed, excluded.seed), bound = coalesce(excluded.bound, bound),
         features = excluded.features RETURNING id`,
    problem,
    hash!,
    old?.blob ?? (input === undefined ? null : putBlob(store, input)),
    packedSeed(seed),
    result.bound,
    JSON.stringify(features),
    variant ?? null,
  )[0].id;
}

function rowOfRun(store: Store, key: string): { id: number; problem: number } | undefined {
  return store.all<{ id: number; problem: number }>("SELECT id, problem FROM runs WHERE key = ?", key)[0];
}

/** Adds a run, unless it is there, and returns its id. One that replaces a removed run may have its `oldId`. */
export function addRun(store: Store, draft: RunDraft, oldId?: number): number {
  return transaction(store.database, () => {
    const known = rowOfRun(store, draft.key);
    if (known) return known.id;
    const { key, name, comment, command, commit, started, planned } = draft;
    const [{ id }] = store.all<{ id: number }>(
      `INSERT INTO runs (id, key, problem, name, comment, command, git_commit, started, planned, rules)
       VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?) RETURNING id`,
      ...[oldId ?? null, key, putProblem(store, draft.problem), name, comment, command, commit, started, planned],
      draft.problem.rules ?? null,
    );
    if (draft.plan) store.all("INSERT INTO plans VALUES (?, ?)", id, packed(JSON.stringify(draft.plan)));
    for (const { path, label, executable, content } of draft.files) {
      store.all("INSERT INTO files VALUES (?, ?, ?, ?, ?)", id, path, label, +executable, putBlob(store, content));
    }
    return id;
  });
}

/** Adds a case to the run with this key, unless it is there. */
export function addCase(store: Store, key: string, draft: CaseDraft): void {
  transaction(store.database, () => {
    const run = rowOfRun(store, key);
    if (!run) throw new Error("the run has been removed");
    const { position, rules = null, caseRules = null, output } = draft;
    const seed = packedSeed(draft.seed);
    if (store.all("SELECT 1 FROM results WHERE run = ? AND position = ?", run.id, position).length > 0) return;
    const { name, verdict, score, seconds, megabytes, message, features } = draft.result;
    // A rescue file of format 1 has neither.
    const { cpuSeconds = null, reportedSeconds = null } = draft.result;
    const input = draft.hash ? putInput(store, run.problem, draft) : null;
    store.all(
      "INSERT INTO results VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
      ...[run.id, position, name, seed, input, verdict, score, seconds, megabytes, message, JSON.stringify(features)],
      ...[rules, cpuSeconds, reportedSeconds, caseRules],
    );
    if (output) {
      const texts = [
        packed(output.answer),
        packed(output.stderr),
        output.transcript ? packed(output.transcript) : null,
      ];
      store.all("INSERT INTO outputs VALUES (?, ?, ?, ?, ?)", run.id, position, ...texts);
    }
    store.all(
      `UPDATE runs SET done = done + 1, accepted = accepted + ?, slowest = coalesce(max(slowest, ?), slowest, ?),
       rules = CASE WHEN rules = ? THEN rules END WHERE id = ?`,
      ...[+(verdict === "AC"), seconds, seconds, rules, run.id],
    );
    store.all("DELETE FROM sheets WHERE run = ?", run.id);
  });
}

/** Replaces the result of a case with what the `rules` say of it. An unchanged acceptance keeps its message. */
export function putRescored(store: Store, run: Run, position: number, rules: string, rescored: Rescored): void {
  const { verdict, score, message, bound = null } = rescored;
  const features = JSON.stringify(rescored.features);
  transaction(store.database, () => {
    const [old] = store.all<{ verdict: string; score: number | null; message: string; input: number }>(
      "SELECT verdict, score, message, input FROM results WHERE run = ? AND position = ?",
      ...[run.id, position],
    );
    if (!old) return;
    store.all(
      `UPDATE results SET verdict = ?, score = ?, message = ?, rules = ?, features = json_patch(features, ?)
       WHERE run = ? AND position = ?`,
      ...[
        verdict,
        score,
        score !== null && score === old.score ? old.message : message,
        rules,
        features,
        run.id,
        position,
      ],
    );
    store.all(
      "UPDATE inputs SET bound = ?, features = json_patch(features, ?) WHERE id = ?",
      bound,
      features,
      old.input,
    );
    const gained = +(verdict === "AC") - +(old.verdict === "AC");
    store.all(
      "UPDATE runs SET accepted = accepted + ?, rules = CASE WHEN rules = ? THEN rules END WHERE id = ?",
      ...[gained, rules, run.id],
    );
    store.all("DELETE FROM sheets WHERE run = ?", run.id);
  });
}

/** Records that nothing in a run is left to score with these rules, unless it has gained cases since it was read. */
export function markRescored(store: Store, { id, done }: Run, rules: string): void {
  store.all("UPDATE runs SET rules = ? WHERE id = ? AND done = ?", rules, id, done);
}

/** Packs a run's scores for quick reading. A run that was never sealed reads the same, only slower. */
export function sealRun(store: Store, key: string): void {
  transaction(store.database, () => {
    const run = rowOfRun(store, key);
    if (!run) return;
    store.all("DELETE FROM sheets WHERE run = ?", run.id);
    const { buffer, byteOffset, byteLength } = store.sheet(run);
    if (byteLength === 0) return;
    store.all("INSERT INTO sheets VALUES (?, ?)", run.id, new Uint8Array(buffer, byteOffset, byteLength));
  });
}

/** Removes runs, and the inputs and files that only they used. */
export function removeRuns(store: Store, runs: Run[]): void {
  transaction(store.database, () => {
    for (const { id } of runs) store.all("DELETE FROM runs WHERE id = ?", id);
    store.database.exec(
      `DELETE FROM inputs WHERE id NOT IN (SELECT input FROM results WHERE input NOT NULL);
       DELETE FROM blobs WHERE hash NOT IN (SELECT blob FROM files UNION SELECT blob FROM inputs WHERE blob NOT NULL);
       DELETE FROM problems WHERE id NOT IN (SELECT problem FROM runs);`,
    );
  });
  // Each step of the statement frees one page, and `exec` would take only the first.
  store.all("PRAGMA incremental_vacuum");
  store.all("PRAGMA wal_checkpoint(TRUNCATE)");
}
