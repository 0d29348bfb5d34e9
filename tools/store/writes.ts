/** Every change to a store. Each is one transaction, and may be repeated without harm. */
import { deflateSync } from "node:zlib";
import { digest } from "../base/digest.ts";
import { kindOf } from "../base/files.ts";
import type { CaseResult, Features } from "../problem/result.ts";
import type { SnapshotFile } from "../solver/snapshot/snapshot.ts";
import { sourceOf } from "./location.ts";
import type { Plan } from "./plan.ts";
import { transaction } from "./schema.ts";
import type { Run, Store } from "./store.ts";

const SMALL_TEXT = 16_384;

/** The start of a run. */
export interface RunDraft extends Pick<Run, "key" | "name" | "comment" | "command" | "commit" | "started" | "planned"> {
  problem: { name: string; place: string; goal: Run["goal"] };
  /** Paths here and in `files` are in their stored form. */
  plan?: Plan;
  files: SnapshotFile[];
}

/** A finished case. */
export interface CaseDraft {
  position: number;
  seed?: number;
  result: Omit<CaseResult, "problem">;
  /** The `inputHash` of the input; absent if it could not be read. */
  hash?: string;
  input?: string;
  output?: { answer: Uint8Array; stderr: string; transcript?: string };
}

/** The quickest level: packing delays the judge, and answers shrink well even so. */
function packed(content: string | Uint8Array): Uint8Array {
  // zlib's default tables take 256 KB a call, and are freed only when the garbage collector comes by.
  const small = content.length < SMALL_TEXT ? { windowBits: 12, memLevel: 3, chunkSize: 1024 } : {};
  return deflateSync(content, { level: 1, ...small });
}

function putBlob(store: Store, content: string | Uint8Array): string {
  const hash = digest(content);
  if (store.all("SELECT 1 FROM blobs WHERE hash = ?", hash).length === 0) {
    store.all("INSERT INTO blobs VALUES (?, ?)", hash, packed(content));
  }
  return hash;
}

/** The id of a problem, if the store knows it. A problem whose folder has moved is known by its name. */
function findProblem(store: Store, { name, place }: RunDraft["problem"]): number | undefined {
  const known = store.all<{ id: number; name: string; place: string }>("SELECT id, name, place FROM problems");
  const hasGone = (old: string): boolean => old.startsWith("./") && !kindOf(sourceOf(old, store.location.project));
  return (known.find((row) => row.place === place) ?? known.find((row) => row.name === name && hasGone(row.place)))?.id;
}

function putProblem(store: Store, problem: RunDraft["problem"]): number {
  return store.all<{ id: number }>(
    `INSERT INTO problems (id, name, place, goal) VALUES (?, ?, ?, ?) ON CONFLICT (id) DO UPDATE
     SET name = excluded.name, place = excluded.place, goal = excluded.goal RETURNING id`,
    findProblem(store, problem) ?? null,
    problem.name,
    problem.place,
    problem.goal,
  )[0].id;
}

function putInput(store: Store, problem: number, { hash, input, seed, result }: CaseDraft): number {
  const [old] = store.all<{ blob: string | null; features: string }>(
    "SELECT blob, features FROM inputs WHERE problem = ? AND hash = ?",
    problem,
    hash!,
  );
  const features: Features = { ...old && JSON.parse(old.features), ...result.features };
  return store.all<{ id: number }>(
    `INSERT INTO inputs (problem, hash, blob, seed, bound, features) VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT (problem, hash) DO UPDATE
     SET blob = excluded.blob, seed = coalesce(seed, excluded.seed), bound = coalesce(excluded.bound, bound),
         features = excluded.features RETURNING id`,
    problem,
    hash!,
    old?.blob ?? (input === undefined ? null : putBlob(store, input)),
    seed ?? null,
    result.bound,
    JSON.stringify(features),
  )[0].id;
}

function findRun(store: Store, key: string): { id: number; problem: number } | undefined {
  return store.all<{ id: number; problem: number }>("SELECT id, problem FROM runs WHERE key = ?", key)[0];
}

/** Adds a run, unless it is there, and returns its id. */
export function addRun(store: Store, draft: RunDraft): number {
  return transaction(store.database, () => {
    const known = findRun(store, draft.key);
    if (known) return known.id;
    const { key, name, comment, command, commit, started, planned } = draft;
    const [{ id }] = store.all<{ id: number }>(
      `INSERT INTO runs (key, problem, name, comment, command, git_commit, started, planned)
       VALUES (?, ?, ?, ?, ?, ?, ?, ?) RETURNING id`,
      ...[key, putProblem(store, draft.problem), name, comment, command, commit, started, planned],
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
    const run = findRun(store, key);
    if (!run) throw new Error("the run has been removed");
    const { position, seed = null, output } = draft;
    if (store.all("SELECT 1 FROM results WHERE run = ? AND position = ?", run.id, position).length > 0) return;
    const { name, verdict, score, seconds, megabytes, message, features } = draft.result;
    // A rescue file of format 1 has neither.
    const { cpuSeconds = null, reportedSeconds = null } = draft.result;
    const input = draft.hash ? putInput(store, run.problem, draft) : null;
    store.all(
      "INSERT INTO results VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
      ...[run.id, position, name, seed, input, verdict, score, seconds, megabytes, message, JSON.stringify(features)],
      ...[null, cpuSeconds, reportedSeconds],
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
      `UPDATE runs SET done = done + 1, accepted = accepted + ?, slowest = coalesce(max(slowest, ?), slowest, ?)
       WHERE id = ?`,
      ...[+(verdict === "AC"), seconds, seconds, run.id],
    );
    store.all("DELETE FROM sheets WHERE run = ?", run.id);
  });
}

/** Packs a run's scores for quick reading. A run that was never sealed reads the same, only slower. */
export function sealRun(store: Store, key: string): void {
  transaction(store.database, () => {
    const run = findRun(store, key);
    if (!run) return;
    const { buffer, byteOffset, byteLength } = store.sheet(run);
    if (byteLength === 0) return;
    store.all("INSERT OR REPLACE INTO sheets VALUES (?, ?)", run.id, new Uint8Array(buffer, byteOffset, byteLength));
  });
}

/** Removes runs, and the inputs and files that only they used. */
export function removeRuns(store: Store, runs: Run[]): void {
  transaction(store.database, () => {
    for (const { id } of runs) store.all("DELETE FROM runs WHERE id = ?", id);
    store.database.exec(
      `DELETE FROM inputs WHERE id NOT IN (SELECT input FROM results WHERE input NOT NULL);
       DELETE FROM blobs WHERE hash NOT IN (SELECT blob FROM files UNION SELECT blob FROM inputs WHERE blob NOT NULL);`,
    );
  });
  store.database.exec("PRAGMA incremental_vacuum");
}
