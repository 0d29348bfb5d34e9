/** Where a solution's samples are, and adding to them. */
import { dirname, join } from "@std/path";
import { kindOf, namesIn, writeWhole } from "../base/files.ts";
import { readText } from "../base/text.ts";
import { inputsUnder } from "../problem/paths.ts";
import { stemOf } from "./programs.ts";

/** The usual names of a folder of samples. */
export const SAMPLE_FOLDERS: readonly string[] = ["test", "tests", "samples"];

/** The inputs of a file that has no problem folder, and the folder that holds them. */
export function loneSamples(file: string): { inputs: string[]; sampleFolder: string } {
  const [folder, stem] = [dirname(file), stemOf(file)];
  const usual = SAMPLE_FOLDERS.map((name) => join(folder, name));
  const sampleFolder = [...usual.map((path) => join(path, stem)), ...usual].find((path) => kindOf(path) === "folder");
  if (sampleFolder) return { inputs: [...inputsUnder(sampleFolder)], sampleFolder };
  const beside = namesIn(folder).filter((name) => name.endsWith(".in"));
  // As in a1.in and a-2.in, beside b.ts and b1.in.
  const own = beside.filter((name) => name.startsWith(stem) && !/^\p{L}/u.test(name.slice(stem.length)));
  const inputs = (own.length > 0 ? own : beside).map((name) => join(folder, name));
  return { inputs, sampleFolder: inputs.length > 0 ? folder : usual[0] };
}

/**
 * Saves a sample as `PREFIX-1.in` and `.out`, under the first free number, unless `folder` has that input already.
 * Returns the path of the input.
 */
export function addSample(folder: string, prefix: string, input: string, output: string | undefined): string {
  const names = kindOf(folder) ? namesIn(folder) : [];
  const same = names.filter((name) => name.endsWith(".in")).map((name) => join(folder, name))
    .find((path) => kindOf(path) === "file" && readText(path).trimEnd() === input.trimEnd());
  let number = 1;
  while (names.some((name) => name.startsWith(`${prefix}-${number}.`))) number++;
  const path = same ?? join(folder, `${prefix}-${number}.in`);
  if (!same) writeWhole(path, input);
  const answers = [".out", ".ans"].map((ending) => path.replace(/\.in$/, ending));
  if (output !== undefined && !answers.some(kindOf)) writeWhole(answers[0], output);
  return path;
}
