/** `new --add`: starters for the programs that `try` and `stress` find beside a solution. */
import { basename, join } from "@std/path";
import { unknownName, UsageError } from "../../base/errors.ts";
import { kindOf } from "../../base/files.ts";
import { note } from "../../base/terminal.ts";
import { readText } from "../../base/text.ts";
import { helperIn } from "../../round/programs.ts";
import { writeMissing } from "../../round/scaffold.ts";
import type { Arguments } from "../arguments.ts";
import { HELPERS, helperStarter } from "../starters.ts";

/** The names that `--add` gives. */
export function helpersFrom(args: Arguments): string[] {
  const names = args.texts("add").flatMap((list) => list.split(",")).map((name) => name.trim());
  const stray = names.find((name) => !HELPERS.includes(name));
  if (stray !== undefined) throw unknownName("--add", stray, HELPERS);
  return names;
}

/** Writes each of the starters `names` into each folder, unless that has such a program in any language. */
export function addHelpers(folders: string[], names: string[]): void {
  const missing = folders.find((folder) => kindOf(folder) !== "folder");
  if (missing !== undefined) throw new UsageError(`${missing}: no such folder; add --kind expected to make a problem`);
  for (const folder of folders) {
    for (const name of names) {
      const [present, starter] = [helperIn(folder, name), helperStarter(name)];
      if (!present) writeMissing(folder, { [basename(starter)]: readText(starter) });
      note(present ? `kept ${present}` : `wrote ${join(folder, basename(starter))}`);
    }
  }
}
