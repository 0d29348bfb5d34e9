import type { DatabaseSync, SQLInputValue, StatementSync } from "node:sqlite";
import { inflateSync } from "node:zlib";
import { kindOf } from "../base/files.ts";
import { decodeText } from "../base/text.ts";
import { isBetter, type LoadedProblem } from "../problem/problem.ts";
import { type CaseResult, counts, type Features } from "../problem/result.ts";
import type { SnapshotFile } from "../solver/snapshot/snapshot.ts";
import { locateStore, type Location, sourceOf } from "./location.ts";
import { livePath, rootsOf } from "./paths.ts";
import { livePlan, type Plan } from "./plan.ts";
import { openReadable } from "./schema.ts";

/** One program on many cases of one problem, or a column of imported scores. */
export interface Run {
  /** Rises with time, and is never reused. */
  id: number;
  /** The same in every store and rescue file. */
  key: string;
  name: string | null;
  comment: string | null;
  problem: string;
  problemId: number;
  /** A built-in problem's name, or the path of its folder from the project. */
  place: string;
  /** What to give `loadProblem` for this problem. */
  source: string;
  goal: LoadedProblem["goal"];
  command: string;
  /** With `-dirty` added if the tree had changes. */
  commit: string | null;
  /** ISO 8601, UTC. */
  started: string;
  /** Cases: asked for, finished, and accepted. */
  planned: number;
  done: number;
  accepted: number;
  slowest: number | null;
}

/** How one case of a run went. */
export interface StoredCase extends Omit<CaseResult, "problem"> {
  /** Its place in the run, from 0. */
  position: number;
  seed: number | null;
  /** Equal for cases of equal content, in any run. Null, like `hash`, if the input could not be read. */
  input: number | null;
  hash: string | null;
  /** The best score of any stored run on this input. */
  best: number | null;
}

/** What is known of an input, whichever run found it out. */
export interface InputFacts {
  id: number;
  hash: string;
  /** The SHA-256 of its decoded text as it stands, if the store has that. */
  blob: string | null;
  seed: number | null;
  bound: number | null;
  features: Features;
}

/** The stored runs of one project, for reading. */
export class Store implements Disposable {
  readonly #statements = new Map<string, StatementSync>();
  readonly #bests = new Map<number, Float64Array>();

  constructor(readonly database: DatabaseSync, readonly location: Location) {}

  /** The store at `location`, or `undefined` if no run was ever stored there. */
  static open(location: Location = locateStore()): Store | undefined {
    return kindOf(location.file) ? new Store(openReadable(location), location) : undefined;
  }

  /** Every run, oldest first. */
  runs(): Run[] {
    return this.all<Omit<Run, "source">>(
      `SELECT runs.id, key, runs.name, comment, problems.name AS problem, problem AS problemId, place, goal, command,
              git_commit AS "commit", started, planned, done, accepted, slowest
       FROM runs JOIN problems ON problems.id = problem ORDER BY runs.id`,
    ).map((run) => ({ ...run, source: sourceOf(run.place, this.location.project) }));
  }

  /** The finished cases of a run, in its order. */
  cases(run: Run): StoredCase[] {
    const bests = this.bests(run);
    return this.all<Omit<StoredCase, "features" | "best"> & { features: string }>(
      `SELECT position, name, coalesce(results.seed, inputs.seed) AS seed, input, hash, verdict, score, seconds,
              cpu_seconds AS cpuSeconds, reported_seconds AS reportedSeconds, megabytes, message, bound,
              results.features
       FROM results LEFT JOIN inputs ON inputs.id = input WHERE run = ? ORDER BY position`,
      run.id,
    ).map((row) => {
      const { position, name, seed, input, hash, verdict, score, seconds, megabytes, message, bound } = row;
      const features = JSON.parse(row.features);
      const known = input === null ? NaN : bests[input] ?? NaN;
      // A run that is still going may have passed the best since it was read.
      const best = score !== null && !isBetter(run.goal, known, score) ? score : Number.isNaN(known) ? null : known;
      const { cpuSeconds, reportedSeconds } = row;
      const measured = { verdict, score, seconds, cpuSeconds, reportedSeconds, megabytes, message };
      return { position, name, seed, input, hash, ...measured, bound, features, best };
    });
  }

