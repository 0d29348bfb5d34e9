/**
 * Some solutions fork themselves to get a larger stack. The child must be started as its parent was, and Deno's own
 * `fork` would leave out the import map and the preloads.
 *
 * @module
 */
import childProcess, { type ChildProcess, type ForkOptions } from "node:child_process";
import { syncBuiltinESMExports } from "node:module";

function fork(file: string | URL, ...rest: (readonly string[] | ForkOptions | undefined)[]): ChildProcess {
  const args: string[] = rest.find(Array.isArray) ?? [];
  const options = (rest.find((one) => one && !Array.isArray(one)) ?? {}) as ForkOptions;
  const flags: string[] = JSON.parse(Deno.env.get("PODIUM_DENO_FLAGS")!);
  const stack = options.execArgv?.filter((flag) => /^--stack[-_]size=/.test(flag)) ?? [];
  const stream = options.silent ? "pipe" : "inherit";
  return childProcess.spawn(
    Deno.execPath(),
    ["run", ...flags, ...stack.map((flag) => `--v8-flags=${flag}`), `${file}`, ...args],
    { ...options, stdio: [stream, stream, stream, "ipc"] },
  );
}

childProcess.fork = fork;
syncBuiltinESMExports();
