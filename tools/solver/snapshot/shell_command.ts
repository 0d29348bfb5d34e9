/** Takes a snapshot of the program of `--run`, in any language, by reading its command for the files that it names. */

import { basename, dirname, resolve } from "@std/path";
import { kindOf } from "../../base/files.ts";
import { note } from "../../base/terminal.ts";
import { executableKind, isBuilt, isCode, readSnapshot, sourcesUnder } from "./files.ts";
import type { Snapshot } from "./snapshot.ts";

const TOKEN = /(?:'[^']*'|"(?:\\.|[^"\\])*"|\\.|[^\s'"\\;&|<>()])+|[;&|<>()\n]/gs;
/** These find their libraries from where they lie, and nobody edits them in mid-run. */
const RUNTIME = /^((python|pypy|ruby|perl|php|lua)[\d.]*|node|deno|bun|java|dotnet|julia|(ba|z|da)?sh)(\.exe)?$/;
const SYSTEM_FOLDER = /^\/(usr\/(local\/)?s?bin|s?bin|nix\/store|opt\/homebrew|dev|proc)\//;
const FINDS_CODE_FROM_FOLDER = /\b(python|pypy)[\d.]*\s+(-\w+\s+)*-m\b|\b(java|kotlin|scala)\s|\bdeno task\b|\bnpm\s/;
const BUILDS_AS_IT_RUNS = /\b(cargo|go|dotnet|swift|stack|cabal|gradle|make|zig build)\s+run\b/;

/** A file that a command names, and where it does. */
interface Mention {
  path: string;
  start: number;
  end: number;
  isProgram: boolean;
}

/** What the shell makes of a word, as far as that can be known without running anything. */
function expanded(word: string, folder: string): string {
  const variables = (text: string): string =>
    text.replace(/\$\{?(\w+)\}?/g, (whole, name) => name === "PWD" ? folder : Deno.env.get(name) ?? whole);
  if (Deno.build.os === "windows") return word.replaceAll('"', "");
  return word.replace(/^~(?=\/)/, "$$HOME").replace(
    /'([^']*)'|"((?:\\.|[^"\\])*)"|\\(.)|([^'"\\]+)/gs,
    (_, single, double, escaped, bare) => single ?? escaped ?? variables(double ?? bare),
  );
}

function mentionsIn(command: string, folder: string): Mention[] {
  const mentions: Mention[] = [];
  let previous = ";";
  for (const { 0: token, index } of command.matchAll(TOKEN)) {
    const word = expanded(token, folder);
    const path = resolve(folder, word);
    const leads = /^([;&|(\n]|exec)$/.test(previous);
    if (previous === "cd") folder = path;
    // Without a slash, the first word is looked up in PATH and not here.
    const onPath = leads && !/[\\/]/.test(word) && Deno.build.os !== "windows";
    if (previous !== ">" && !onPath && kindOf(path) === "file" && !SYSTEM_FOLDER.test(path)) {
      const isProgram = leads || isCode(path) || isBuilt(path) || executableKind(path) !== undefined;
      if (!RUNTIME.test(basename(path))) mentions.push({ path, start: index, end: index + token.length, isProgram });
    }
    previous = token;
  }
  return mentions;
}

/** Takes the programs that `command` names, and the sources around them and in the current folder. */
export function snapshotCommand(command: string, buildCommand: string | undefined, project: string): Snapshot {
  const folder = Deno.cwd();
  const mentions = mentionsIn(command, folder);
  const programs = mentions.filter(({ isProgram }) => isProgram);
  // A linked script finds its modules beside the file that the link leads to.
  for (const program of programs) if (isCode(program.path)) program.path = Deno.realPathSync(program.path);
  const scripts = programs.map(({ path }) => path).filter((path) =>
    !isBuilt(path) && executableKind(path) !== "binary"
  );
  const texts = scripts.map((path) => Deno.readTextFileSync(path));
  const wrapped = texts.flatMap((text, i) =>
    /\.(ba)?sh$/.test(scripts[i]) || /^#!.*sh\b/.test(text) ? mentionsIn(text.replace(/^\s*#.*/gm, ""), folder) : []
  ).filter(({ isProgram, path }) => isProgram && !scripts.includes(path)).map(({ path }) => path);
  const compiled = mentionsIn(buildCommand ?? "", folder).map(({ path }) => path).filter(isCode);

  const needsFolder = programs.length === 0 && FINDS_CODE_FROM_FOLDER.test(command);
  const isUsed = (path: string): boolean =>
    isBuilt(path) ? needsFolder || scripts.length > 0 : texts.some((text) => text.includes(basename(path))) &&
      executableKind(path) !== undefined;
  const homes = [...scripts, ...wrapped.filter(isCode), ...compiled].map((path) => dirname(path));
  const around = sourcesUnder([...homes, folder], [command, ...texts], isUsed);
  const named = [...programs.map(({ path }) => path), ...wrapped, ...compiled];

  const builder = BUILDS_AS_IT_RUNS.exec(command);
  if (builder) {
    note(`"${builder[0]}" builds as it runs, so edits will reach this run; use --build, and --run the binary`);
  }
  const pieces = programs.flatMap(({ path, start }, i) => [command.slice(programs[i - 1]?.end ?? 0, start), {
    file: path,
  }]);
  return {
    command: {
      kind: "command",
      pieces: [...pieces, command.slice(programs.at(-1)?.end ?? 0)],
      folder,
      inCopy: needsFolder || wrapped.length > 0,
      data: mentions.filter(({ isProgram }) => !isProgram).map(({ path }) => path),
    },
    files: readSnapshot([...named, ...around], project),
  };
}
