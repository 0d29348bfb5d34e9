/** Makes a problem folder of what the browser sent. */
import { join } from "@std/path";
import { applyEdits, modify } from "jsonc-parser";
import { kindOf, namesIn, writeWhole } from "../base/files.ts";
import { readJson } from "../base/json.ts";
import { readText } from "../base/text.ts";
import { isScript } from "../problem/paths.ts";
import type { SentProblem } from "./companion.ts";
import { programsIn } from "./programs.ts";
import { addSample } from "./samples.ts";
import { isTaken, SETTINGS, solutionFrom, writeMissing } from "./scaffold.ts";

const LONGEST_NAME = 40;
/** As in `A. Watermelon`, `C2. Potions (Hard)` and `Ex - Dice`. */
const LETTER = /^([A-Z]{1,2}\d{0,2}|Ex)(\.| -) /;
/** Names that Windows reserves, and those that mean something else to Podium. */
const RESERVED = /^(con|prn|aux|nul|com\d|lpt\d|tests?|samples|target|in|out)$/i;
const TARGET_HOSTS = { codeforces: /(^|\.)codeforces\.\w+$/, atcoder: /(^|\.)atcoder\.jp$/ };
/** Most statements allow this error. */
const USUAL_TOLERANCE = 1e-6;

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

/** Whether `folder` is free, holds this very problem, or holds one made by hand that has no samples yet. */
function suits(folder: string, url: string): boolean {
  if (!isTaken(folder)) return true;
  const isPlain = (path: string): boolean => !isTaken(path) || !Deno.lstatSync(path).isSymlink;
  const [file, samples] = [join(folder, "problem.json"), join(folder, "test")];
  if (kindOf(folder) !== "folder" || ![folder, file, samples].every(isPlain)) return false;
  const { kind = "expected", url: known } = kindOf(file) ? readJson(file) : {} as Record<string, unknown>;
  if (known !== undefined) return known === url;
  const hasSamples = kindOf(samples) === "file" || (kindOf(samples) && namesIn(samples).length > 0);
  return kind === "expected" && !hasSamples && !kindOf(join(folder, "problem.ts"));
}

/** The keys of `problem.json` that the statement decides. */
function definitionOf(sent: SentProblem, url: string): Record<string, unknown> {
  const target = Object.entries(TARGET_HOSTS).find(([, host]) => host.test(URL.parse(url)?.hostname ?? ""))?.[0];
  const outputs = sent.tests.map(({ output }) => output).join("\n");
  // The extension does not say how answers are compared, so the samples must tell.
  const judging = sent.interactive ? { kind: "testlib", interactor: "interactor.ts" } : {
    kind: "expected",
    compare: "tokens",
    tolerance: /(^|\s)-?\d+\.\d+(\s|$)/.test(outputs) ? USUAL_TOLERANCE : undefined,
    ignoreCase: target === "codeforces" && /^(yes|no)\s*$/im.test(outputs) || undefined,
  };
  const limits = {
    seconds: sent.timeLimit ? sent.timeLimit / 1000 : undefined,
    megabytes: sent.memoryLimit || undefined,
  };
  return { ...judging, url, target, limits };
}

function remarksOn(sent: SentProblem, { tolerance, ignoreCase }: Record<string, unknown>): string[] {
  const files = [sent.input, sent.output].flatMap((stream) => stream?.type === "file" && stream.fileName || []);
  return [
    sent.interactive && "interactive: to try it, write interactor.ts",
    tolerance && "tolerance 1e-6",
    ignoreCase && "any letter case",
    files.length > 0 && `the judge uses ${files.join(" and ")}, where try uses stdin and stdout`,
  ].filter((remark) => typeof remark === "string");
}

/** Adds `values` to a `problem.json`, and keeps all else in it. */
function amend(file: string, values: Record<string, unknown>): void {
  let text = kindOf(file) ? readText(file) : "{}\n";
  const formattingOptions = { insertSpaces: true, tabSize: 2 };
  for (const [key, value] of Object.entries(values)) {
    if (value !== undefined) text = applyEdits(text, modify(text, [key], value, { formattingOptions }));
  }
  writeWhole(file, text);
}

/** Saves a problem in `contest`. If it is there already, it only gets the samples that it lacks. */
export function receive(contest: string, sent: SentProblem, template: string): Received {
  const url = sent.url || sent.name;
  const folder = folderNames(sent.name).map((name) => join(contest, name)).find((path) => suits(path, url))!;
  writeMissing(contest, SETTINGS);
  const { name, text } = solutionFrom(template);
  const kept = kindOf(folder) !== undefined && programsIn(folder).length > 0;
  if (!kept) writeMissing(folder, { [name]: text });

  const file = join(folder, "problem.json");
  const isNew = !kindOf(file) || readJson(file).url === undefined;
  const definition = definitionOf(sent, url);
  if (isNew) amend(file, { ...definition, solvers: !kept && isScript(name) ? { main: name } : undefined });
  const plain = (text: string): string => text.replace(/\r\n?/g, "\n").replace(/(?<=[^\n])$/, "\n");
  for (const { input, output } of sent.tests) addSample(join(folder, "test"), "sample", plain(input), plain(output));
  return { folder, kept, remarks: isNew ? remarksOn(sent, definition) : [] };
}
