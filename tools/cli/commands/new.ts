import { dirname, join } from "@std/path";
import { UsageError } from "../../base/errors.ts";
import { fileError, kindOf } from "../../base/files.ts";
import { PODIUM_ROOT } from "../../base/places.ts";
import { shellWord } from "../../base/shell.ts";
import { note } from "../../base/terminal.ts";
import { LIBRARY_LINK, linkLibrary } from "../../problem/library_link.ts";
import type { Arguments, Command } from "../arguments.ts";
import { definitionOf, STARTERS } from "../starters.ts";

/** Text by path within the new folder. */
type Files = Record<string, string>;

const IMPORTS = `"imports": { "podium/": "./${LIBRARY_LINK}/" }`;
const SETTINGS: Files = {
  "deno.json": `{\n  ${IMPORTS},\n  "fmt": { "lineWidth": 120 },\n  "exclude": [".podium", "${LIBRARY_LINK}"]\n}\n`,
  ".gitignore": `.podium/\n${LIBRARY_LINK}\n`,
  ".vscode/settings.json": '{ "deno.enable": true }\n',
};
/** The problem works without these, so a folder that has its own keeps them. */
const OPTIONAL_FILES = [...Object.keys(SETTINGS), "README.md"];

function filesUnder(folder: string, prefix = ""): Files {
  const files: Files = {};
  for (const { name, isDirectory } of Deno.readDirSync(folder)) {
    if (name.startsWith(".")) continue;
    if (isDirectory) Object.assign(files, filesUnder(join(folder, name), `${prefix}${name}/`));
    else files[prefix + name] = Deno.readTextFileSync(join(folder, name));
  }
  return files;
}

/** Whether anything is at `path`, a broken link included. */
function isTaken(path: string): boolean {
  try {
    return Boolean(Deno.lstatSync(path));
  } catch {
    return false;
  }
}

/** Writes the files, or none if one is in the way. Returns the names of those left as they were. */
function writeNew(folder: string, files: Files): string[] {
  if (kindOf(folder) === "file") throw new UsageError(`${folder}: is a file, expected a folder or a new name`);
  const taken = ["problem.ts", "problem.json", ...Object.keys(files)].filter((name) => isTaken(join(folder, name)));
  const obstacle = taken.find((name) => !OPTIONAL_FILES.includes(name));
  if (obstacle) throw new UsageError(`${join(folder, obstacle)} exists, so nothing was written; choose another folder`);
  for (const [name, text] of Object.entries(files)) {
    if (taken.includes(name)) continue;
    const path = join(folder, name);
    try {
      Deno.mkdirSync(dirname(path), { recursive: true });
      Deno.writeTextFileSync(path, text, { createNew: true });
    } catch (error) {
      throw fileError(path, error);
    }
  }
  return taken;
}

function run(args: Arguments): number {
  const [folder] = args.expect(["the folder to make"]);
  if (folder === "") throw new UsageError("the folder's name is empty");
  const kind = args.choice("kind", Object.keys(STARTERS));
  const starter = kind && STARTERS[kind];
  const sources = filesUnder(join(PODIUM_ROOT, "tools", "cli", "templates", starter ? "starter" : "problem"));
  const kept = writeNew(folder, { ...sources, ...starter && { "problem.json": definitionOf(starter) }, ...SETTINGS });
  linkLibrary(folder);
  for (const name of kept) {
    note(`kept ${join(folder, name)}${name === "deno.json" ? `; for an editor to find Podium, add ${IMPORTS}` : ""}`);
  }
  const typed = shellWord(folder.replace(/^-/, "./-"));
  const steps = starter
    ? [...starter.setUp, "# Write solver.ts.", `podium ${starter.firstRun}`]
    : ["podium judge --seeds 1-4 --solver default", "podium view cases/0001.in", "podium bundle . -o submission.js"];
  note(`Made ${folder}. Next:\n\n${[`cd ${typed}`, ...steps].map((step) => `  ${step}`).join("\n")}`);
  if (kindOf(join(PODIUM_ROOT, "tests"))) {
    note(`\nWithout an installed podium, stay in the checkout and name the folder: deno task judge ${typed}`);
  }
  return 0;
}

const command: Command = {
  usage: ["new DIR", "new DIR --kind KIND"],
  description: `Makes DIR a small problem that works at once: rules, a generator, a drawing, an annealing solver, a case
    and tests. Change it into your contest. No file is ever replaced.

    If the contest supplies its own programs, --kind writes a problem.json for them and a solver's skeleton instead.`,
  flags: {
    kind: {
      value: "KIND",
      help: `ahc (AtCoder's gen and vis), ahc-interactive (its tester too), topcoder (tester.jar), testlib (a checker)
        or expected (test/*.in and .out).`,
    },
  },
  examples: ["new paper-round", "new ahc042 --kind ahc"],
  run,
};
export default command;
