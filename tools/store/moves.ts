/** A problem's runs follow its folder when that is renamed or moved. */
import { basename } from "@std/path";
import { UsageError } from "../base/errors.ts";
import { shown } from "../base/places.ts";
import { shellWord } from "../base/shell.ts";
import { note } from "../base/terminal.ts";
import { readText } from "../base/text.ts";
import { inputOf, seededCases } from "../problem/cases.ts";
import { isProblemFolder, problemFoldersUnder } from "../problem/folders.ts";
import { fingerprintIn, loadProblem } from "../problem/load.ts";
import { inputsUnder, isPipe } from "../problem/paths.ts";
import type { LoadedProblem } from "../problem/problem.ts";
import { inputHash } from "./input_hash.ts";
import { moveProblem, problemDraft } from "./problems.ts";
import type { InputFacts, Run, Store, StoredProblem } from "./store.ts";

/** Whether the folder of a stored problem no longer holds it. */
export function hasGone({ place, source }: Pick<Run, "place" | "source">): boolean {
  return place.startsWith("./") && !isProblemFolder(source);
}

/** What to tell the user of a problem that has gone. */
export function moveAdvice({ source }: Pick<Run, "source">): string {
  return `${shown(source)} has gone; if it was moved or renamed, run "runs move ${
    shellWord(shown(source))
  } NEW_FOLDER"`;
}

/** Loads the problem of a stored run. */
export function problemOf(run: Run): Promise<LoadedProblem> {
  if (hasGone(run)) throw new UsageError(moveAdvice(run));
  return loadProblem(run.source);
}

/** Whether a problem holds, or makes, one of these inputs. */
async function hasInputOf(problem: LoadedProblem, inputs: InputFacts[]): Promise<boolean> {
  const known = new Set(inputs.map(({ hash }) => hash));
  const isKnown = (text: string): boolean => known.has(inputHash(text, problem.referee.variant));
  if (inputsUnder(problem.folder).some((path) => !isPipe(path) && isKnown(readText(path)))) return true;
  const seed = inputs.find(({ seed }) => seed !== null)?.seed ?? undefined;
  if (seed === undefined || !problem.referee.generate) return false;
  return isKnown(await inputOf(seededCases(problem, [seed])[0]));
}

/**
 * The problem in `folder`, if it is the one that has gone. The same rules or name are not enough: the problems of a
 * round share both with those of another, and differ only in their cases.
 */
async function heirIn(store: Store, gone: StoredProblem, folder: string): Promise<LoadedProblem | undefined> {
  try {
    const hasSameRules = await fingerprintIn(folder) === gone.rules;
    if (!hasSameRules && basename(folder) !== gone.name) return undefined;
    const problem = await loadProblem(folder);
    if ((hasSameRules && problem.referee.generate) || await hasInputOf(problem, store.inputs(gone.id))) return problem;
  } catch (error) {
    if (!(error instanceof UsageError)) throw error;
  }
}

/** Looks for each problem that has gone among `folders`, or else all over the project. It moves if one folder fits. */
export async function followMoves(store: Store, folders?: string[]): Promise<void> {
  const { project } = store.location;
  for (const gone of store.problems().filter(hasGone)) {
    folders ??= problemFoldersUnder(project);
    const taken = new Set(store.problems().map(({ source }) => source));
    const heirs: LoadedProblem[] = [];
    for (const folder of folders.filter((folder) => !taken.has(folder))) {
      const heir = await heirIn(store, gone, folder);
      if (heir) heirs.push(heir);
    }
    if (heirs.length !== 1) continue;
    const draft = problemDraft(heirs[0], project);
    if (!draft.place.startsWith("./")) continue;
    moveProblem(store, gone.id, draft);
    note(`${shown(gone.source)} is now ${shown(heirs[0].folder)}; its runs go with it`);
  }
}
