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

async function ofRuns(lint: Lint, entry: string, inputs: CheckInput[], signal: AbortSignal): Promise<Warning[]> {
  const texts = inputs.length > 0 ? lint.instrumented() : [];
  const files = Array.from(
    texts,
    ([path, text]) => ({ path, label: null, executable: false, content: new TextEncoder().encode(text) }),
  );
  if (files.length === 0) return [];
  const snapshot: Snapshot = { command: { kind: "js", entry, imports: importsFor(entry) }, files };
  using copy = SnapshotCopy.of([snapshot]);
  // The files that it writes there are not those of a real run.
  using folder = tempFolder();
  const log = join(folder.path, "probe.log");
  const { argv: [deno, run, ...rest], environment } = programIn(snapshot, copy.root).program;
  const program = {
    argv: [deno, run, "--preload", import.meta.resolve("../compile/lint/probe.ts"), ...rest],
    environment: { ...environment, PODIUM_PROBE_LOG: log, PODIUM_WORK: WORK },
    folder: folder.path,
  };
  const warnings = [];
  let seconds = WATCHED_SECONDS;
  for (const input of inputs) {
    writeWhole(log, "");
    // An input that cannot be run has had its verdict.
    const output = await input.run({ program, limits: { ...LIMITS, seconds }, signal })
      .catch((error) => error instanceof UsageError ? undefined : Promise.reject(error));
    warnings.push(...lint.ofRun(readText(log).split("\n").slice(0, -1).map((line) => JSON.parse(line)), input.name));
    seconds -= output?.execution.cpuSeconds ?? output?.execution.seconds ?? 0;
    if (seconds <= 0 || output?.execution.stopped) break;
  }
  return warnings;
}

async function findWarnings(file: string, inputs: CheckInput[], signal: AbortSignal): Promise<Warning[]> {
  // Named by URL, since TypeScript takes long to load.
  const linter: typeof import("../compile/lint/lint.ts") = await import(import.meta.resolve("../compile/lint/lint.ts"));
  const entry = Deno.realPathSync(file);
  const lint = new linter.Lint(entry);
  const texts = await Promise.all(inputs.map((input) => input.text().catch(() => "")));
  return [...await ofRuns(lint, entry, inputs, signal), ...lint.ofSource(largestIn(texts))];
}

/** Lines that name each doubtful line of the solution in `file`, which is run on `inputs`. None for another language. */
export async function warningsFor(file: string, inputs: CheckInput[], signal: AbortSignal): Promise<string[]> {
  let all: Warning[];
  try {
    all = isScript(file) ? await findWarnings(file, inputs, signal) : [];
  } catch (error) {
    // Warnings must never stand between a solution and its judge.
    signal.throwIfAborted();
    return [`could not look for overflow and type errors: ${messageOf(error)}`];
  }
  const lines = Array.from(Map.groupBy(all, ({ path, offset }) => `${offset} ${path}`).values(), ([first]) => first)
    .sort((a, b) => a.path.localeCompare(b.path) || a.offset - b.offset)
    .map(({ path, line, message }) => `warning: ${shown(path)}:${line}: ${message}`);
  const rest = lines.length > MOST_SHOWN ? `and ${lines.length - MOST_SHOWN} more; ` : "";
  return lines.length > 0
    ? [...lines.slice(0, MOST_SHOWN), `${rest}a comment "// podium: ignore" silences a line`]
    : [];
}
