/** Brings back what a solver did to the files around its copy, such as a log or saved state. */
import { Buffer } from "node:buffer";
import { dirname, join } from "@std/path";
import { entriesOf, fileError, kindOf } from "../../base/files.ts";
import { note } from "../../base/terminal.ts";
import { copyOf } from "./snapshot.ts";

/** What a copy began with, by the originals' paths. */
export interface Layout {
  root: string;
  folders: Set<string>;
  files: Map<string, Uint8Array>;
  links: Set<string>;
}

function attempt(path: string, action: () => void): void {
  try {
    action();
  } catch (error) {
    note(`warning: could not keep what the solver wrote to ${fileError(path, error).message}`);
  }
}

/** The entries of the copy of `folder`, and of the folders that the solver made in it. */
function* entriesUnder(folder: string, layout: Layout): Generator<Deno.DirEntry & { path: string }> {
  for (const entry of entriesOf(copyOf(layout.root, folder))) {
    const path = join(folder, entry.name);
    if (!entry.isDirectory) yield { ...entry, path };
    else if (entry.name !== "__pycache__" && !layout.folders.has(path)) yield* entriesUnder(path, layout);
  }
}

function inFolder(path: string): string {
  Deno.mkdirSync(dirname(path), { recursive: true });
  return path;
}

/** Repeats the solver's renames and writes on the originals. It deletes nothing, and replaces no later edit. */
export function handOver(layout: Layout): void {
  const entries = [...layout.folders].flatMap((folder) => [...entriesUnder(folder, layout)]);
  const targets = new Map(
    entries.filter(({ isSymlink }) => isSymlink).map((
      { path },
    ) => [path, Deno.readLinkSync(copyOf(layout.root, path))]),
  );
  // Renames may form a chain, as when logs are rotated, so all files step aside before any takes its new name.
  const moves: [aside: string, path: string][] = [];
  for (const [path, origin] of targets) {
    if (!layout.links.has(origin) || targets.get(origin) === origin) continue;
    attempt(path, () => {
      const aside = `${origin}.${Deno.pid}.moving`;
      Deno.renameSync(origin, aside);
      moves.push([aside, path]);
    });
  }
  for (const [aside, path] of moves) attempt(path, () => Deno.renameSync(aside, inFolder(path)));

  for (const { path } of entries.filter(({ isFile }) => isFile)) {
    attempt(path, () => {
      const [copy, original] = [copyOf(layout.root, path), layout.files.get(path)];
      if (original && Buffer.compare(original, Deno.readFileSync(copy)) === 0) return;
      if (kindOf(path) && Deno.statSync(path).mtime! > Deno.statSync(copy).mtime!) return;
      Deno.copyFileSync(copy, inFolder(path));
    });
  }
}
