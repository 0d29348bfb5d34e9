/** Failures of the machine, as opposed to the user's or a solver's. It needs only Node's built-ins, as hosts use it. */
import { constants } from "node:os";

const SHORTAGES: Record<string, string> = {
  EMFILE: "too many open files",
  ENFILE: "too many open files in the system",
  EAGAIN: "too many processes",
  ENOMEM: "out of memory",
};
const REASONS: Record<string, string> = {
  ...SHORTAGES,
  ENOENT: "no such file or directory",
  EACCES: "permission denied",
  ENOEXEC: "not a program for this system",
  E2BIG: "the command is too long",
  EFBIG: "file too large",
  EIO: "input/output error",
  ENOSPC: "no space left on device",
};

/** The name of a system error, such as `EMFILE`, from whatever Deno or Node threw, or from its number. */
export function errorCode(error: unknown): string | undefined {
  const { code, message } = Object(error);
  if (typeof code === "string" && /^E[A-Z\d]+$/.test(code)) return code;
  const number = typeof error === "number" ? error : Number(/\(os error (\d+)\)/.exec(message)?.[1]);
  return Object.entries(constants.errno).find(([, other]) => other === number)?.[0];
}

/** Whether an error says that the system ran short of files, processes or memory. */
export function isShortage(error: unknown): boolean {
  return (errorCode(error) ?? "") in SHORTAGES;
}

/** We could not do something, through no fault of the case or the solver. It ends the command, and is no verdict. */
export class SystemFailure extends Error {
  override name = "SystemFailure";
  readonly code: string | undefined;

  /** `cause` is a system error, its number, or a reason in words. */
  constructor(what: string, cause: unknown) {
    const code = errorCode(cause);
    const reason = REASONS[code ?? ""] ?? (cause instanceof Error ? cause.message : code ?? cause);
    super(`${what}: ${reason}${isShortage(cause) ? "; try fewer --jobs" : ""}`);
    this.code = code;
  }
}
