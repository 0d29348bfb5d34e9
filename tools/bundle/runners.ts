/** Finds, among the programs on this machine, those nearest to what a judge runs a bundle with. */
import { homedir } from "node:os";
import { delimiter, join } from "node:path";
import { entriesOf, kindOf } from "../base/files.ts";
import { Refusal } from "../compile/refusal.ts";
import { compile, findCompiler, LOCAL_FLAGS } from "../compile/cpp/compiler.ts";
import type { Program } from "../process/execute.ts";
import type { Runtime, Target } from "./targets.ts";

const TITLES = { node: "Node", deno: "Deno", bun: "Bun", "g++": "g++" };

/** A way to run a bundle here. */
export interface Runner {
  /** Such as `Node 15.8.0`, and how that differs from the judge's. */
  title: string;
  program: Program;
  /** Why the judge may refuse what runs here. */
  warning?: string;
}

/** An installed copy of a runtime. */
interface Installed {
  path: string;
  version: string;
}

function titleOf(found: string, version: string, wanted: Runtime): string {
  if (!wanted.version) return found;
  if (isVersion(version, wanted.version)) return `${found}, as on the judge`;
  const hint = wanted.variable ? `; set ${wanted.variable} to a copy of it` : "";
  return `${found} (the judge has ${TITLES[wanted.program]} ${wanted.version}, which is not installed${hint})`;
}

function isVersion(version: string, start: string): boolean {
  return `${version}.`.startsWith(`${start}.`);
}

/** Copies of Node in the judge's version that nvm, fnm, Volta, asdf or mise have installed. */
function managedNodes(version: string): string[] {
  const homes = [
    join(Deno.env.get("NVM_DIR") ?? join(homedir(), ".nvm"), "versions", "node"),
    ...[".local/share/fnm/node-versions", ".volta/tools/image/node", ".asdf/installs/nodejs"].map((way) =>
      join(homedir(), way)
    ),
    join(homedir(), ".local/share/mise/installs/node"),
  ];
  return homes.flatMap((home) =>
    entriesOf(home).filter(({ name }) => isVersion(name.replace(/^v/, ""), version))
      .flatMap(({ name }) => [join(home, name, "bin", "node"), join(home, name, "installation", "bin", "node")])
  );
}

async function versionAt(path: string, program: Runtime["program"]): Promise<Installed[]> {
  try {
    const { stdout } = await new Deno.Command(path, { args: ["--version"] }).output();
    const text = new TextDecoder().decode(stdout);
    const version = /\d+\.\d+\.\d+/.exec(text)?.[0];
    // Where there is no Node, Deno puts itself on the PATH under that name.
    return version && text.startsWith("deno") === (program === "deno") ? [{ path, version }] : [];
  } catch {
    return [];
  }
}

/** The judge's version of a runtime if it is installed, and else the one in everyday use. */
async function findRuntime({ program, version, variable }: Runtime): Promise<Installed | undefined> {
  const file = Deno.build.os === "windows" ? `${program}.exe` : program;
  const paths = [
    ...program === "deno" ? [Deno.execPath()] : [],
    ...(Deno.env.get("PATH") ?? "").split(delimiter).map((folder) => join(folder, file)),
    ...program === "node" && version ? managedNodes(version) : [],
    ...variable ? [Deno.env.get(variable) ?? ""] : [],
  ];
  const present = [...new Set(paths)].filter(kindOf);
  const installed = (await Promise.all(present.map((path) => versionAt(path, program)))).flat();
  return installed.find((found) => version && isVersion(found.version, version)) ?? installed[0];
}

async function scriptRunners({ runtimes }: Target, file: string, folder: string): Promise<Runner[]> {
  const denoFlags = ["-A", "--quiet", "--no-config"];
  if (kindOf(join(folder, "node_modules"))) denoFlags.push("--node-modules-dir=manual");
  const runner = (program: Runtime["program"], { path, version }: Installed, wanted: Runtime): Runner => ({
    title: titleOf(`${TITLES[program]} ${version}`, program === wanted.program ? version : "", wanted),
    program: {
      argv: program === "deno" ? [path, "run", ...denoFlags, file] : [path, file],
      folder,
      environment: { NO_COLOR: "1", DENO_NO_UPDATE_CHECK: "1" },
    },
  });
  const runners = await Promise.all(runtimes.map(async (wanted) => {
    const installed = await findRuntime(wanted);
    return installed ? [runner(wanted.program, installed, wanted)] : [];
  }));
  if (runners.flat().length > 0) return runners.flat();
  return [runner("deno", { path: Deno.execPath(), version: Deno.version.deno }, runtimes[0])];
}

async function compiledRunners(target: Target, file: string, folder: string): Promise<Runner[]> {
  const [wanted] = target.runtimes;
  const compiler = await findCompiler(wanted.version ? [`g++-${parseInt(wanted.version)}`] : []);
  if (!compiler) return [];
  const version = /\d+\.\d+\.\d+(?!.*\d\.\d+\.\d)/.exec(compiler.version)?.[0] ?? "";
  const name = /clang/i.test(compiler.version) ? "clang++" : "g++";
  // Older compilers know a language version by its working title, and other processors take other names for theirs.
  const newest = parseInt(version) < (name === "g++" ? 11 : 13) ? "++2a" : "++2b";
  const flags = (target.compiler?.flags ?? LOCAL_FLAGS).map((flag) =>
    flag.replace("++20", "++2a").replace("++23", newest)
  )
    .filter((flag) => Deno.build.arch === "x86_64" || !flag.startsWith("-march"));
  const binary = join(folder, "bundle.exe");
  const start = performance.now();
  const failure = await compile(compiler, flags, file, binary);
  if (failure) throw new Refusal(`the bundle does not compile; ${failure}`);
  const seconds = (performance.now() - start) / 1000;
  const allowed = target.compiler?.seconds ? ` of the ${target.compiler.seconds} s allowed` : "";
  return [{
    title: `${titleOf(`${name} ${version}`, version, wanted)}, compiled in ${seconds.toFixed(1)} s${allowed}`,
    program: { argv: [binary], folder },
    warning: target.compiler?.seconds !== undefined && seconds > target.compiler.seconds
      ? `warning: it took ${seconds.toFixed(1)} s to compile, and the judge may allow only ${target.compiler.seconds} s`
      : undefined,
  }];
}

/** Saves a bundle in the empty `folder`, and returns each way to run it there. None for C++ without a compiler. */
export function runnersFor(target: Target, code: string, folder: string): Promise<Runner[]> {
  const isCpp = target.language === "C++";
  const file = join(folder, isCpp ? "bundle.cpp" : "bundle.js");
  Deno.writeTextFileSync(file, code);
  return (isCpp ? compiledRunners : scriptRunners)(target, file, folder);
}
