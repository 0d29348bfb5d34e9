/** Finds the files of npm packages, by asking the resolver of the JavaScript bundle for one import at a time. */
import { context, type PluginBuild } from "esbuild";
import { type Found, ModuleLoader } from "../../js/loader.ts";
import { PLATFORMS } from "../../js/platforms.ts";
import { holdEsbuild } from "../../js/service.ts";

/** Resolves the imports of one program. */
export interface PackageFinder extends AsyncDisposable {
  /** Rejects with the reason if there is no such file. */
  find(specifier: string, importer: string, isRequired: boolean): Promise<Found>;
}

/** Starts a finder for the program at `entry`. No judge has packages for C++, so it leaves none out. */
export async function openPackageFinder(entry: string): Promise<PackageFinder> {
  await using resources = new AsyncDisposableStack();
  resources.use(holdEsbuild());
  const loader = new ModuleLoader(entry, undefined, PLATFORMS.deno, {});
  let build: PluginBuild;
  const { dispose } = await context({
    plugins: [{ name: loader.name, setup: (given) => void (build = given) }],
    platform: "node",
    mainFields: ["module", "main"],
    logLevel: "silent",
  });
  resources.defer(dispose);
  const kept = resources.move();
  return {
    find: (path, importer, isRequired) =>
      loader.find(build, { path, kind: isRequired ? "require-call" : "import-statement" }, importer),
    [Symbol.asyncDispose]: () => kept.disposeAsync(),
  };
}
