/** `Deno`, for the standard streams and the process. */
import { env } from "./environment.ts";
import { checkStdin, send, sendCounted, streamOf } from "./files.ts";
import { inspect } from "./inspect.ts";
import type { Any, Native } from "./native.ts";
import { ending, finish } from "./operations.ts";
import { promiseOf, soon } from "./promise.ts";
import { readable } from "./streams.ts";

declare const native: Native;

function readText(file: Any): string {
  checkStdin(file);
  return native.readAll();
}

function readBytes(file: Any): Uint8Array {
  checkStdin(file);
  return native.readBytes(true);
}

function writer(stream: number): Any {
  return {
    writeSync: (bytes: Uint8Array): number => sendCounted(stream, bytes),
    write: (bytes: Uint8Array): Any => promiseOf(sendCounted(stream, bytes)),
    isTerminal: (): boolean => false,
  };
}

/** Deno's `prompt` reads nothing unless standard input is a terminal. */
export function prompt(): null {
  return null;
}

export const Deno = {
  args: [],
  build: { os: "linux", arch: "x86_64" },
  stdin: {
    fd: 0,
    readSync: (bytes: Uint8Array): number | null => native.readInto(bytes) || null,
    read: (bytes: Uint8Array): Any => soon(() => native.readInto(bytes) || null),
    isTerminal: (): boolean => false,
    get readable(): Any {
      return readable;
    },
  },
  stdout: writer(1),
  stderr: writer(2),
  env: {
    has: (name: string): boolean => native.hasEnvironment(name),
    get: (name: string): string | undefined => native.hasEnvironment(name) ? native.environment(name) : undefined,
    toObject: (): Any => ({ ...env }),
  },

  readTextFileSync: readText,
  readFileSync: readBytes,
  readAllSync: readBytes,
  readTextFile: (file: Any): Any => soon(() => readText(file)),
  readFile: (file: Any): Any => soon(() => readBytes(file)),
  readAll: (file: Any): Any => soon(() => readBytes(file)),
  writeTextFileSync: (file: Any, text: string): void => send(streamOf(file), text),
  writeFileSync: (file: Any, bytes: Uint8Array): void => send(streamOf(file), bytes),
  inspect: (value: Any, options?: Any): string => inspect(value, options),

  exit(code?: number): never {
    if (code !== undefined) ending.$code = code;
    finish();
  },
  get pid(): number {
    return native.processId();
  },
  get exitCode(): number {
    return ending.$code ?? 0;
  },
  set exitCode(code: number) {
    ending.$code = code;
  },
};
