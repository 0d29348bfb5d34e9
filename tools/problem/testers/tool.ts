import { stripVTControlCharacters } from "node:util";
import { dirname, resolve } from "@std/path";
import * as v from "valibot";
import { messageOf, UsageError } from "../../base/errors.ts";
import { kindOf, MAX_FILE_MEGABYTES } from "../../base/files.ts";
import { shown } from "../../base/places.ts";
import { isShortage, SystemFailure } from "../../base/system_failure.ts";
import { decodeText } from "../../base/text.ts";
import { execute, type Execution } from "../../process/execute.ts";
import { type Ruling, TOOL_SECONDS } from "../problem.ts";
import { allowed, badField } from "../schema.ts";
import { commandFor, isSourceFile } from "../source_files.ts";
import type { Definition } from "./kind.ts";
import { filled, placeholdersIn } from "./placeholders.ts";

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
export function remarksIn(text: string): string[] {
  const noise = /^\s*$|^\s+(Blocking|Compiling|Finished|Running) |^note: run with `RUST_BACKTRACE|^Picked up \w*JAVA/;
  const afterBuild = text.slice(Math.max(0, text.search(/^ +Running `.*`$/m)));
  return stripVTControlCharacters(afterBuild).split(/\r?\n/).filter((line) => !noise.test(line)).map((line) =>
    line.trimEnd()
  );
}

/** Lines as one short message. Stack frames are left out. */
export function messageFrom(lines: string[]): string {
  const said = lines.filter((line) => !/^\s+(at|File) /.test(line)).map((line) => line.trim());
  const message = said.join("; ").replaceAll(":; ", ": ");
  const half = MESSAGE_CHARACTERS / 2;
  return message.length > MESSAGE_CHARACTERS ? `${message.slice(0, half)} … ${message.slice(-half)}` : message;
}

/** The placeholders that a program's command may have. If it has any, one of them must be among the `needed`. */
export interface Placeholders {
  known: readonly string[];
  needed: readonly string[];
}

/** What to give a program. Its `usual` arguments follow its command, unless that has placeholders for the `values`. */
export interface ToolArguments {
  usual: string[];
  values: Record<string, string | undefined>;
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
  #placeholders: string[] = [];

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
    { known, needed }: Placeholders = { known: [], needed: [] },
  ): Tool | undefined {
    const given: string | string[] | undefined = definition.values[key];
    if (given === undefined) return undefined;
    const tool = new Tool(key, definition, given, advice);
    try {
      tool.#placeholders = placeholdersIn([given].flat().slice(1), known);
    } catch (error) {
      throw new UsageError(`${shown(definition.file)}: ${key}: ${messageOf(error)}`);
    }
    if (!tool.hasPlaceholders || needed.some((name) => tool.takes(name))) return tool;
    const names = needed.map((name) => `{${name}}`).join(" or ");
    throw badField(
      definition.file,
      key,
      given,
      `${names} too, since a command with placeholders gets no other arguments`,
    );
  }

  get hasPlaceholders(): boolean {
    return this.#placeholders.length > 0;
  }

  /** Whether its command has the placeholder `{name}`. */
  takes(name: string): boolean {
    return this.#placeholders.includes(name);
  }

  /** Its whole command line for one run. */
  command(args: string[] | ToolArguments): string[] {
    const { usual, values } = Array.isArray(args) ? { usual: args, values: {} } : args;
    if (!this.hasPlaceholders) return [...this.argv(), ...usual];
    // Only words that were written with a placeholder are filled, whatever the problem's own path may hold.
    const [argv, given] = [this.argv(), [this.#given].flat().slice(1)];
    return argv.map((word) => given.includes(word) ? filled(word, values) : word);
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
    const advice = /\s/.test(first) && first.split(/\s+/).some(located)
      ? `write a command as a list of words: ${JSON.stringify(first.split(/\s+/))}`
      : this.#advice;
    throw new UsageError(`${shown(this.#file)}: the ${this.key} program ${first} is missing; ${advice}`);
  }

  /** Runs it in `folder`. Tools drop files where they run, so each run needs its own. */
  async run(args: string[] | ToolArguments, folder: string, signal?: AbortSignal, stdin = ""): Promise<ToolOutput> {
    const program = { argv: this.command(args), folder, environment: { NO_COLOR: "1" } };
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
    const said = messageFrom(remarksIn(stderr.trim() ? stderr : stdout));
    return { verdict: "CHECKER-ERROR", message: `${this.key} failed (${failure ?? otherwise})${said && `: ${said}`}` };
  }
}
