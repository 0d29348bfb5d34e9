/** Takes a snapshot of the program of `--solver`: its module graph, and for the native engine its binary too. */
import { isWithin, PODIUM_ROOT } from "../../base/places.ts";
import { whileUnchanged } from "../../base/steady.ts";
import { configWith, importsFor } from "../../problem/imports.ts";
import { modulesOf } from "../../problem/modules.ts";
import { type Engine, solverProgram } from "../program.ts";
import { readSnapshot } from "./files.ts";
import type { Snapshot } from "./snapshot.ts";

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
    const [binary] = (await solverProgram(entry, engine)).argv;
    return { command: { kind: "native", binary }, files: [...files, ...readSnapshot([binary], project)] };
  });
}
