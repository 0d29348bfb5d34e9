/** Notices a solver that sleeps while the tester waits for it: the usual sign of output that was never flushed. */
import { spawnSync } from "node:child_process";
import type { Status } from "./relay/protocol.ts";

const LOOK_SECONDS = 0.1;
/** A process in one of these states is running, or would be if the processor or the disk let it. */
const BUSY_STATE = /^[RDU]/;

/** The state of each thread of a process and of its descendants. */
function linuxStates(pid: number | string): string[] {
  try {
    return [...Deno.readDirSync(`/proc/${pid}/task`)].flatMap(({ name }) => {
      const read = (file: string): string => Deno.readTextFileSync(`/proc/${pid}/task/${name}/${file}`);
      const stat = read("stat");
      // A program that has set itself an alarm is not waiting for the tester.
      if (name === String(pid) && read("wchan").includes("nanosleep")) return ["R"];
      return [stat[stat.lastIndexOf(")") + 2], ...(read("children").match(/\d+/g) ?? []).flatMap(linuxStates)];
    });
  } catch {
    // A thread has just ended, so it was running.
    return ["R"];
  }
}

function groupStates(leader: number): string[] {
  const rows = spawnSync("ps", ["-A", "-o", "pgid=,state="], { encoding: "utf8" }).stdout ?? "";
  const pairs = rows.split("\n").map((row) => row.trim().split(/\s+/));
  return pairs.filter(([group]) => Number(group) === leader).map(([, state]) => state);
}

function isAsleep(pid: number): boolean {
  const states = Deno.build.os === "linux" ? linuxStates(pid) : groupStates(pid);
  return states.length > 0 && !states.some((state) => BUSY_STATE.test(state));
}

/** Follows the present silence of one interaction. */
export class DeadlockWatch {
  /** How long the silence was at the last look, and at the first of the unbroken looks that found the solver asleep. */
  #lastLook = 0;
  #asleepSince?: number;
  #bytes = 0;

  look(solverPid: number, { silence, solverBytes, testerBytes, testerHungUp }: Status): void {
    if (testerHungUp) return;
    if (solverBytes + testerBytes !== this.#bytes) {
      this.#bytes = solverBytes + testerBytes;
      this.#lastLook = 0;
      this.#asleepSince = undefined;
    }
    if (silence < this.#lastLook + LOOK_SECONDS) return;
    this.#lastLook = silence;
    this.#asleepSince = isAsleep(solverPid) ? this.#asleepSince ?? silence : undefined;
  }

  /** What to tell the user, if both sides were waiting at the end. `said` is all that the solver had printed. */
  hint(said: Uint8Array): string | undefined {
    if (this.#asleepSince === undefined || this.#asleepSince === this.#lastLook) return undefined;
    const advice = said.length > 0 && said.at(-1) !== "\n".charCodeAt(0)
      ? "the solver's last line has no line end; print one, and flush"
      : "flush stdout after each turn, and read no more than the tester has sent";
    return `solver and tester were both waiting: ${advice}`;
  }
}
