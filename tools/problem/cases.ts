import { basename, dirname, extname, relative, resolve } from "@std/path";
import { unknownName, UsageError } from "../base/errors.ts";
import { kindOf } from "../base/files.ts";
import { shown, upFrom } from "../base/places.ts";
import { readText } from "../base/text.ts";
import { naturalOrder } from "../base/words.ts";
import { builtInNames, isProblemFolder } from "./folders.ts";
import { loadProblem } from "./load.ts";
import { inputsUnder, isPipe } from "./paths.ts";
import type { Case, LoadedProblem } from "./problem.ts";
import type { Seed } from "./seeds.ts";

/** The problem that the cases in `folder` belong to: the problem folder that holds them, or their folder's name. */
export function problemAround(folder: string): Promise<LoadedProblem> {
  const above = [...upFrom(folder)];
  const builtIns = builtInNames();
  const holder = above.find((here) => isProblemFolder(here) || builtIns.includes(basename(here)));
  if (holder) return loadProblem(isProblemFolder(holder) ? holder : basename(holder));
  throw new UsageError(
    `${shown(folder)}: cannot tell which problem this belongs to; add --problem with a problem folder or one of ` +
      builtIns.join(", "),
  );
}

/** The cases in some files and folders, in natural order. A built-in problem's name stands for its own cases. */
export async function findCases(paths: string[], problem?: LoadedProblem): Promise<Case[]> {
  const files = new Set<string>();
  for (const given of paths) {
    const isName = !kindOf(given) && builtInNames().includes(given);
    const path = isName ? (await loadProblem(given)).casesFolder : resolve(given);
    if (!kindOf(path)) throw new UsageError(`${given}: no such file or folder`);
    const found = kindOf(path) === "file" ? [path] : [...inputsUnder(path)];
    if (found.length === 0) {
      const seeded = isProblemFolder(path) && (await loadProblem(path)).referee.generate;
      const advice = seeded ? ", or --seeds, as in --seeds 1-10" : "";
      throw new UsageError(
        `${given === "." ? path : given}: no cases here; expected files named *.in or in/*.txt${advice}`,
      );
    }
    for (const file of found) files.add(file);
  }
  const owners = new Map<string, LoadedProblem>();
  const cases: Case[] = [];
  for (const path of files) {
    const folder = dirname(path);
    if (!owners.has(folder)) owners.set(folder, problem ?? await problemAround(folder));
    cases.push({ problem: owners.get(folder)!, name: basename(path, extname(path)), path });
  }
  for (const { referee } of new Set(owners.values())) referee.requireTools?.();
  // Cases of one problem that share a name go by their paths.
  for (const twins of Map.groupBy(cases, ({ problem, name }) => `${problem.folder}\0${name}`).values()) {
    if (twins.length > 1) { for (const twin of twins) twin.name = relative(Deno.cwd(), twin.path!); }
  }
  return cases.sort((a, b) => naturalOrder(a.problem.name, b.problem.name) || naturalOrder(a.name, b.name));
}

/** The cases that the generator makes for some seeds. Their text is made when it is needed. */
export function seededCases(problem: LoadedProblem, seeds: Seed[], family?: string): Case[] {
  if (!problem.referee.generate) throw new UsageError(`${problem.name} has no generator, so it has no seeds`);
  problem.referee.requireTools?.();
  const { families } = problem;
  if (family !== undefined && !families.includes(family)) throw unknownName("family", family, families);
  const prefix = family === undefined || family === families[0] ? "" : `${family}-`;
  return seeds.map((seed) => ({
    problem,
    name: prefix + String(seed).padStart(4, "0"),
    seed,
    family: family ?? families[0],
  }));
}

/** The text of a case, decoded. */
export async function inputOf(testCase: Case, signal?: AbortSignal): Promise<string> {
  if (!testCase.path) return await testCase.problem.referee.generate!(testCase.seed!, testCase.family ?? "", signal);
  if (isPipe(testCase.path)) throw new UsageError(`${shown(testCase.path)}: is a pipe or a device, expected a file`);
  return readText(testCase.path);
}
