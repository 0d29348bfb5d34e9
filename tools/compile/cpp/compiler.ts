/** The machine's C++ compiler. */
import { existsSync, renameSync, rmSync } from "node:fs";
import { UsageError } from "../../base/errors.ts";
import { describeKill } from "../../process/compiler.ts";

/** Topcoder's flags, but for the processor and the language version, which older compilers lack. */
export const LOCAL_FLAGS: string[] = ["-std=gnu++17", "-O3"];

/** The same for the judges of a round, such as Codeforces and AtCoder. */
export const ROUND_FLAGS: string[] = ["-std=gnu++17", "-O2"];

/** A C++ compiler that is installed. */
export interface Compiler {
  /** The program and its first arguments, as in `ccache g++`. */
  command: string[];
  /** The first line of its `--version`. */
  version: string;
}

/** The compiler that `CXX` names, or else the first of the usual ones. */
export async function findCompiler(preferred: string[] = []): Promise<Compiler | undefined> {
  const chosen = Deno.env.get("CXX")?.trim();
  const commands = chosen
    ? [[chosen], chosen.split(/\s+/)]
    : [...preferred, "g++", "clang++", "c++"].map((name) => [name]);
  for (const command of commands) {
    try {
      const { success, stdout } = await new Deno.Command(command[0], { args: [...command.slice(1), "--version"] })
        .output();
      if (success) return { command, version: new TextDecoder().decode(stdout).split("\n")[0].trim() };
    } catch {
      // Not installed.
    }
  }
}

/** The error for when {@linkcode findCompiler} finds none. */
export function noCompiler(): UsageError {
  const chosen = Deno.env.get("CXX")?.trim();
  return new UsageError(
    (chosen
      ? `CXX is "${chosen}", which does not run.`
      : "The native engine needs a C++ compiler, and none was found.") +
      "\nGet one with `sudo apt install g++` (Debian, Ubuntu, WSL) or `xcode-select --install` (macOS)," +
      " name one in CXX, or use --engine js.",
  );
}

/** Compiles one file. Returns the compiler's diagnostics if it fails. */
export async function compile(
  compiler: Compiler,
  flags: string[],
  source: string,
  output: string,
): Promise<string | undefined> {
  const [program, ...first] = compiler.command;
  const ended = await new Deno.Command(program, { args: [...first, "-w", "-pipe", ...flags, source, "-o", output] })
    .output();
  if (ended.success) return undefined;
  const stderr = new TextDecoder().decode(ended.stderr);
  const kill = describeKill(ended, stderr);
  return kill ? `${compiler.version} was ${kill}` : `${compiler.version} failed:\n${stderr.slice(0, 2000)}`;
}

/** The same, but built aside and renamed, so that builds at the same time never see half a file. */
export async function compileWhole(
  compiler: Compiler,
  flags: string[],
  source: string,
  output: string,
): Promise<string | undefined> {
  const draft = `${output}.${crypto.randomUUID()}.exe`;
  try {
    const diagnostics = await compile(compiler, flags, source, draft);
    if (!diagnostics && !existsSync(output)) renameSync(draft, output);
    return diagnostics;
  } finally {
    rmSync(draft, { force: true });
  }
}
