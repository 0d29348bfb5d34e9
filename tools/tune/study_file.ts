import { join } from "@std/path";
import { UsageError } from "../base/errors.ts";
import { entriesOf, writeWhole } from "../base/files.ts";
import { readJson } from "../base/json.ts";
import { shown } from "../base/places.ts";
import type { RunSpec } from "../run/spec.ts";
import type { Location } from "../store/location.ts";
import type { PlannedCase } from "../store/plan.ts";
import type { Dimension } from "./space.ts";

/** Format 1 differs only in that the paths of its cases all start from the project. */
const FORMAT = 2;

/** What a study needs to be resumed, besides Optuna's own file and the stored run that holds its solver's snapshot. */
export interface Study {
  name: string;
  /** The key of the run of the defaults on the tuning cases. */
  baseline: string;
  space: Dimension[];
  /** Parameters held at one value. */
  fixed: Record<string, string>;
  /** The cases that the search never sees. */
  heldOut: PlannedCase[];
  trials: number;
  flags: RunSpec["flags"];
  /** Where the winner goes, relative to the project. */
  out: string;
}

/** One of a study's files. */
export function studyPath({ folder }: Location, name: string, ending: "json" | "sqlite" | "lock"): string {
  return join(folder, "studies", `${name}.${ending}`);
}

/** The names of the project's studies, the one last worked on at the end. */
export function studyNames(location: Location): string[] {
  const files = entriesOf(join(location.folder, "studies")).filter(({ name }) => name.endsWith(".json"));
  const changed = (name: string): number => Number(Deno.statSync(studyPath(location, name, "json")).mtime);
  return files.map(({ name }) => name.slice(0, -".json".length)).sort((a, b) => changed(a) - changed(b));
}

function readStudyFile(path: string): Record<string, unknown> {
  try {
    return readJson(path);
  } catch (error) {
    if (!(error instanceof UsageError)) throw error;
    throw new UsageError(
      `${error.message}; restore that file, or remove it and start the study again under a new name`,
    );
  }
}

/** Reads one of {@linkcode studyNames}. */
export function readStudy(location: Location, name: string): Study {
  const path = studyPath(location, name, "json");
  const { format, ...study } = readStudyFile(path);
  if (format === 1 || format === FORMAT) return study as unknown as Study;
  throw new UsageError(
    `${shown(path)}: the study has format ${format}, and this Podium reads up to ${FORMAT}; update Podium`,
  );
}

/** Writes a study, in one step. */
export function saveStudy(location: Location, study: Study): void {
  writeWhole(studyPath(location, study.name, "json"), JSON.stringify({ format: FORMAT, ...study }) + "\n");
}
