/** `process`. On any system, a program is told that it runs on Linux, where /dev/stdin can be read. */
import { env } from "./environment.ts";
import { send } from "./files.ts";
import { nextTick } from "./jobs.ts";
import type { Any, Native } from "./native.ts";
import { ending, finish } from "./operations.ts";
import { stdin } from "./stdin.ts";

declare const native: Native;

/** A stream that takes everything at once. */
function writeStream(fd: number): Any {
  return {
    fd,
    isTTY: undefined,
    write(data: Any, encoding?: Any, callback: Any = encoding): boolean {
      send(fd, data);
      if (typeof callback === "function") nextTick(callback);
      return true;
    },
    end(data?: Any): void {
      if (data !== undefined) send(fd, data);
    },
    on(): Any {
      return this;
    },
    once(): Any {
      return this;
    },
    setDefaultEncoding(): Any {
      return this;
    },
    cork(): void {},
    uncork(): void {},
  };
}

export const stdout: Any = writeStream(1);
export const stderr: Any = writeStream(2);
export const argv: string[] = ["node", "/main.js"];

export function exit(code?: Any): never {
  if (code !== undefined) ending.$code = +code;
  finish();
}

export function uptime(): number {
  return native.uptime();
}

function nanoseconds(): number {
  return native.floor(native.uptime() * 1e9);
}

export function hrtime(since?: Any): number[] {
  const elapsed = nanoseconds() - (since === undefined ? 0 : since[0] * 1e9 + since[1]);
  return [native.floor(elapsed / 1e9), elapsed % 1e9];
}
hrtime.bigint = (): bigint => native.asIntN(64, native.toBigint(nanoseconds()));

function on(event: string, listener: Any): Any {
  if (event === "exit") {
    const earlier = ending.$announce;
    ending.$announce = () => {
      ending.$announce = undefined;
      earlier?.();
      listener(ending.$code ?? 0);
    };
  } else if (event === "beforeExit" || event === "uncaughtException" || event === "unhandledRejection") {
    native.refuse('`process.on` is given an event other than "exit" or a signal; use `try`');
  }
  return process;
}

export const process = {
  platform: "linux",
  arch: "x64",
  version: "v26.3.0",
  versions: { node: "26.3.0" },
  execArgv: [],
  argv,
  stdout,
  stderr,
  exit,
  uptime,
  on,
  once: on,
  hrtime,
  nextTick: (callback: Any, ...values: Any[]): void => nextTick(callback, ...values),
  openStdin: (): Any => stdin.resume(),
  cwd: (): string => "/",
  cpuUsage: (since?: Any): Any => ({ user: native.floor(native.uptime() * 1e6) - (since?.user ?? 0), system: 0 }),

  get stdin(): Any {
    return stdin;
  },
  get env(): Any {
    return env;
  },
  get pid(): number {
    return native.processId();
  },
  get exitCode(): Any {
    return ending.$code;
  },
  set exitCode(code: Any) {
    ending.$code = code === undefined ? undefined : +code;
  },
  [Symbol.toStringTag]: "process",
};
