import { parseArgs } from "@std/cli/parse-args";
import { unknownName, UsageError } from "../base/errors.ts";
import { isNumber } from "../base/numbers.ts";
import { shellWord } from "../base/shell.ts";

/** One `--flag`. It is a switch unless it has a `value`. */
export interface Flag {
  help: string;
  /** What the value is called in the help, such as `FILE`. */
  value?: string;
  short?: string;
  /** Whether it may be given more than once. */
  repeat?: boolean;
}

/** The default export of each file in `commands/`. */
export interface Command {
  /** Each form of the command, without the leading `podium`. */
  usage: string[];
  description: string;
  flags: Record<string, Flag>;
  /** Without the leading `podium`. */
  examples: string[];
  /** Does the work and returns the exit code. */
  run(args: Arguments): Promise<number> | number;
}

/** Rewrites the two spellings that the parser would misread, `-j4` and `--time -1`, in the `--flag=value` form. */
function joinValues(args: string[], flags: Record<string, Flag>): string[] {
  const valued = Object.keys(flags).filter((name) => flags[name].value);
  const joined: string[] = [];
  for (const argument of args) {
    const glued = valued.find((name) => flags[name].short && argument.startsWith(`-${flags[name].short}`));
    if (/^-[\d.]/.test(argument) && valued.some((name) => joined.at(-1) === `--${name}`)) {
      joined.push(`${joined.pop()}=${argument}`);
    } else {
      joined.push(glued ? `--${glued}${argument.slice(2).replace(/^=?(?=.)/, "=")}` : argument);
    }
  }
  return joined;
}

/** A parsed command line. Each getter gives `undefined` for an absent flag, and throws a usage error for a bad one. */
export class Arguments {
  readonly positionals: string[];
  readonly #values: Record<string, unknown>;

  /** `line` starts with the command's name. */
  constructor(readonly line: string[], flags: Record<string, Flag>) {
    const names = Object.keys(flags);
    const valued = names.filter((name) => flags[name].value);
    const parsed = parseArgs(joinValues(line.slice(1), flags), {
      string: ["_", ...valued],
      collect: valued,
      boolean: names.filter((name) => !flags[name].value),
      alias: Object.fromEntries(names.flatMap((name) => flags[name].short ? [[flags[name].short, name]] : [])),
      unknown(argument: string, key?: string): void {
        if (key === undefined) return;
        throw unknownName("flag", argument.split("=")[0], names.map((name) => `--${name}`));
      },
    });
    this.positionals = parsed._.map(String);
    this.#values = parsed;
    for (const name of valued) {
      const values = this.texts(name);
      if (values.includes("")) throw new UsageError(`--${name} needs a value: --${name} ${flags[name].value}`);
      if (values.length > 1 && !flags[name].repeat) throw new UsageError(`--${name} is given more than once`);
    }
  }

  /** Whether the flag was given. */
  has(name: string): boolean {
    return this.#values[name] === true || this.texts(name).length > 0;
  }

  /** The first of `names` that was given. */
  firstOf(names: readonly string[]): string | undefined {
    return names.find((name) => this.has(name));
  }

  /** The flags among `names` that were given, with the positional arguments under `_`. */
  given(names: string[]): Record<string, string[]> {
    const given = names.filter((name) => this.has(name)).map((name) => [name, this.texts(name)]);
    return Object.fromEntries(this.positionals.length > 0 ? [["_", this.positionals], ...given] : given);
  }

  /** Every value of a repeated flag. */
  texts(name: string): string[] {
    const values = this.#values[name];
    return Array.isArray(values) ? values : [];
  }

  text(name: string): string | undefined {
    return this.texts(name)[0];
  }

  /** A number from `low` to `high`. */
  number(name: string, low: number, high: number): number | undefined {
    return this.#numeric(name, isNumber, "a number", low, high);
  }

  /** An integer from `low` to `high`. */
  integer(name: string, low: number, high: number): number | undefined {
    return this.#numeric(name, (text) => /^-?\d+$/.test(text), "an integer", low, high);
  }

  /** One of `choices`. */
  choice<Choice extends string>(name: string, choices: readonly Choice[]): Choice | undefined {
    const text = this.text(name) as Choice | undefined;
    if (text !== undefined && !choices.includes(text)) throw unknownName(`--${name}`, text, choices);
    return text;
  }

  /** The positional arguments, of which there must be one for each of `required` and at most `most`. */
  expect(required: string[], most: number = required.length): string[] {
    const given = this.positionals;
    if (given.length < required.length) throw new UsageError(`${required[given.length]} is missing; see --help`);
    if (given.length > most) throw new UsageError(`unexpected argument "${given[most]}"; see --help`);
    return given;
  }

  #numeric(name: string, fits: (text: string) => boolean, kind: string, low: number, high: number): number | undefined {
    const text = this.text(name);
    if (text === undefined) return undefined;
    if (fits(text) && Number(text) >= low && Number(text) <= high) return Number(text);
    throw new UsageError(`--${name} is "${text}", expected ${kind} from ${low} to ${high}`);
  }
}

/** A command line as a stored run shows it. */
export function commandLine(words: string[]): string {
  return words.map(shellWord).join(" ");
}
