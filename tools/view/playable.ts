/** Loads a problem's `rules.ts` and `draw.ts` in this process, where a mistake in them can be named by file and line. */
import { pathToFileURL } from "node:url";
import { join } from "@std/path";
import { UsageError } from "../base/errors.ts";
import { kindOf } from "../base/files.ts";
import { shown } from "../base/places.ts";
import { requireImportsOf } from "../problem/imports.ts";
import type { LoadedProblem } from "../problem/problem.ts";
import { describeCrash } from "../problem/rules/crash.ts";
import type { Playable } from "./replay/showing.ts";

/** Where a problem's drawing is, or would be. */
export function drawingFile(problem: LoadedProblem): string {
  return join(problem.folder, "draw.ts");
}

/** Whether a problem has a player. */
export function isDrawn(problem: LoadedProblem): boolean {
  return kindOf(drawingFile(problem)) === "file";
}

async function exportsOf<Module>(file: string, required: (keyof Module & string)[]): Promise<Module> {
  requireImportsOf(file);
  const module = await import(pathToFileURL(file).href).catch((error) => {
    throw new UsageError(describeCrash(error, file));
  });
  const missing = required.find((name) => typeof module[name] !== "function");
  if (missing) throw new UsageError(`${shown(file)}: ${missing} is missing, expected "export function ${missing}"`);
  return module;
}

/** The rules and the drawing of a problem. Throws a usage error that says what is missing. */
export async function loadPlayable(problem: LoadedProblem): Promise<Playable> {
  const rules = join(problem.folder, "rules.ts");
  if (!isDrawn(problem) && problem.referee.showInWindow) {
    throw new UsageError(`only its tester can draw ${problem.name}; add --window`);
  }
  if (!isDrawn(problem) && kindOf(join(problem.folder, "problem.json"))) {
    throw new UsageError(
      `nothing can draw ${problem.name}: it has neither a vis program, nor a rules.ts and a draw.ts`,
    );
  }
  if (!isDrawn(problem)) {
    throw new UsageError(
      `${shown(drawingFile(problem))} is missing, so nothing can draw ${problem.name}; "podium new" writes one to copy`,
    );
  }
  if (kindOf(rules) !== "file") {
    throw new UsageError(`${shown(rules)} is missing; the player needs the rules in that file, beside draw.ts`);
  }
  return {
    rules: await exportsOf<Playable["rules"]>(rules, ["readCase", "start", "readMoves", "play", "score"]),
    drawing: await exportsOf<Playable["drawing"]>(drawingFile(problem), ["draw"]),
  };
}
