import { fileURLToPath } from "node:url";
import { stripVTControlCharacters } from "node:util";
import type { Problem } from "../../lib/problem.ts";
import { Fault } from "../../lib/rules/fault.ts";
import { parseCase, scoreAnswer } from "../../lib/rules/replay.ts";
import { Scanner } from "../../lib/rules/scanner.ts";
import { messageOf, UsageError } from "../base/errors.ts";
import { shown } from "../base/places.ts";
import { usualAnswerPath } from "./paths.ts";
import type { Facts, Referee, Ruling } from "./problem.ts";

/** An error thrown by a problem's own code, as `file:line: message`. */
export function describeCrash(error: unknown, fallbackFile: string): string {
  // Deno colours the errors of its module loader, even in the middle of a file's name and line.
  const stack = stripVTControlCharacters(error instanceof Error ? error.stack ?? "" : "");
  const place = /(file:\/\/\S+?):(\d+):\d+/.exec(stack);
  const own = place && !/\/tools\/problem\/\w+\.ts$/.test(place[1]);
  const where = own ? `${shown(fileURLToPath(place[1]))}:${place[2]}` : shown(fallbackFile);
  const message = stripVTControlCharacters(messageOf(error)).split("\n")[0]
    .replace(/not a dependency and not in import map.*/, 'is unknown; add it to "imports" in deno.json')
    .replace(/file:\/\/\/[^\s"']+/g, (url) => shown(fileURLToPath(url)));
  return `${where}: ${message}`;
}

/** The referee for a problem that brings its own rules. `file` is its `problem.ts`. */
export function rulesReferee(problem: Problem, file: string): Referee {
  const { rules, generate } = problem;

  function inspect(input: string): Facts {
    try {
      const puzzle = parseCase(rules, input);
      return { features: problem.features?.(puzzle) ?? {}, bound: problem.bound?.(puzzle) };
    } catch (error) {
      throw error instanceof Fault ? error : new UsageError(describeCrash(error, file));
    }
  }

  function isDecided(text: string): boolean {
    const input = new Scanner(text);
    try {
      rules.readCase(input);
    } catch {
      // `inspect` reports it.
    }
    return !input.ranOut;
  }

  function rule(input: string, answer: string): Ruling {
    try {
      const score = scoreAnswer(rules, input, answer);
      if (Number.isFinite(score)) return { verdict: "AC", score };
      return { verdict: "CHECKER-ERROR", message: `${shown(file)}: the score is ${score}, expected a finite number` };
    } catch (error) {
      if (error instanceof Fault) return { verdict: "WA", message: error.message, line: error.line };
      return { verdict: "CHECKER-ERROR", message: describeCrash(error, file) };
    }
  }

  function make(seed: number, family: string): Promise<string> {
    try {
      const text = problem.generate!(seed, family);
      if (typeof text !== "string") throw new Error(`generate gave ${typeof text}, expected the input's text`);
      return Promise.resolve(text);
    } catch (error) {
      return Promise.reject(new UsageError(describeCrash(error, file)));
    }
  }

  return {
    inspect,
    isDecided,
    answerPath: usualAnswerPath,
    check: (_which, input, answer) => Promise.resolve(rule(input, answer)),
    generate: generate && make,
  };
}
