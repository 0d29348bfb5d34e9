import { dirname, join } from "@std/path";
import { kindOf } from "../base/files.ts";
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
  const beside = Array.from(Deno.readDirSync(folder), ({ name }) => name).filter((name) => name.endsWith(".in"));
  // As in a1.in and a-2.in, beside b.ts and b1.in.
  const own = beside.filter((name) => name.startsWith(stem) && !/^\p{L}/u.test(name.slice(stem.length)));
  const inputs = (own.length > 0 ? own : beside).map((name) => join(folder, name));
  return { inputs, sampleFolder: inputs.length > 0 ? folder : usual[0] };
}
