import { closest, distance } from "fastest-levenshtein";

/** A mistake of the user's. Its message is shown without a stack trace. */
export class UsageError extends Error {
  override name = "UsageError";
  /** 2 for bad usage or unreadable input; 1 for work that was done and failed, such as a refused bundle. */
  readonly exitCode: number;

  constructor(message: string, exitCode: 1 | 2 = 2) {
    super(message);
    this.exitCode = exitCode;
  }
}

/** The error for a name that is none of `known`: it suggests the nearest, or else lists them. */
export function unknownName(kind: string, name: string, known: readonly string[]): UsageError {
  const start = `unknown ${kind} "${name}"`;
  if (known.length === 0) return new UsageError(`${start}; there are none`);
  const nearest = known.find((other) => name.length > 2 && other.startsWith(name)) ?? closest(name, known);
  const slips = distance(name.toLowerCase(), nearest.toLowerCase());
  const near = nearest.startsWith(name) || (slips < name.length && slips <= Math.max(2, name.length / 3));
  return new UsageError(near ? `${start}; did you mean "${nearest}"?` : `${start}; expected ${known.join(", ")}`);
}

/** The message of anything thrown. */
export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** The message of a failed system call, without the system's codes. */
export function reasonOf(error: unknown): string {
  return messageOf(error).replace(/ \(os error \d+\).*/s, "");
}

/** Does something that no command should fail for, such as tidying up. */
export function ignoringErrors(action: () => unknown): void {
  try {
    action();
  } catch {
    // The caller can do without it.
  }
}
