/** The store's tables, as the steps that made them. */
import type { DatabaseSync } from "node:sqlite";
import { fileURLToPath } from "node:url";
import { resolve } from "@std/path";
import { kindOf } from "../base/files.ts";
import type { SnapshotFile } from "../solver/snapshot/snapshot.ts";
import { packed, unpackedJson } from "./packing.ts";
import { type Roots, rootsOf, storedPath } from "./paths.ts";
import { liveCases, type Plan, storedPlan } from "./plan.ts";

type FileHeading = Pick<SnapshotFile, "path" | "label">;

/** Where the project and Podium lay when a run of format 1 began. Its absolute paths tell, even after a move. */
function formerRoots({ launch }: Plan, files: FileHeading[], project: string, place: string): Roots {
  const own = files.find(({ path, label }) =>
    label && !/^(podium|elsewhere)\//.test(label) && path.replaceAll("\\", "/").endsWith(`/${label}`)
  );
  const gone = launch.kind === "command" && !kindOf(launch.folder) ? launch.folder : undefined;
  const roots = rootsOf(own ? resolve(own.path.slice(0, -own.label!.length)) : gone ?? project, place);
  const library = launch.kind === "js" && launch.imports["podium/"];
  return library ? { ...roots, podium: resolve(fileURLToPath(library), "..") } : roots;
}

/** The plan and files of a run of format 1, as format 2 keeps them. */
export function upgradedRun<File extends FileHeading>(
  plan: Plan,
  files: File[],
  project: string,
  place: string,
): { plan: Plan; files: File[] } {
  const roots = formerRoots(plan, files, project, place);
  const folder = plan.launch.kind === "command" ? plan.launch.folder : roots.project;
  return {
    plan: storedPlan({ ...plan, folder, cases: liveCases(plan.cases, roots) }, roots),
    files: files.map((file) => ({ ...file, path: storedPath(file.path, roots) })),
  };
}

function format1(database: DatabaseSync): void {
  database.exec(
    `CREATE TABLE problems (id INTEGER PRIMARY KEY, name TEXT NOT NULL, place TEXT NOT NULL UNIQUE, goal TEXT NOT NULL);
     CREATE TABLE blobs (hash TEXT PRIMARY KEY, content BLOB NOT NULL);
     CREATE TABLE inputs (
       id INTEGER PRIMARY KEY, problem INTEGER NOT NULL REFERENCES problems, hash TEXT NOT NULL, blob TEXT,
       seed INTEGER, bound REAL, features TEXT NOT NULL, UNIQUE (problem, hash));
     CREATE TABLE runs (
       id INTEGER PRIMARY KEY AUTOINCREMENT, key TEXT NOT NULL UNIQUE, problem INTEGER NOT NULL REFERENCES problems,
       name TEXT, comment TEXT, command TEXT NOT NULL, git_commit TEXT, started TEXT NOT NULL, planned INTEGER NOT NULL,
       done INTEGER NOT NULL DEFAULT 0, accepted INTEGER NOT NULL DEFAULT 0, slowest REAL);
     CREATE TABLE plans (run INTEGER PRIMARY KEY REFERENCES runs ON DELETE CASCADE, plan BLOB NOT NULL);
     CREATE TABLE files (
       run INTEGER NOT NULL REFERENCES runs ON DELETE CASCADE, path TEXT NOT NULL, label TEXT,
       executable INTEGER NOT NULL, blob TEXT NOT NULL, PRIMARY KEY (run, path)) WITHOUT ROWID;
     CREATE TABLE results (
       run INTEGER NOT NULL REFERENCES runs ON DELETE CASCADE, position INTEGER NOT NULL, name TEXT NOT NULL,
       seed INTEGER, input INTEGER, verdict TEXT NOT NULL, score REAL, seconds REAL, megabytes REAL,
       message TEXT NOT NULL, features TEXT NOT NULL, PRIMARY KEY (run, position)) WITHOUT ROWID;
     CREATE TABLE outputs (
       run INTEGER NOT NULL REFERENCES runs ON DELETE CASCADE, position INTEGER NOT NULL, answer BLOB NOT NULL,
       stderr BLOB NOT NULL, PRIMARY KEY (run, position));
     CREATE TABLE sheets (run INTEGER PRIMARY KEY REFERENCES runs ON DELETE CASCADE, pairs BLOB NOT NULL);`,
  );
}

function format2(database: DatabaseSync, project: string): void {
  database.exec(
    `ALTER TABLE problems ADD rules TEXT;
     ALTER TABLE runs ADD rules TEXT;
     ALTER TABLE inputs ADD variant TEXT;
     ALTER TABLE results ADD rules TEXT;
     ALTER TABLE results ADD cpu_seconds REAL;
     ALTER TABLE results ADD reported_seconds REAL;
     ALTER TABLE outputs ADD transcript BLOB;
     DELETE FROM sheets WHERE length(pairs) != 16 * (SELECT done FROM runs WHERE id = run);`,
  );
  const runs = database.prepare(
    "SELECT run, place FROM plans JOIN runs ON runs.id = run JOIN problems ON problems.id = problem",
  ).all() as { run: number; place: string }[];
  const [readPlan, readFiles, writePlan, writePath] = [
    "SELECT plan FROM plans WHERE run = ?",
    "SELECT path, label FROM files WHERE run = ?",
    "UPDATE plans SET plan = ? WHERE run = ?",
    "UPDATE files SET path = ? WHERE run = ? AND path = ?",
  ].map((sql) => database.prepare(sql));
  for (const { run, place } of runs) {
    const old = unpackedJson<Plan>(readPlan.get(run)!.plan as Uint8Array);
    const oldFiles = readFiles.all(run) as FileHeading[];
    const { plan, files } = upgradedRun(old, oldFiles, project, place);
    writePlan.run(packed(JSON.stringify(plan)), run);
    files.forEach(({ path }, i) => writePath.run(path, run, oldFiles[i].path));
  }
}

function format3(database: DatabaseSync): void {
  database.exec("ALTER TABLE results ADD case_rules TEXT");
}

/**
 * Step `n` takes a store from version `n` to `n + 1`. Stores outlive releases: never edit a step, only add one, and
 * describe it in docs/store.md.
 */
export const MIGRATIONS: ((database: DatabaseSync, project: string) => void)[] = [format1, format2, format3];
