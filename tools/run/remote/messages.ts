/** What passes between Podium and its runner on a host: one JSON line each way. Bytes go as base64. */
import type { Execution, Limits, Program } from "../../process/execute.ts";

/** Stands for the folder of the shipped files, which only the host knows. */
export const ROOT_MARK = "/PODIUM_SHIPPED";
/** As a program's first word, stands for the host's Deno or Node. */
export const RUNTIME_MARK = "PODIUM_RUNTIME";
/** Starts a reply, to tell it from whatever a login prints. */
export const REPLY_MARK = "PODIUM_REPLY ";

export type Request =
  | { kind: "install"; folders: string[]; files: { path: string; executable: boolean; content: string }[] }
  | { kind: "ping" }
  | { kind: "run"; id: number; program: Program; input: string; limits: Limits };

/** The reply to `install` and `ping`. */
export interface Greeting {
  cores: number;
  /** Node's names, as in `linux x64`. */
  system: string;
}

/** The reply to `run`. */
export interface RunReply {
  id: number;
  execution: Omit<Execution, "stdout"> & { stdout: string };
}
