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

/** A name that is none of those known. */
export class UnknownName extends UsageError {}

/** The error for a name that is none of `known`: it suggests the nearest, or else lists them. */
export function unknownName(kind: string, name: string, known: readonly string[]): UnknownName {
  const start = `unknown ${kind} "${name}"`;
  if (known.length === 0) return new UnknownName(`${start}; there are none`);
  const [typed, names] = [name.toLowerCase(), known.map((other) => other.toLowerCase())];
  const nearest = names.find((other) => typed.length > 2 && other.startsWith(typed)) ?? closest(typed, names);
  const slips = distance(typed, nearest);
  const isNear = typed !== "" &&
    (nearest.startsWith(typed) || (slips < typed.length && slips <= Math.max(2, typed.length / 3)));
  const advice = isNear ? `did you mean "${known[names.indexOf(nearest)]}"?` : `expected ${known.join(", ")}`;
  return new UnknownName(`${start}; ${advice}`);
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
