/** Takes a snapshot of the program of `--solver`: its module graph, and for the native engine its binary too. */
import { isWithin, PODIUM_ROOT } from "../../base/places.ts";
import { whileUnchanged } from "../../base/steady.ts";
import type { NativeBuild } from "../../compile/cpp/binary.ts";
import { configWith, importsFor } from "../../problem/imports.ts";
import { modulesOf } from "../../problem/modules.ts";
import { buildNative, type Engine } from "../program.ts";
import { readSnapshot } from "./files.ts";
import type { BuiltSnapshot, Snapshot, SnapshotFile } from "./snapshot.ts";

function withBinary(source: SnapshotFile[], { binary, ...build }: NativeBuild, project: string): BuiltSnapshot {
  return {
    ...build,
    command: { kind: "native", binary },
    files: [...source, ...readSnapshot([binary], project)],
    again: async (last) => withBinary(source, await build.again(last), project),
  };
}

/** Takes a solver's source as it is now, and builds it if the engine needs that. */
export async function snapshotSolver(entry: string, engine: Engine, project: string): Promise<Snapshot> {
  const imports = importsFor(entry);
  // The stored source must be the one that the binary was built from.
  return await whileUnchanged(() => [entry, ...modulesOf(entry, configWith(imports))], async (paths) => {
    const files = readSnapshot(paths, project);
    // Restoring the user's own solver should not strew Podium's library over their project.
    if (!isWithin(PODIUM_ROOT, entry)) {
      for (const file of files) {
        if (isWithin(PODIUM_ROOT, file.path)) file.label = null;
      }
    }
    if (engine.engine === "js") return { command: { kind: "js", entry, imports }, files };
    // It has both halves, since a run that is resumed has only the binary.
    const built = withBinary(files, await buildNative(entry, { checked: engine.checked }), project);
    return { command: built.command, files: built.files, built };
  });
}
