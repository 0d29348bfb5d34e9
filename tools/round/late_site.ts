/** Finds the line of the user's own code on which a late solution spends its time, by running it again. */
import { extname } from "@std/path";
import { isScript } from "../problem/paths.ts";
import type { Case } from "../problem/problem.ts";
import type { ExecuteOptions, Program } from "../process/execute.ts";
import { runCase } from "../run/judge_case.ts";
import { withEnvironment } from "../solver/program.ts";
import { isCFamily, programOf, withInspector } from "./programs.ts";
import { sanitisedProgram, type Site, sitesIn } from "./sites.ts";

/** The shares of the time limit at which a script is asked where it is. */
const MOMENTS = [0.5, 0.6, 0.7, 0.8, 0.9];
/** The time that a program gets beyond its limit, to start and to answer. */
const EXTRA_SECONDS = 3;

type Run = (program: Program, more?: Partial<ExecuteOptions>) => Promise<string>;

/** Asks Deno's inspector for the stack at several moments. */
async function scriptStacks(solution: string, seconds: number, run: Run, signal: AbortSignal): Promise<string[]> {
  const stacks: string[] = [];
  const timers: ReturnType<typeof setTimeout>[] = [];
  const done = new AbortController();
  let [said, socket] = ["", undefined as WebSocket | undefined];
  const send = (method: string, params?: object): void => {
    if (socket!.readyState === WebSocket.OPEN) socket!.send(JSON.stringify({ id: 1, method, params }));
  };
  const onStderr = (text: string): void => {
    const url = !socket && /^Debugger listening on (ws:\/\/127\.0\.0\.1:\S+)\n/.exec(said += text)?.[1];
    if (!url) return;
    socket = new WebSocket(url);
    socket.onopen = (): void => {
      send("Runtime.runIfWaitingForDebugger");
      const ask = (): void => send("Runtime.evaluate", { expression: "Error.stackTraceLimit = 50, new Error().stack" });
      timers.push(...MOMENTS.map((share) => setTimeout(ask, 1000 * share * seconds)));
    };
    socket.onmessage = ({ data }): void => {
      const stack = JSON.parse(data).result?.result?.value;
      if (typeof stack === "string" && stacks.push(stack) === MOMENTS.length) done.abort();
    };
  };
  // Only its own stderr tells the inspector's address.
  const program = withInspector(
    await programOf(solution),
    "--inspect-wait=127.0.0.1:0",
    "--inspect-publish-uid=stderr",
  );
  try {
    await run(program, { onStderr, signal: AbortSignal.any([signal, done.signal]) });
  } catch (error) {
    if (!done.signal.aborted) throw error;
  } finally {
    timers.forEach(clearTimeout);
    socket?.close();
  }
  return stacks;
}

/** Python and a sanitised build print their stack when they are sent SIGABRT. */
async function abortedStacks(solution: string, seconds: number, run: Run): Promise<string[]> {
  if (Deno.build.os === "windows" || !(isCFamily(solution) || extname(solution) === ".py")) return [];
  const program = isCFamily(solution)
    ? sanitisedProgram(solution)
    : withEnvironment(await programOf(solution), { PYTHONFAULTHANDLER: "1" });
  const script = `ulimit -c 0; (sleep ${
    (MOMENTS.at(-1)! * seconds).toFixed(3)
  }; kill -ABRT $$) >/dev/null 2>&1 & exec "$@"`;
  const stderr = program && await run({ ...program, argv: ["sh", "-c", script, "sh", ...program.argv] });
  return stderr?.match(/(AddressSanitizer: ABRT|Fatal Python error: Aborted)[^]*/)?.slice(0, 1) ?? [];
}

/** Where `solution` is when its time on a case runs out, if that can be told. A script runs under Deno for this. */
export async function lateSite(
  solution: string,
  testCase: Case,
  { limits, signal }: Required<Pick<ExecuteOptions, "limits" | "signal">>,
): Promise<Site | undefined> {
  const roomy = { ...limits, seconds: limits.seconds + EXTRA_SECONDS, megabytes: 4 * limits.megabytes };
  const run: Run = async (program, more) =>
    (await runCase(testCase, { program, limits: roomy, signal, ...more })).execution?.stderr ?? "";
  const stacks =
    await (isScript(solution)
      ? scriptStacks(solution, limits.seconds, run, signal)
      : abortedStacks(solution, limits.seconds, run));
  const sites = stacks.flatMap((stack) => sitesIn(stack, solution).slice(0, 1));
  const [commonest] = [...Map.groupBy(sites, ({ path, line }) => `${path}:${line}`).values()]
    .sort((a, b) => b.length - a.length);
  return commonest && { ...commonest[0], finding: "it was on this line as its time ran out" };
}
