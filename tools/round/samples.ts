/** Where a solution's samples are, and adding to them. */
import { basename, dirname, join } from "@std/path";
import { kindOf, namesIn, writeWhole } from "../base/files.ts";
import { readText } from "../base/text.ts";
import { inputsUnder, usualAnswerPath } from "../problem/paths.ts";
import { stemOf } from "./programs.ts";

/** The usual names of a folder of samples. */
export const SAMPLE_FOLDERS: readonly string[] = ["test", "tests", "samples"];

/** A solution's inputs. */
export interface SampleFiles {
  inputs: string[];
  /** Where a new one goes. */
  sampleFolder: string;
  /** What its name must start with to be found again. */
  samplePrefix?: string;
}

/** The inputs of a file that has no problem folder. */
export function loneSamples(file: string): SampleFiles {
  const [folder, stem] = [dirname(file), stemOf(file)];
  const usual = SAMPLE_FOLDERS.map((name) => join(folder, name));
  const sampleFolder = [...usual.map((path) => join(path, stem)), ...usual].find((path) => kindOf(path) === "folder");
  if (sampleFolder) return { inputs: [...inputsUnder(sampleFolder)], sampleFolder };
  const beside = namesIn(folder).filter((name) => name.endsWith(".in"));
  // As in a1.in and a-2.in, beside b.ts and b1.in.
  const own = beside.filter((name) => name.startsWith(stem) && !/^\p{L}/u.test(name.slice(stem.length)));
  const inputs = (own.length > 0 ? own : beside).map((name) => join(folder, name));
  return {
    inputs,
    sampleFolder: inputs.length > 0 ? folder : usual[0],
    samplePrefix: own.length > 0 ? `${stem}-` : "",
  };
}

/** The file that holds the expected output of an input, if there is one. */
export function answerTo(input: string): string | undefined {
  return [usualAnswerPath(input), input.replace(/\.\w+$/, ".ans")].find(kindOf);
}

/** Whether `stress` saved this input. */
export function isFromStress(input: string): boolean {
  return /(^|-)stress-\d+\.in$/.test(basename(input));
}

/** Whether `path` is a file that holds `text`, but for blanks at its end. */
export function holds(path: string, text: string): boolean {
  return kindOf(path) === "file" && readText(path).trimEnd() === text.trimEnd();
}

/** Saves a sample as `PREFIX-1.in` and `.out`, under the first free number. Returns the path of the input. */
export function addSample(folder: string, prefix: string, input: string, output: string | undefined): string {
  const names = kindOf(folder) ? namesIn(folder) : [];
  let number = 1;
  while (names.some((name) => name.startsWith(`${prefix}-${number}.`))) number++;
  const path = join(folder, `${prefix}-${number}.in`);
  writeWhole(path, input);
  if (output !== undefined) writeWhole(usualAnswerPath(path), output);
  return path;
}

/** Writes `text` to `path`. What was there is kept under a name that ends in `.old`, which is returned. */
export function replaceKeeping(path: string, text: string): string | undefined {
  if (holds(path, text)) return undefined;
  let old = kindOf(path) && `${path}.old`;
  for (let number = 2; old && kindOf(old); number++) old = `${path}.${number}.old`;
  if (old) Deno.copyFileSync(path, old);
  writeWhole(path, text);
  return old;
}
