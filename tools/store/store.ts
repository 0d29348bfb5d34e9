import type { DatabaseSync, SQLInputValue, StatementSync } from "node:sqlite";
import { kindOf } from "../base/files.ts";
import { decodeText } from "../base/text.ts";
import { isBetter, type LoadedProblem } from "../problem/problem.ts";
import { type CaseResult, type Features, isJudged } from "../problem/result.ts";
import type { Seed } from "../problem/seeds.ts";
import type { SnapshotFile } from "../solver/snapshot/snapshot.ts";
import { damaged, isCorruption } from "./damage.ts";
import { locateStore, type Location, sourceOf } from "./location.ts";
import { unpacked, unpackedJson, unpackedSeed } from "./packing.ts";
import { livePath, rootsOf } from "./paths.ts";
import { livePlan, type Plan } from "./plan.ts";
import { openReadable } from "./schema.ts";

/** In a sheet, the score of a case that has none through no fault of the solver's. */
export const UNJUDGED = Infinity;

/** Whether a result is of other rules than its problem's, as SQL. Imported scores are of no rules. */
const OUTDATED = `coalesce(results.rules != (
  SELECT problems.rules FROM runs JOIN problems ON problems.id = runs.problem WHERE runs.id = ?1), 0) AS outdated`;

/** A problem, as the store last saw it. */
export interface StoredProblem extends Pick<Run, "place" | "source"> {
  id: number;
  name: string;
  /** The fingerprint; null until it is first seen after format 1. */
  rules: string | null;
}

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
  seed: Seed | null;
  /** Equal for cases of equal content, in any run. Null, like `hash`, if the input could not be read. */
  input: number | null;
  hash: string | null;
  /** Whether earlier rules gave this result, and the present ones could not score it. It is then unjudged. */
  outdated: boolean;
  /** The best score of any stored run on this input. */
  best: number | null;
}

/** What is known of an input, whichever run found it out. */
export interface InputFacts {
  id: number;
  hash: string;
  variant: string | null;
  /** The SHA-256 of its decoded text as it stands, if the store has that. */
  blob: string | null;
  seed: Seed | null;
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

  /** Every problem that has runs. */
  problems(): StoredProblem[] {
    return this.all<StoredProblem>("SELECT id, name, place, rules FROM problems")
      .map((problem) => ({ ...problem, source: sourceOf(problem.place, this.location.project) }));
  }

  /** Every run, oldest first. */
  runs(): Run[] {
    return this.all<Omit<Run, "source">>(
      `SELECT runs.id, key, runs.name, comment, problems.name AS problem, problem AS problemId, place, goal, command,
              git_commit AS "commit", started, planned, done, accepted, slowest
       FROM runs JOIN problems ON problems.id = problem ORDER BY runs.id`,
    ).map((run) => ({ ...run, source: sourceOf(run.place, this.location.project) }));
  }

  /** The run with this key, if it is stored. */
  runWithKey(key: string): Run | undefined {
    return this.runs().find((run) => run.key === key);
  }

  /** The finished cases of a run, in its order. */
  cases(run: Run): StoredCase[] {
    const bests = this.bests(run);
    return this.all<Omit<StoredCase, "features" | "best"> & { features: string }>(
      `SELECT position, name, CAST(coalesce(results.seed, inputs.seed) AS TEXT) AS seed, input, hash, verdict, score,
              seconds, cpu_seconds AS cpuSeconds, reported_seconds AS reportedSeconds, megabytes, message, bound,
              results.features, ${OUTDATED}
       FROM results LEFT JOIN inputs ON inputs.id = input WHERE run = ?1 ORDER BY position`,
      run.id,
    ).map((row) => {
      const { position, name, input, hash, verdict, score, seconds, megabytes, message, bound } = row;
      const seed = unpackedSeed(row.seed);
      const features = JSON.parse(row.features);
      const known = input === null ? NaN : bests[input] ?? NaN;
      // A run that is still going may have passed the best since it was read.
      const outdated = Boolean(row.outdated);
      const leads = score !== null && !outdated && !isBetter(run.goal, known, score);
      const best = leads ? score : Number.isNaN(known) ? null : known;
      const { cpuSeconds, reportedSeconds } = row;
      const measured = { verdict, score, seconds, cpuSeconds, reportedSeconds, megabytes, message };
      return { position, name, seed, input, hash, ...measured, bound, features, outdated, best };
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
    return Object.fromEntries(stored.map(([name, packed]) => [name, decodeText(unpacked(packed!))]));
  }

  /** Every input that a run of the problem has met. */
  inputs(problemId: number): InputFacts[] {
    return this.all<Omit<InputFacts, "features"> & { features: string }>(
      "SELECT id, hash, variant, blob, CAST(seed AS TEXT) AS seed, bound, features FROM inputs WHERE problem = ?",
      problemId,
    ).map((row) => ({ ...row, seed: unpackedSeed(row.seed), features: JSON.parse(row.features) }));
  }

  /**
   * Input id and score, in turn, for each case: NaN for a failure, or {@linkcode UNJUDGED}. An input that could not be
   * read has the id 0. Far quicker than {@linkcode cases}.
   */
  sheet(run: Pick<Run, "id">): Float64Array {
    const [row] = this.all<{ pairs: Uint8Array }>("SELECT pairs FROM sheets WHERE run = ?", run.id);
    const sheet = row && new Float64Array(row.pairs.buffer, row.pairs.byteOffset, row.pairs.length / 8);
    // SQLite does not notice if the last page of a blob is wiped.
    if (sheet && (sheet.at(-2) !== 0 || sheet.at(-1) !== 0)) return sheet;
    const rows = this.all<StoredCase>(`SELECT input, verdict, score, ${OUTDATED} FROM results WHERE run = ?1`, run.id);
    return Float64Array.from(rows.flatMap((one) => [one.input ?? 0, isJudged(one) ? one.score ?? NaN : UNJUDGED]));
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
        if (sheet[i + 1] === UNJUDGED) continue;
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
      content: unpacked(file.content),
    }));
  }

  /** The hash of each file of a run's solver that is the user's own, by its name. */
  sourceHashes(run: Run): Map<string, string> {
    const sql = "SELECT label, blob FROM files WHERE run = ? AND label NOT LIKE 'podium/%'";
    return new Map(this.all<{ label: string; blob: string }>(sql, run.id).map(({ label, blob }) => [label, blob]));
  }

  /** The stderr of one case, without the cost of its other texts. */
  stderr(run: Run, position: number): string {
    const sql = "SELECT stderr FROM outputs WHERE run = ? AND position = ?";
    const [row] = this.all<{ stderr: Uint8Array }>(sql, run.id, position);
    return row ? decodeText(unpacked(row.stderr)) : "";
  }

  /** How a run was started; an imported run has no plan. */
  plan(run: Run): Plan | undefined {
    const [row] = this.all<{ plan: Uint8Array }>("SELECT plan FROM plans WHERE run = ?", run.id);
    return row && livePlan(unpackedJson(row.plan), rootsOf(this.location.project, run.place));
  }

  /** Runs a statement, which is prepared only once, and returns its rows. */
  all<Row>(sql: string, ...values: SQLInputValue[]): Row[] {
    try {
      if (!this.#statements.has(sql)) this.#statements.set(sql, this.database.prepare(sql));
      return this.#statements.get(sql)!.all(...values) as Row[];
    } catch (error) {
      throw isCorruption(error) ? damaged(error, this.location.file) : error;
    }
  }

  [Symbol.dispose](): void {
    this.database.close();
  }
}
