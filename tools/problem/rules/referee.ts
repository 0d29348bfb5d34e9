import type { Problem } from "../../../lib/problem.ts";
import { Fault } from "../../../lib/rules/fault.ts";
import { Scanner } from "../../../lib/rules/scanner.ts";
import { UsageError } from "../../base/errors.ts";
import { usualAnswerPath } from "../paths.ts";
import { type Referee, type Ruling, TOOL_SECONDS } from "../problem.ts";
import type { Seed } from "../seeds.ts";
import { RulesPool } from "./pool.ts";

/** The referee for a problem that brings its own rules. `file` is its `problem.ts`. */
export function rulesReferee({ rules, generate, toolSeconds = TOOL_SECONDS }: Problem, file: string): Referee {
  const pool = new RulesPool(file, toolSeconds);

  /** It runs here, since it is asked of every part of a stream, and before any solver has begun. */
  function isDecided(text: string): boolean {
    const input = new Scanner(text);
    try {
      rules.readCase(input);
    } catch {
      // `inspect` reports it.
    }
    return !input.ranOut;
  }

  async function rule(input: string, answer: string, signal?: AbortSignal): Promise<Ruling> {
    try {
      return { verdict: "AC", score: await pool.call("score", [input, answer], signal) };
    } catch (error) {
      if (error instanceof Fault) return { verdict: "WA", message: error.message, line: error.line };
      if (error instanceof UsageError) return { verdict: "CHECKER-ERROR", message: error.message };
      throw error;
    }
  }

  async function make(seed: Seed, family: string, signal?: AbortSignal): Promise<string> {
    try {
      return await pool.call("generate", [seed, family], signal);
    } catch (error) {
      throw error instanceof Fault ? new UsageError(`seed ${seed}: ${error.message}`) : error;
    }
  }

  return {
    inspect: (input, signal) => pool.call("inspect", [input], signal),
    isDecided,
    answerPath: usualAnswerPath,
    check: (_testCase, input, answer, signal) => rule(input, answer, signal),
    generate: generate && make,
  };
}
