/** A running program, however it was started. */
import { constants } from "node:os";

/** All that is needed to start a program. */
export interface ChildOptions {
  argv: string[];
  /** Absolute. */
  folder: string;
  /** The whole of it. */
  environment: Record<string, string | undefined>;
  input: string;
  /** 0 leaves the system's own. */
  stackMegabytes: number;
  /** It is killed after this long. */
  seconds: number;
  /** Once it has printed more than this on one stream, the rest need not be passed on. */
  outputBytes: number;
  /** It may not be called before the program has ended. */
  onStdout(chunk: Uint8Array): void;
  onStderr(chunk: Uint8Array): void;
}

/** How a program ended: with a code, or by a signal. */
export interface Exit {
  code?: number;
  signal?: string;
  seconds: number;
  /** Whether it was killed for its time. */
  late: boolean;
  /** The kernel's figures, where it gives them. `megabytes` is the peak of the largest process. */
  cpuSeconds?: number;
  megabytes?: number;
}

/** A program and its descendants. */
export interface Child {
  /** Settles when all have ended and all their output is passed on. Rejects with a `SystemFailure`. */
  exited: Promise<Exit>;
  /** The memory that they are known to have needed so far, in MB. */
  weigh(): number;
  kill(): void;
}

/** How a program failed, as in `exit code 3` or `killed by SIGSEGV`. */
export function describeEnd({ code, signal }: Pick<Exit, "code" | "signal">): string | undefined {
  if (signal) return `killed by ${signal}`;
  if (!code) return undefined;
  // A shell reports its child's signal as 128 plus the signal's number.
  const relayed = Object.entries(constants.signals).find(([, number]) => number === code - 128);
  return relayed ? `killed by ${relayed[0]} (exit code ${code})` : `exit code ${code}`;
}
