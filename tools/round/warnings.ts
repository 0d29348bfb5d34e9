/** Warns of the mistakes in a script that its samples may not show, from its source and from a watched run. */
import { join } from "@std/path";
import { messageOf, UsageError } from "../base/errors.ts";
import { writeWhole } from "../base/files.ts";
import { shown } from "../base/places.ts";
import { tempFolder } from "../base/temp_folder.ts";
import { readText } from "../base/text.ts";
import type { CheckInput } from "../bundle/check_inputs.ts";
import type { Lint, Warning } from "../compile/lint/lint.ts";
import { importsFor } from "../problem/imports.ts";
import { isScript } from "../problem/paths.ts";
import type { Program } from "../process/execute.ts";
import { SnapshotCopy } from "../solver/snapshot/copy.ts";
import { programIn, type Snapshot } from "../solver/snapshot/snapshot.ts";

/** The watched runs end after this long in all. What they had found by then still counts. */
const WATCHED_SECONDS = 3;
const LIMITS = { megabytes: 4096, outputMegabytes: 64, stackMegabytes: 1024 };
/** For a solver that would otherwise search until its time is up. */
const WORK = "20";
const MOST_SHOWN = 8;

/** The largest whole number in some inputs. One of 17 digits or more is not read as a number, or draws its own warning. */
function largestIn(texts: string[]): number {
  const numbers = texts.values().flatMap((text) =>
    text.slice(0, 2 ** 20).matchAll(/(?<![\w.])[1-9]\d{0,15}(?![\w.])/g)
  );
  return numbers.reduce((largest, [digits]) => Math.max(largest, Number(digits)), 1);
}

/** What one watched run showed. */
interface Watched {
  warnings: Warning[];
  seconds: number;
  stopped: boolean;
}

function linesOf(all: Warning[]): string[] {
  const lines = Array.from(Map.groupBy(all, ({ path, offset }) => `${offset} ${path}`).values(), ([first]) => first)
    .sort((a, b) => a.path.localeCompare(b.path) || a.offset - b.offset)
    .map(({ path, line, message }) => `warning: ${shown(path)}:${line}: ${message}`);
  const rest = lines.length > MOST_SHOWN ? `and ${lines.length - MOST_SHOWN} more; ` : "";
  return lines.length > 0
    ? [...lines.slice(0, MOST_SHOWN), `${rest}a comment "// podium: ignore" silences a line`]
    : [];
}

/** Finds the warnings of one solution. It does no part of that twice, so the work can start before it is wanted. */
export class Warner implements Disposable {
  readonly #stack = new DisposableStack();
  #lint?: Promise<{ lint: Lint; program?: Program }>;
  /** By the largest number in the inputs. */
  readonly #ofSource = new Map<number, Warning[]>();
  /** By the input's name. */
  readonly #ofRuns = new Map<string, Watched>();

  constructor(private readonly file: string) {}

  /** Does what it can for `inputs` until `signal` aborts, leaving one core to others. It never fails. */
  async lookAhead(inputs: CheckInput[], signal: AbortSignal): Promise<void> {
    const waiting = inputs.values();
    const watchEach = async (): Promise<void> => {
      for (const input of waiting) if ((await this.#watch(input, WATCHED_SECONDS, signal)).stopped) return;
    };
    const watchers = Array.from({ length: Math.max(1, navigator.hardwareConcurrency - 1) }, watchEach);
    await Promise.allSettled([...watchers, this.#read(inputs)]);
  }

  /** Lines that name each doubtful line of the solution, which is run on `inputs`. None for another language. */
  async linesFor(inputs: CheckInput[], signal: AbortSignal): Promise<string[]> {
    if (!isScript(this.file)) return [];
    try {
      const all = [];
      let left = WATCHED_SECONDS;
      for (const input of inputs) {
        const { warnings, seconds, stopped } = await this.#watch(input, left, signal);
        all.push(...warnings);
        left -= seconds;
        if (left <= 0 || stopped) break;
      }
      return linesOf([...all, ...await this.#read(inputs)]);
    } catch (error) {
      // Warnings must never stand between a solution and its judge.
      signal.throwIfAborted();
      return [`could not look for overflow and type errors: ${messageOf(error)}`];
    }
  }

  /** The program's checks, and how to run it under them if there is anything to watch. */
  async #open(): Promise<{ lint: Lint; program?: Program }> {
    // Named by URL, since TypeScript takes long to load.
    const linter: typeof import("../compile/lint/lint.ts") = await import(
      import.meta.resolve("../compile/lint/lint.ts")
    );
    const entry = Deno.realPathSync(this.file);
    const lint = new linter.Lint(entry);
    const files = Array.from(
      lint.instrumented(),
      ([path, text]) => ({ path, label: null, executable: false, content: new TextEncoder().encode(text) }),
    );
    if (files.length === 0) return { lint };
    const snapshot: Snapshot = { command: { kind: "js", entry, imports: importsFor(entry) }, files };
    const { root } = this.#stack.use(SnapshotCopy.of([snapshot]));
    const { argv: [deno, run, ...rest], environment } = programIn(snapshot, root).program;
    const argv = [deno, run, "--preload", import.meta.resolve("../compile/lint/probe.ts"), ...rest];
    return { lint, program: { argv, environment } };
  }

  async #read(inputs: CheckInput[]): Promise<Warning[]> {
    const { lint } = await (this.#lint ??= this.#open());
    const largest = largestIn(await Promise.all(inputs.map((input) => input.text().catch(() => ""))));
    if (!this.#ofSource.has(largest)) this.#ofSource.set(largest, lint.ofSource(largest));
    return this.#ofSource.get(largest)!;
  }

  async #watch(input: CheckInput, seconds: number, signal: AbortSignal): Promise<Watched> {
    const { lint, program } = await (this.#lint ??= this.#open());
    if (!program) return { warnings: [], seconds: 0, stopped: false };
    if (this.#ofRuns.has(input.name)) return this.#ofRuns.get(input.name)!;
    // The files that it writes there are not those of a real run.
    using folder = tempFolder();
    const log = join(folder.path, "probe.log");
    writeWhole(log, "");
    const environment = { ...program.environment, PODIUM_PROBE_LOG: log, PODIUM_WORK: WORK };
    const options = {
      program: { ...program, environment, folder: folder.path },
      limits: { ...LIMITS, seconds },
      signal,
    };
    // An input that cannot be run has had its verdict.
    const output = await input.run(options).catch((error) =>
      error instanceof UsageError ? undefined : Promise.reject(error)
    );
    signal.throwIfAborted();
    const watched = {
      warnings: lint.ofRun(readText(log).split("\n").slice(0, -1).map((line) => JSON.parse(line)), input.name),
      seconds: output?.execution.cpuSeconds ?? output?.execution.seconds ?? 0,
      stopped: output?.execution.stopped ?? false,
    };
    this.#ofRuns.set(input.name, watched);
    return watched;
  }

  [Symbol.dispose](): void {
    this.#stack.dispose();
  }
}

/** {@linkcode Warner.linesFor}, for the solution in `file`. */
export async function warningsFor(file: string, inputs: CheckInput[], signal: AbortSignal): Promise<string[]> {
  using warner = new Warner(file);
  return await warner.linesFor(inputs, signal);
}