  /** The texts of one case. An imported run has no answer or stderr, and may have no input. */
  texts(run: Run, position: number): { input?: string; answer?: string; stderr?: string; transcript?: string } {
    const [row] = this.all<Record<string, Uint8Array | null>>(
      `SELECT content AS input, answer, stderr, transcript FROM results LEFT JOIN outputs USING (run, position)
       LEFT JOIN inputs ON inputs.id = input LEFT JOIN blobs ON blobs.hash = blob WHERE run = ? AND position = ?`,
      run.id,
      position,
    );
    const stored = Object.entries(row ?? {}).filter(([, packed]) => packed);
    return Object.fromEntries(stored.map(([name, packed]) => [name, decodeText(inflateSync(packed!))]));
  }

  /** Every input that a run of the problem has met. */
  inputs(problemId: number): InputFacts[] {
    return this.all<Omit<InputFacts, "features"> & { features: string }>(
      "SELECT id, hash, blob, seed, bound, features FROM inputs WHERE problem = ?",
      problemId,
    ).map((row) => ({ ...row, features: JSON.parse(row.features) }));
  }

  /** Input id and score, in turn, for each case that counts; NaN for a failure. Far quicker than {@linkcode cases}. */
  sheet(run: Pick<Run, "id">): Float64Array {
    const [packed] = this.all<{ pairs: Uint8Array }>("SELECT pairs FROM sheets WHERE run = ?", run.id);
    if (packed) return new Float64Array(packed.pairs.buffer, packed.pairs.byteOffset, packed.pairs.length / 8);
    const rows = this.all<StoredCase>("SELECT input, verdict, score FROM results WHERE run = ?", run.id);
    return Float64Array.from(
      rows.flatMap(({ input, verdict, score }) => counts(verdict) && input !== null ? [input, score ?? NaN] : []),
    );
  }

  /** The best score by input id, or NaN, as of the first call. It is worked out from the runs, so it is never stale. */
  bests({ problemId, goal }: Pick<Run, "problemId" | "goal">): Float64Array {
    const known = this.#bests.get(problemId);
    if (known) return known;
    const [{ last }] = this.all<{ last: number | null }>("SELECT max(id) AS last FROM inputs");
    const bests = new Float64Array((last ?? 0) + 1).fill(NaN);
    for (const run of this.all<{ id: number }>("SELECT id FROM runs WHERE problem = ?", problemId)) {
      const sheet = this.sheet(run);
      for (let i = 0; i < sheet.length; i += 2) {
        const best = bests[sheet[i]];
        if (Number.isNaN(best) || isBetter(goal, sheet[i + 1], best)) bests[sheet[i]] = sheet[i + 1];
      }
    }
    this.#bests.set(problemId, bests);
    return bests;
  }

  /** The bound by input id, or 0 where there is none above 0. It is as long as {@linkcode bests}. */
  bounds(run: Pick<Run, "problemId" | "goal">): Float64Array {
    const bounds = new Float64Array(this.bests(run).length);
    const sql = "SELECT id, bound FROM inputs WHERE problem = ? AND bound > 0";
    for (const { id, bound } of this.all<{ id: number; bound: number }>(sql, run.problemId)) bounds[id] = bound;
    return bounds;
  }

  /** The files of a run's solver. */
  snapshot(run: Run): SnapshotFile[] {
    const roots = rootsOf(this.location.project, run.place);
    return this.all<SnapshotFile>(
      "SELECT path, label, executable, content FROM files JOIN blobs ON hash = blob WHERE run = ? ORDER BY path",
      run.id,
    ).map((file) => ({
      ...file,
      path: livePath(file.path, roots),
      executable: Boolean(file.executable),
      content: inflateSync(file.content),
    }));
  }

  /** How a run was started; an imported run has no plan. */
  plan(run: Run): Plan | undefined {
    const [row] = this.all<{ plan: Uint8Array }>("SELECT plan FROM plans WHERE run = ?", run.id);
    return row && livePlan(JSON.parse(inflateSync(row.plan).toString()), rootsOf(this.location.project, run.place));
  }

  /** Runs a statement, which is prepared only once, and returns its rows. */
  all<Row>(sql: string, ...values: SQLInputValue[]): Row[] {
    if (!this.#statements.has(sql)) this.#statements.set(sql, this.database.prepare(sql));
    return this.#statements.get(sql)!.all(...values) as Row[];
  }

  [Symbol.dispose](): void {
    this.database.close();
  }
}
