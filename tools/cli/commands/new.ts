import { join } from "@std/path";
import { UsageError } from "../../base/errors.ts";
import { kindOf } from "../../base/files.ts";
import { PODIUM_ROOT } from "../../base/places.ts";
import { shellWord } from "../../base/shell.ts";
import { note } from "../../base/terminal.ts";
import { TARGET_NAMES } from "../../bundle/targets.ts";
import { isScript } from "../../problem/paths.ts";
import { ROUND_SETTINGS } from "../../round/editors.ts";
import {
  type Files,
  findTemplate,
  hasSettings,
  IMPORTS,
  isTaken,
  SETTINGS,
  solutionFrom,
  writeMissing,
} from "../../round/scaffold.ts";
import type { Arguments, Command } from "../arguments.ts";
import { addHelpers, helpersFrom } from "../round/add_helpers.ts";
import { definitionOf, searchStarter, STARTERS, TEMPLATES } from "../starters.ts";

function filesUnder(folder: string, prefix = ""): Files {
  const files: Files = {};
  for (const { name, isDirectory } of Deno.readDirSync(folder)) {
    if (name.startsWith(".")) continue;
    if (isDirectory) Object.assign(files, filesUnder(join(folder, name), `${prefix}${name}/`));
    else files[prefix + name] = Deno.readTextFileSync(join(folder, name));
  }
  return files;
}

/** The problem that works at once. With a beam search, that is its first solver. */
function paperRound(search: string | undefined): Files {
  const files = filesUnder(join(TEMPLATES, "problem"));
  if (search !== "beam") return files;
  const definition = files["problem.ts"].replace("solvers: {", '$& beam: "beam.ts",');
  return { ...files, "beam.ts": searchStarter("round_beam"), "problem.ts": definition };
}

/** A problem's own files. One of a round starts from the user's template, if they keep one. */
function filesFor(folder: string, kind: string | undefined, args: Arguments): Files {
  const search = args.choice("search", ["anneal", "beam"]);
  if (!kind) return paperRound(search);
  const target = args.choice("target", TARGET_NAMES);
  const starter = { ...STARTERS[kind], lines: [...STARTERS[kind].lines, ...target ? [`"target": "${target}",`] : []] };
  if (search) return { "solver.ts": searchStarter(search), "problem.json": definitionOf(starter) };
  const template = args.text("template") ?? (kind === "expected" ? findTemplate(folder) : undefined);
  if (!template) {
    return { ...filesUnder(join(TEMPLATES, starter.skeleton ?? "starter")), "problem.json": definitionOf(starter) };
  }
  const { name, text } = solutionFrom(template);
  return { [name]: text, "problem.json": definitionOf(starter, isScript(name) ? name : null) };
}

function refuseObstacles(folder: string, files: Files): void {
  if (folder === "") throw new UsageError("the folder's name is empty");
  if (kindOf(folder) === "file") throw new UsageError(`${folder}: is a file, expected a folder or a new name`);
  // The problem works without a README, so a folder that has its own keeps it.
  const obstacle = ["problem.ts", "problem.json", ...Object.keys(files)].filter((name) => name !== "README.md")
    .map((name) => join(folder, name)).find(isTaken);
  if (obstacle) throw new UsageError(`${obstacle} exists, so nothing was written; choose another folder`);
}

function write(folder: string, files: Files): void {
  for (const name of writeMissing(folder, files)) {
    note(`kept ${join(folder, name)}${name === "deno.json" ? `; for an editor to find Podium, add ${IMPORTS}` : ""}`);
  }
}

function run(args: Arguments): number {
  const helpers = helpersFrom(args);
  if (helpers.length > 0 && !args.firstOf(["kind", "search", "target", "template"])) {
    addHelpers(args.positionals.length > 0 ? args.positionals : ["."], helpers);
    return 0;
  }
  const folders = [...new Set(args.expect(["the folder to make"], Infinity))];
  const kind = args.choice("kind", Object.keys(STARTERS));
  const idle = args.firstOf(["target", "template"]);
  if (!kind && (idle || folders.length > 1)) {
    throw new UsageError(`${idle ? `--${idle} needs` : "several folders need"} --kind, as in --kind expected`);
  }
  if (args.has("search") && args.has("template")) throw new UsageError("give --search or --template, not both");
  const files = folders.map((folder) => filesFor(folder, kind, args));
  folders.forEach((folder, i) => refuseObstacles(folder, files[i]));
  // The problems of a contest share the settings of the folder above them.
  const areShared = folders.length > 1 || (kind === "expected" && hasSettings(join(folders[0], "..")));
  for (const home of new Set(folders.map((folder) => areShared ? join(folder, "..") : folder))) {
    if (!areShared || !hasSettings(home)) write(home, kind === "expected" ? ROUND_SETTINGS : SETTINGS);
  }
  for (const [i, folder] of folders.entries()) {
    write(folder, files[i]);
    if (kind === "expected") Deno.mkdirSync(join(folder, "test"), { recursive: true });
  }
  addHelpers(folders, helpers);
  const starter = kind && STARTERS[kind];
  const typed = shellWord(folders[0].replace(/^-/, "./-"));
  const steps = starter
    ? [...starter.setUp, "# Write the solver.", `podium ${starter.firstRun}`]
    : ["podium judge --seeds 1-4 --solver default", "podium view cases/0001.in", "podium bundle . -o submission.js"];
  note(`Made ${folders.join(", ")}. Next:\n\n${[`cd ${typed}`, ...steps].map((step) => `  ${step}`).join("\n")}`);
  if (kindOf(join(PODIUM_ROOT, "tests"))) {
    note(
      `\nWithout an installed podium, stay in the checkout and name the folder: deno task ${
        kind === "expected" ? "try" : "judge"
      } ${typed}`,
    );
  }
  return 0;
}

const command: Command = {
  usage: ["new DIR", "new DIR... --kind KIND", "new [DIR] --add gen,brute"],
  description: `Makes DIR a small problem that works at once: rules, a generator, a drawing, an annealing solver, a case
    and tests. Change it into your contest. No file is ever replaced.

    If the contest supplies its own programs, --kind writes a problem.json for them and a solver's skeleton instead.
    Several folders are the problems of one contest, and share the settings of the folder above them.`,
  flags: {
    kind: {
      value: "KIND",
      help: `ahc (AtCoder's gen and vis), ahc-interactive (its tester too), topcoder (tester.jar), testlib (a checker)
        or expected (test/*.in and .out).`,
    },
    search: { value: "anneal|beam", help: "Start the solver from an annealer or a beam search that runs." },
    add: { value: "NAMES", repeat: true, help: "Add a starter to a problem: gen, brute, checker or interactor." },
    target: { value: "NAME", help: "The judge that bundle and try --copy write for." },
    template: { value: "FILE", help: "What a solver starts as. Default for expected: the one that listen would take." },
  },
  examples: ["new paper-round", "new ahc042 --kind ahc --search beam", "new A B C --kind expected --target codeforces"],
  run,
};
export default command;
