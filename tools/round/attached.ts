/** Runs a solution on the user's own terminal and with no limits: under a debugger, or against the keyboard. */
import { extname } from "@std/path";
import { ignoringErrors, UsageError } from "../base/errors.ts";
import { interruption } from "../base/interrupt.ts";
import { shown } from "../base/places.ts";
import { posixWord } from "../base/shell.ts";
import { isScript } from "../problem/paths.ts";
import { build } from "../problem/source_files.ts";
import { describeEnd } from "../process/child.ts";
import type { Program } from "../process/execute.ts";
import { withStack } from "../process/stack.ts";
import { isCFamily, programOf, withInspector } from "./programs.ts";

/** Where editors and chrome://inspect look for a program. */
export const INSPECTOR_PORT = 9229;
/** By itself pdb would read its commands from the solution's input. */
const PDB = `import os, pdb, sys
path, *sample = sys.argv[1:]
debugger = pdb.Pdb(stdin=open(os.dup(0)), stdout=sys.stdout)
for name in sample: os.dup2(os.open(name, os.O_RDONLY), 0)
sys.path[0] = os.path.dirname(path)
debugger.run(compile(open(path, "rb").read(), path, "exec"), {"__name__": "__main__"})`;

/** How to run a program here. */
export interface Session {
  program: Program;
  /** All of its stdin, in place of the keyboard. */
  input?: string;
  /** Whether Ctrl-C is the program's own to deal with. */
  takesInterrupts?: boolean;
}

/** The session that debugs `solution` on a sample, or else on the keyboard, and what the user should know of it. */
export async function debugSession(
  solution: string,
  sample?: { path: string; text: string },
): Promise<Session & { advice: string }> {
  if (isScript(solution)) {
    const flags = [`--inspect-wait=127.0.0.1:${INSPECTOR_PORT}`, "--preload", import.meta.resolve("./first_line.ts")];
    const program = withInspector(await programOf(solution), ...flags);
    return { program, input: sample?.text, advice: "attach from your editor or chrome://inspect" };
  }
  if (isCFamily(solution)) {
    const { binary } = build(solution, ["-O0", "-g"])!;
    const argv = [
      "gdb",
      "--quiet",
      "-ex",
      "break main",
      "-ex",
      sample ? `run < ${posixWord(sample.path)}` : "run",
      binary,
    ];
    return { program: { argv }, takesInterrupts: true, advice: "gdb stops at main" };
  }
  if (extname(solution) !== ".py") {
    throw new UsageError(`${shown(solution)}: --debug takes TypeScript, JavaScript, C, C++ or Python`);
  }
  const argv = [(await programOf(solution)).argv[0], "-c", PDB, solution, ...sample ? [sample.path] : []];
  return { program: { argv }, takesInterrupts: true, advice: "pdb stops at the first line" };
}

/**
 * Runs a session to its end, with a stack of `megabytes`, and says how it failed if it did. With `onOutput` its stdout
 * is a pipe, as on the judge, so that a missing flush shows.
 */
export async function runAttached(
  { program, input, takesInterrupts }: Session,
  megabytes: number,
  onOutput?: (text: string) => void,
): Promise<string | undefined> {
  const { argv, environment, stackMegabytes } = withStack(program.argv, program.environment ?? {}, megabytes);
  const wrapper = stackMegabytes ? ["sh", "-c", `ulimit -s ${1024 * stackMegabytes}; exec "$@"`, "sh"] : [];
  const [name, ...args] = [...wrapper, ...argv];
  const child = new Deno.Command(name, {
    args,
    env: environment as Record<string, string>,
    stdin: input === undefined ? "inherit" : "piped",
    stdout: onOutput ? "piped" : "inherit",
  }).spawn();
  interruption().addEventListener("abort", () => takesInterrupts || ignoringErrors(() => child.kill("SIGKILL")));
  // A solution may end before it has read everything.
  if (input !== undefined) new Blob([input]).stream().pipeTo(child.stdin).catch(() => {});
  for await (const text of onOutput ? child.stdout.pipeThrough(new TextDecoderStream()) : []) onOutput!(text);
  const { code, signal } = await child.status;
  return describeEnd({ code, signal: signal ?? undefined });
}
