/** The generator among an AtCoder Heuristic Contest's local tools. */
import { join } from "@std/path";
import { UsageError } from "../../base/errors.ts";
import { kindOf } from "../../base/files.ts";
import { tempFolder } from "../../base/temp_folder.ts";
import { readText } from "../../base/text.ts";
import type { Seed } from "../seeds.ts";
import type { Placeholders, Tool } from "./tool.ts";

export const GEN_PLACEHOLDERS: Placeholders = { known: ["seed", "seeds", "input"], needed: ["seed", "seeds"] };
const FILES = { seeds: "seeds.txt", input: "input.txt" };

/** The input for a seed. */
export async function generate(gen: Tool, seed: Seed): Promise<string> {
  const list = `${seed}\n`;
  using folder = tempFolder({ [FILES.seeds]: list });
  Deno.mkdirSync(join(folder.path, "in"));
  const args = { usual: [FILES.seeds], values: { ...FILES, seed: String(seed) } };
  // The earliest contests read the list on stdin.
  const printed = await gen.run(args, folder.path, undefined, list);
  if (!printed.failure) {
    // `gen` names each file after its line in the list, and not after its seed.
    const made = Array.from(Deno.readDirSync(join(folder.path, "in")), ({ name }) => join("in", name));
    const path = [FILES.input, ...made].map((name) => join(folder.path, name)).find(kindOf);
    if (path) return readText(path);
    if (gen.takes("seed") && !gen.takes("input") && printed.stdout) return printed.stdout;
  }
  const missing = `it wrote no ${gen.takes("input") ? "{input}" : "in/0000.txt"}`;
  throw new UsageError(`seed ${seed}: ${gen.blamed(printed, missing).message}`);
}
