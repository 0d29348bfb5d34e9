/** Makes a problem folder of what the browser sent. */
import { basename, join } from "@std/path";
import { ignoringErrors } from "../base/errors.ts";
import { entriesOf, kindOf, namesIn } from "../base/files.ts";
import { readJson } from "../base/json.ts";
import { readText } from "../base/text.ts";
import { isScript } from "../problem/paths.ts";
import type { SentProblem } from "./companion.ts";
import { ROUND_SETTINGS } from "./editors.ts";
import { type Page, pageAt } from "./judges.ts";
import { helperIn } from "./programs.ts";
import { isTaken, solutionFrom, writeMissing } from "./scaffold.ts";
import { candidatesIn } from "./solution.ts";
import { amend, type Statement, update } from "./update.ts";

const LONGEST_NAME = 40;
/** As in `A. Watermelon`, `C2. Potions (Hard)` and `Ex - Dice`. */
const LETTER = /^([A-Z]{1,2}\d{0,2}|Ex)(\.| -) /;
/** Names that Windows reserves, and those that mean something else to Podium. */
const RESERVED = /^(con|prn|aux|nul|com\d|lpt\d|tests?|samples|target|in|out)$/i;
/** Most statements allow this error. */
const USUAL_TOLERANCE = 1e-6;

/** The files that a new problem starts from. */
export interface Templates {
  solution: string;
  interactor: string;
}

/** What was made of a problem. */
export interface Received {
  folder: string;
  /** Whether it had a solution already. */
  kept: boolean;
  /** What the user should know or check. */
  remarks: string[];
}

/** Names for a problem's folder, best first. They hold only letters, digits and dashes. */
function* folderNames(name: string): Generator<string, never> {
  const letter = LETTER.exec(name)?.[1];
  if (letter) yield letter;
  const words = name.normalize("NFC").toLowerCase().match(/[\p{L}\p{N}][\p{L}\p{M}\p{N}]*/gu) ?? ["problem"];
  const slug = [...words.join("-")].slice(0, LONGEST_NAME).join("").replace(/-$/, "");
  if (!RESERVED.test(slug)) yield slug;
  for (let number = 2;; number++) yield `${slug}-${number}`;
}

function isPlainFolder(folder: string): boolean {
  const isPlain = (path: string): boolean => !isTaken(path) || !Deno.lstatSync(path).isSymlink;
  return kindOf(folder) === "folder" && [folder, join(folder, "problem.json"), join(folder, "test")].every(isPlain);
}

/** The problem that `folder` was received as. Its name gives the letter, if the address is a whole contest's. */
function pageIn(folder: string): Page | undefined {
  let page: Page | undefined;
  // Another problem's broken file is no reason to refuse this one.
  ignoringErrors(() => {
    const { url } = readJson(join(folder, "problem.json"));
    if (typeof url === "string") page = pageAt(url, basename(folder)) ?? { url };
  });
  return page;
}

/** Whether `folder` is free, holds this very problem, or holds one made by hand that has no samples yet. */
function suits(folder: string, { url }: Page): boolean {
  if (!isTaken(folder)) return true;
  if (!isPlainFolder(folder)) return false;
  const [file, samples] = [join(folder, "problem.json"), join(folder, "test")];
  const { kind = "expected", url: known } = kindOf(file) ? readJson(file) : {} as Record<string, unknown>;
  if (known !== undefined) return pageIn(folder)?.url === url;
  const hasSamples = kindOf(samples) === "file" || (kindOf(samples) && namesIn(samples).length > 0);
  return kind === "expected" && !hasSamples && !kindOf(join(folder, "problem.ts"));
}

function folderFor(contest: string, name: string, page: Page): string {
  const isAnotherLetter = (other: string): boolean =>
    LETTER.test(`${other}. `) && LETTER.test(name) && other !== LETTER.exec(name)![1];
  const present = (page.id ? entriesOf(contest) : []).filter((entry) => !isAnotherLetter(entry.name))
    .map((entry) => join(contest, entry.name)).sort();
  return present.find((folder) => isPlainFolder(folder) && pageIn(folder)?.id === page.id) ??
    folderNames(name).map((other) => join(contest, other)).find((folder) => suits(folder, page))!;
}

/** The keys of `problem.json` that say how a statement's problem is judged. */
function judgingOf(sent: SentProblem, { target }: Page, interactor: string): Record<string, unknown> {
  const outputs = sent.tests.map(({ output }) => output).join("\n");
  // The extension does not say how answers are compared, so the samples must tell.
  return sent.interactive ? { kind: "testlib", interactor } : {
    kind: "expected",
    compare: "tokens",
    tolerance: /(^|\s)-?\d+\.\d+(\s|$)/.test(outputs) ? USUAL_TOLERANCE : undefined,
    ignoreCase: target === "codeforces" && /^(yes|no)\s*$/im.test(outputs) || undefined,
  };
}

function statementOf({ timeLimit, memoryLimit, tests }: SentProblem): Statement {
  const plain = (text: string): string => text.replace(/\r\n?/g, "\n").replace(/(?<=[^\n])$/, "\n");
  return {
    limits: { seconds: timeLimit ? timeLimit / 1000 : undefined, megabytes: memoryLimit || undefined },
    samples: tests.map(({ input, output }) => ({ input: plain(input), output: plain(output) })),
  };
}

function remarksOn(sent: SentProblem, { tolerance, ignoreCase }: Record<string, unknown>): string[] {
  const files = [sent.input, sent.output].flatMap((stream) => stream?.type === "file" && stream.fileName || []);
  return [
    sent.interactive && "interactive: fill in the interactor, or play it with try --interactive",
    tolerance && "tolerance 1e-6",
    ignoreCase && "any letter case",
    files.length > 0 && `the judge uses ${files.join(" and ")}, where try uses stdin and stdout`,
  ].filter((remark) => typeof remark === "string");
}

/** Saves a problem in `contest`. If it is there already, its samples and limits are brought up to date. */
export function receive(contest: string, sent: SentProblem, templates: Templates): Received {
  const page = pageAt(sent.url ?? "", LETTER.exec(sent.name)?.[1]) ?? { url: sent.url || sent.name };
  const folder = folderFor(contest, sent.name, page);
  writeMissing(contest, ROUND_SETTINGS);
  const { name, text } = solutionFrom(templates.solution);
  const kept = kindOf(folder) !== undefined && candidatesIn(folder).length > 0;
  if (!kept) writeMissing(folder, { [name]: text });
  const interactor = basename(helperIn(folder, "interactor") ?? templates.interactor);
  if (sent.interactive) writeMissing(folder, { [interactor]: readText(templates.interactor) });

  const file = join(folder, "problem.json");
  const { url, target } = kindOf(file) ? readJson(file) : {} as Record<string, unknown>;
  const isNew = url === undefined;
  const judging = judgingOf(sent, page, interactor);
  const solvers = !kept && isScript(name) ? { main: name } : undefined;
  amend(file, isNew ? { ...judging, url: page.url, target: page.target, solvers } : { target: target ?? page.target });
  const changes = update(folder, statementOf(sent));
  return { folder, kept, remarks: isNew ? remarksOn(sent, judging) : changes };
}
