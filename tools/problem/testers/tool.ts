import { dirname, resolve } from "@std/path";
import * as v from "valibot";
import { UsageError } from "../../base/errors.ts";
import { kindOf, MAX_FILE_MEGABYTES } from "../../base/files.ts";
import { shown } from "../../base/places.ts";
import { isShortage, SystemFailure } from "../../base/system_failure.ts";
import { decodeText } from "../../base/text.ts";
import { execute, type Execution } from "../../process/execute.ts";
import { type Ruling, TOOL_SECONDS } from "../problem.ts";
import { allowed } from "../schema.ts";
import { commandFor, isSourceFile } from "../source_files.ts";
import type { Definition } from "./kind.ts";

const MESSAGE_CHARACTERS = 300;

const WORD = v.pipe(v.string(), v.nonEmpty());

/** The schema of a key that names a {@linkcode Tool}. */
export const TOOL = v.optional(allowed<string | string[]>(
  "a program's path, or a command as a list of words",
  (value) => v.is(v.union([WORD, v.pipe(v.array(WORD), v.nonEmpty())]), value),
));

/** What a tool printed, and how it ended. */
export interface ToolOutput {
  stdout: string;
  stderr: string;
  code?: number;
  /** Set if it hung, crashed, could not start, or exited with a code other than 0. */
  failure?: string;
}

/** The lines of `text` that say something, without those of `cargo run` itself. */
export function linesOf(text: string): string[] {
  const noise = /^\s*$|^\s+(Blocking|Compiling|Finished|Running) |^note: run with `RUST_BACKTRACE|^Picked up \w*JAVA/;
  return text.split(/\r?\n/).filter((line) => !noise.test(line)).map((line) => line.trimEnd());
}

/** Lines as one short message. Stack frames are left out. */
export function messageFrom(lines: string[]): string {
  const message = lines.filter((line) => !/^\s+(at|File) /.test(line)).map((line) => line.trim()).join("; ");
  const half = MESSAGE_CHARACTERS / 2;
  return message.length > MESSAGE_CHARACTERS ? `${message.slice(0, half)} … ${message.slice(-half)}` : message;
}

/** One of the contest's programs. In `problem.json` it is a path, or a list of words; no shell ever reads either. */
export class Tool {
  /** How long one run may take. */
  readonly seconds: number;
  readonly #file: string;
  readonly #given: string | string[];
  readonly #advice: string;
  /** Kept, since finding it may take a compiler. */
  #command?: string[];

  private constructor(readonly key: string, definition: Definition<unknown>, given: string | string[], advice: string) {
    this.seconds = definition.values.toolSeconds ?? TOOL_SECONDS;
    this.#file = definition.file;
    this.#given = given;
    this.#advice = advice;
  }

  /** The program under `key`, if any. `advice` says how to get it. */
  static from<Key extends string>(
    definition: Definition<{ [_ in NoInfer<Key>]?: string | string[] }>,
    key: Key,
    advice: string,
  ): Tool | undefined {
    const given: string | string[] | undefined = definition.values[key];
    return given === undefined ? undefined : new Tool(key, definition, given, advice);
  }

  /** Its command line, which works in any folder. Throws a usage error if its file is missing. */
  argv(): string[] {
    const folder = dirname(this.#file);
    const [first, ...rest] = [this.#given].flat();
    const located = (word: string): string | undefined => {
      return [resolve(folder, word), resolve(folder, `${word}.exe`)].find((path) => kindOf(path) === "file");
    };
    // In a list, a first word without a folder is a command such as `cargo`, and only what looks like a path is one.
    const isCommand = Array.isArray(this.#given) && !/[\\/]/.test(first) && !isSourceFile(first);
    const words = rest.map((word) =>
      /[./\\]/.test(word) && kindOf(resolve(folder, word)) ? resolve(folder, word) : word
    );
    if (isCommand) return [first, ...words];
    const path = located(first);
    if (path) return [...this.#command ??= commandFor(path), ...words];
    const advice = /\s/.test(first) && located(first.split(/\s+/).at(-1)!)
      ? `write a command as a list of words: ${JSON.stringify(first.split(/\s+/))}`
      : this.#advice;
    throw new UsageError(`${shown(this.#file)}: the ${this.key} program ${first} is missing; ${advice}`);
  }

  /** Runs it in `folder`. Tools drop files where they run, so each run needs its own. */
  async run(args: string[], folder: string, signal?: AbortSignal, stdin = ""): Promise<ToolOutput> {
    const program = { argv: [...this.argv(), ...args], folder, environment: { NO_COLOR: "1" } };
    const limits = { seconds: this.seconds, megabytes: Infinity, outputMegabytes: MAX_FILE_MEGABYTES };
    try {
      return this.outputOf(await execute({ program, input: stdin, limits, signal }));
    } catch (error) {
      if (!(error instanceof SystemFailure) || isShortage(error)) throw error;
      return { stdout: "", stderr: "", failure: error.message };
    }
  }

  outputOf({ stdout, stderr, code, failure, stopped, exceeded }: Execution): ToolOutput {
    const stop = exceeded === "time" ? this.overdue() : "it printed without end";
    return { stdout: decodeText(stdout), stderr, code, failure: stopped ? stop : failure };
  }

  /** The failure of a run that took too long. */
  overdue(): string {
    return `it did not finish in ${this.seconds} s; "toolSeconds" in problem.json sets that`;
  }

  /** The ruling when the tool itself went wrong. `otherwise` says how, if it ended as if all were well. */
  blamed({ stdout, stderr, failure }: ToolOutput, otherwise: string): Ruling & { message: string } {
    const said = messageFrom(linesOf(stderr.trim() ? stderr : stdout));
    return { verdict: "CHECKER-ERROR", message: `${this.key} failed (${failure ?? otherwise})${said && `: ${said}`}` };
  }
}
