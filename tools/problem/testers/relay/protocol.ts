/** What a {@linkcode Relay} and its worker say to each other. */
import type { ClockReading } from "./turn_clock.ts";

/** The worker sits in `poll` and reads no messages, so its orders are a number in shared memory, which only grows. */
export const ORDERS = { relay: 0, hangUp: 1, finish: 2 } as const;

/** The one message to the worker for each interaction. */
export interface RelayOptions {
  /** Holds the named pipes. */
  folder: string;
  order: Int32Array;
  /** Past these, a side is no longer listened to. */
  maxSolverBytes: number;
  maxTesterBytes: number;
  maxTranscriptBytes: number;
  /** After the hang-up the proxy lives on until the tester has been silent for this long. */
  lingerSeconds: number;
}

/** How an interaction stands. */
export interface Status extends ClockReading {
  /** How long the solver was held before the tester started it. */
  heldSeconds: number;
  solverBytes: number;
  testerBytes: number;
  /** Whether the tester has closed the solver's stdin. */
  testerHungUp: boolean;
}

/** All that is known of a finished interaction. */
export interface Summary extends Status {
  said: Uint8Array;
  transcript: string;
}

/** A message from the worker. */
export type WorkerMessage =
  | { kind: "ready" }
  | { kind: "solver"; pid: number }
  | { kind: "status"; status: Status }
  | { kind: "summary"; summary: Summary };
