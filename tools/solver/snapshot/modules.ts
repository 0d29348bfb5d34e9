/** Takes a snapshot of the program of `--solver`: its module graph, and for the native engine its binary too. */
import { fileURLToPath } from "node:url";
import { UsageError } from "../../base/errors.ts";
import { isWithin, PODIUM_ROOT } from "../../base/places.ts";
import { configWith, type Imports, importsFor } from "../../problem/imports.ts";
import { solverProgram } from "../program.ts";
import type { Engine } from "../settings.ts";
import { readSnapshot } from "./files.ts";
import type { Snapshot } from "./snapshot.ts";

/** The local files that `entry` imports, as Deno sees them. One that is broken is left for the run to report. */
async function modulesOf(entry: string, imports: Imports): Promise<string[]> {
  const { success, stdout, stderr } = await new Deno.Command(Deno.execPath(), {
    args: ["info", "--json", "--quiet", "--no-lock", "--config", configWith(imports), entry],
    env: { NO_COLOR: "1" },
  }).output();
  if (!success) throw new UsageError(new TextDecoder().decode(stderr).replace(/^error: /, "").trim(), 1);
  const modules: { specifier: string }[] = JSON.parse(new TextDecoder().decode(stdout)).modules;
  return modules.filter(({ specifier }) => specifier.startsWith("file:")).map(({ specifier }) =>
    fileURLToPath(specifier)
  );
}

/** Takes a solver's source as it is now, and builds it if the engine needs that. */
export async function snapshotSolver(entry: string, engine: Engine, project: string): Promise<Snapshot> {
  const imports = importsFor(entry);
  const files = readSnapshot([entry, ...await modulesOf(entry, imports)], project);
  // Restoring the user's own solver should not strew Podium's library over their project.
  if (!isWithin(PODIUM_ROOT, entry)) {
    for (const file of files) {
      if (isWithin(PODIUM_ROOT, file.path)) file.label = null;
    }
  }
  if (engine.engine === "js") return { command: { kind: "js", entry, imports }, files };
  const [binary] = (await solverProgram(entry, engine)).argv;
  return { command: { kind: "native", binary }, files: [...files, ...readSnapshot([binary], project)] };
}
