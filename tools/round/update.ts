/**
 * Brings a problem's folder up to date with its statement. What was received last time is on record, which tells the
 * judge's corrections from the user's own edits.
 *
 * @module
 */
import { basename, join } from "@std/path";
import { applyEdits, modify } from "jsonc-parser";
import * as v from "valibot";
import { digest } from "../base/digest.ts";
import { ignoringErrors } from "../base/errors.ts";
import { kindOf, writeWhole } from "../base/files.ts";
import { readJson } from "../base/json.ts";
import { readText } from "../base/text.ts";
import { inputsUnder, usualAnswerPath } from "../problem/paths.ts";
import { stemOf } from "./programs.ts";
import { addSample, answerTo, holds, replaceKeeping } from "./samples.ts";

const LIMITS = { seconds: ["time", "s"], megabytes: ["memory", "MB"] } as const;
/** A sample is on record as the name of its files and the digests of its two texts. */
const RECORD = v.object({
  limits: v.object({ seconds: v.optional(v.number()), megabytes: v.optional(v.number()) }),
  samples: v.array(v.object({ name: v.pipe(v.string(), v.regex(/^[^\\/]+$/)), input: v.string(), output: v.string() })),
});

type Earlier = v.InferInput<typeof RECORD>;
type Recorded = Earlier["samples"][number];

/** What a statement says. */
export interface Statement {
  limits: Earlier["limits"];
  samples: { input: string; output: string }[];
}

/** Sets values in a `problem.json`, by paths such as `limits.seconds`, and keeps all else in it. */
export function amend(file: string, values: Record<string, unknown>): void {
  const before = kindOf(file) ? readText(file) : "{}\n";
  const formattingOptions = { insertSpaces: true, tabSize: 2 };
  let text = before;
  for (const [key, value] of Object.entries(values)) {
    if (value !== undefined) text = applyEdits(text, modify(text, key.split("."), value, { formattingOptions }));
  }
  if (text !== before) writeWhole(file, text);
}

function digestOf(text: string): string {
  return digest(text.trimEnd()).slice(0, 16);
}

function digestAt(path: string): string | undefined {
  return kindOf(path) === "file" ? digestOf(readText(path)) : undefined;
}

function updateLimits(file: string, { limits }: Statement, earlier: Earlier | undefined): string[] {
  const current: Earlier["limits"] = Object(readJson(file).limits);
  return (["seconds", "megabytes"] as const).flatMap((key) => {
    const [[name, unit], sent, own] = [LIMITS[key], limits[key], current[key]];
    if (sent === undefined || sent === own) return [];
    if (earlier && own !== undefined && own !== earlier.limits[key]) return `kept your ${name} limit of ${own} ${unit}`;
    amend(file, { [`limits.${key}`]: sent });
    return `the ${name} limit is now ${sent} ${unit}${own === undefined ? "" : `, not ${own} ${unit}`}`;
  });
}

/** Saves one sample, which was `before` when it was last received. Returns its name. */
function updateSample(
  folder: string,
  sample: Statement["samples"][number],
  before: Partial<Recorded> | undefined,
  remarks: string[],
): string {
  const input = before && join(folder, `${before.name}.in`);
  // One that was given another input is now a test of the user's own.
  const isTakenOver = input && before.input !== undefined && digestAt(input) !== before.input &&
    !holds(input, sample.input);
  if (isTakenOver && kindOf(input) && before.input === digestOf(sample.input)) return before.name!;
  if (!input || !kindOf(input) || isTakenOver) {
    const name = stemOf(addSample(folder, "sample", sample.input, sample.output));
    remarks.push(`added ${name}`);
    return name;
  }
  const files = { input, output: answerTo(input) ?? usualAnswerPath(input) };
  const isNewInput = !holds(input, sample.input);
  for (const side of ["input", "output"] as const) {
    const [path, text] = [files[side], sample[side]];
    if (holds(path, text) || (!isNewInput && kindOf(path) && before[side] === digestOf(text))) continue;
    if (digestAt(path) === before[side]) writeWhole(path, text);
    const old = replaceKeeping(path, text);
    remarks.push(`updated ${basename(path)}${old ? `, and kept yours as ${basename(old)}` : ""}`);
  }
  return before.name!;
}

function updateSamples(
  folder: string,
  { samples }: Statement,
  earlier: Earlier | undefined,
  remarks: string[],
): Recorded[] {
  const present = kindOf(folder) ? [...inputsUnder(folder)] : [];
  const unclaimed: Partial<Recorded>[] = earlier?.samples.slice() ??
    present.map(stemOf).filter((name) => /^sample-\d+$/.test(name)).map((name) => ({ name }));
  const claim = (index: number): Partial<Recorded> | undefined => index < 0 ? undefined : unclaimed.splice(index, 1)[0];
  // A sample is known by its input, since the judge may have put a new one before it. The rest pair up in order.
  const known = samples.map(({ input }) =>
    claim(unclaimed.findIndex((one) => (one.input ?? digestAt(join(folder, `${one.name}.in`))) === digestOf(input)))
  );
  const recorded = samples.map((sample, i) => {
    const name = updateSample(folder, sample, known[i] ?? claim(0), remarks);
    return { name, input: digestOf(sample.input), output: digestOf(sample.output) };
  });
  for (const { name, input, output } of unclaimed) {
    const files = [".in", ".out"].map((ending) => join(folder, name + ending));
    if (input === undefined || digestAt(files[0]) !== input || digestAt(files[1]) !== output) continue;
    files.forEach((path) => Deno.removeSync(path));
    remarks.push(`removed ${name}`);
  }
  return recorded;
}

/** Saves a statement's samples and limits in a problem's folder. Returns what changed. */
export function update(folder: string, statement: Statement): string[] {
  const record = join(folder, "test", ".received.json");
  let saved: unknown;
  // Without a record that can be read, all that differs is taken for the user's, and kept.
  ignoringErrors(() => saved = readJson(record));
  const earlier = v.is(RECORD, saved) ? saved : undefined;
  const remarks = updateLimits(join(folder, "problem.json"), statement, earlier);
  // A statement in a PDF comes with no samples, which withdraws none.
  const samples = statement.samples.length === 0
    ? earlier?.samples ?? []
    : updateSamples(join(folder, "test"), statement, earlier, remarks);
  writeWhole(record, `${JSON.stringify({ limits: statement.limits, samples } satisfies Earlier)}\n`);
  return remarks;
}
