/**
 * The process that runs a problem's own code: `child.ts PROBLEM_URL SECONDS`. It runs under the user's import map, so
 * it imports nothing by a bare name.
 *
 * @module
 */
import process from "node:process";
import { runInThisContext } from "node:vm";
import type { Problem } from "../../../lib/problem.ts";
import { Fault } from "../../../lib/rules/fault.ts";
import { parseCase, scoreAnswer } from "../../../lib/rules/replay.ts";
import { endWithParent } from "../../base/interrupt.ts";
import type { Facts } from "../problem.ts";
import type { Seed } from "../seeds.ts";

/** What the process can be asked. */
export interface Calls {
  inspect(input: string): Facts;
  score(input: string, answer: string): number;
  generate(seed: Seed, family: string): string;
}

/** The first reply is unasked, and says that the problem has loaded. */
export type Reply =
  | { value: unknown }
  | { fault: Pick<Fault, "message" | "line"> }
  | { crash: Pick<Error, "message" | "stack"> };

/** The parent ends a call that is overdue. Should the parent be gone, the call ends by itself this much later. */
const SPARE_SECONDS = 5;

function callsOf(problem: Problem): Calls {
  return {
    inspect(input: string): Facts {
      const puzzle = parseCase(problem.rules, input);
      return { features: problem.features?.(puzzle) ?? {}, bound: problem.bound?.(puzzle) };
    },
    score(input: string, answer: string): number {
      const score = scoreAnswer(problem.rules, input, answer);
      if (Number.isFinite(score)) return score;
      throw new Error(`the score is ${score}, expected a finite number`);
    },
    generate(seed: Seed, family: string): string {
      const text = problem.generate!(Number(BigInt.asUintN(53, BigInt(seed))), family, BigInt(seed));
      if (typeof text === "string") return text;
      throw new Error(`generate gave ${typeof text}, expected the input's text`);
    },
  };
}

function failure(error: unknown): Reply {
  if (error instanceof Fault) return { fault: { message: error.message, line: error.line } };
  return { crash: error instanceof Error ? { message: error.message, stack: error.stack } : { message: `${error}` } };
}

function send(reply: Reply): void {
  process.send!(reply, undefined, {}, (error) => error && process.exit(1));
}

const [url, seconds] = process.argv.slice(2);
const timeout = Math.ceil(1000 * (Number(seconds) + SPARE_SECONDS));
process.on("disconnect", () => process.exit());
// A parent that is killed with a reply unread resets the channel, and Deno reports no disconnection for that.
endWithParent();
try {
  const calls = callsOf((await import(url)).default);
  process.on("message", ([name, ...values]: [keyof Calls, never, never]) => {
    // Only a script can be given a time limit, and it can reach only what is global.
    Object.assign(globalThis, { podiumCall: () => calls[name](...values) });
    try {
      send({ value: runInThisContext("podiumCall()", { timeout, displayErrors: false }) });
    } catch (error) {
      send(failure(error));
    }
  });
  send({ value: null });
} catch (error) {
  send(failure(error));
}
