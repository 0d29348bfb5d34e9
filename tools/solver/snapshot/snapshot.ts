import { pathToFileURL } from "node:url";
import { join } from "@std/path";
import { shellWord } from "../../base/shell.ts";
import type { Guessing } from "../../compile/cpp/withdrawn.ts";
import { configWith, denoFlags, type Imports } from "../../problem/imports.ts";
import { type Program, shellProgram } from "../../process/execute.ts";
import { denoProgram } from "../program.ts";

/** How to start a solver from a copy of its files. Paths are the originals'. It is part of the store's format. */
export type SolverCommand =
  | { kind: "js"; entry: string; imports: Imports }
  | { kind: "native"; binary: string }
  | {
    kind: "command";
    /** The shell command, cut around each file that it names. */
    pieces: (string | { file: string })[];
    folder: string;
    /** Whether it must start in the copy of `folder`, because it finds its code from there. */
    inCopy: boolean;
    /** Other files that it names, which are not in the snapshot but which a host needs. */
    data: string[];
  };

/** One file of a solver, as it was when its run began. */
export interface SnapshotFile {
  /** Where it was; absolute. */
  path: string;
  /** Where `runs restore` puts it, relative to the chosen folder. Null for a built program or Podium's library. */
  label: string | null;
  executable: boolean;
  content: Uint8Array;
}

/** A solver as it was at one moment. */
export interface Snapshot {
  command: SolverCommand;
  files: SnapshotFile[];
  /** For a native solver that this process has built: the same, as it may be built again. */
  built?: BuiltSnapshot;
}

/** The snapshot of a native solver, with what it guesses. */
export interface BuiltSnapshot extends Pick<Snapshot, "command" | "files">, Guessing<BuiltSnapshot> {}

/** Where the copy of `path` lies under `root`. The whole path is kept, so that relative paths between files hold. */
export function copyOf(root: string, path: string): string {
  return join(root, path.replace(/^([A-Za-z]):/, "$1"));
}

/** An import map that leads every import of a module to its copy. */
function importsIntoCopy(imports: Imports, files: SnapshotFile[], root: string): Imports {
  const copies = files.map(({ path }) => [pathToFileURL(path).href, pathToFileURL(copyOf(root, path)).href]);
  const redirected = Object.entries(imports).map(([name, target]) => {
    const covered = copies.find(([url]) => target.endsWith("/") ? url.startsWith(target) : url === target);
    return [name, covered ? covered[1].slice(0, covered[1].length - covered[0].length + target.length) : target];
  });
  return Object.fromEntries([...copies, ...redirected]);
}

/** The program that runs the copy under `root`, and the one to run untimed before it, if any. */
export function programIn({ command, files }: Snapshot, root: string): { program: Program; warmUp?: Program } {
  if (command.kind === "native") return { program: { argv: [copyOf(root, command.binary)] } };
  if (command.kind === "js") {
    const entry = copyOf(root, command.entry);
    const imports = importsIntoCopy(command.imports, files, root);
    const flags = ["--no-check", ...denoFlags(configWith(imports))];
    const program = denoProgram(entry, imports);
    return { program, warmUp: { ...program, argv: [Deno.execPath(), "cache", ...flags, entry] } };
  }
  const words = command.pieces.map((piece) => typeof piece === "string" ? piece : shellWord(copyOf(root, piece.file)));
  const folder = command.inCopy ? copyOf(root, command.folder) : command.folder;
  return { program: { ...shellProgram(words.join("")), folder } };
}
