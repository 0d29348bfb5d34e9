import { stringify } from "csv-stringify/sync";
import { filtered } from "../../analysis/features.ts";
import { type ScoredCase, scoredCases } from "../../analysis/relative.ts";
import { fileError, writeWhole } from "../../base/files.ts";
import { note, write } from "../../base/terminal.ts";
import { counted } from "../../base/words.ts";
import type { Run, Store } from "../../store/store.ts";
import type { Arguments } from "../arguments.ts";
import { publicCase, publicRun } from "./json.ts";

const FIGURES = ["seed", "verdict", "score", "best", "relative", "bound", "seconds", "megabytes", "message"] as const;
const FIXED_COLUMNS = ["run", "run_name", "problem", "case", ...FIGURES, "sha256", "cpu_seconds", "reported_seconds"];

function csvText(rows: (string | number | null | undefined)[][]): string {
  // A spreadsheet would run such text as a formula. Numbers, negative ones too, must stay numbers.
  const inert = (text: string): string => /^[\s]*[=+\-@＝＋－＠]|^[\t\r]/.test(text) ? `'${text}` : text;
  return stringify(rows, { cast: { string: inert }, quoted_match: /[;\t\r]/ });
}

function* asCsv(store: Store, runs: Run[], casesOf: (run: Run) => ScoredCase[]): Generator<string> {
  const keys = "SELECT DISTINCT key FROM results, json_each(features) WHERE run = ?";
  const features = [...new Set(runs.flatMap(({ id }) => store.all<{ key: string }>(keys, id).map(({ key }) => key)))];
  const titles = features.map((name) => FIXED_COLUMNS.includes(name.toLowerCase()) ? `feature_${name}` : name);
  yield csvText([[...FIXED_COLUMNS, ...titles]]);
  for (const run of runs) {
    yield csvText(
      casesOf(run).map((one) => [
        ...[run.id, run.name, run.problem, one.name],
        ...FIGURES.map((figure) => one[figure]),
        ...[one.hash, one.cpuSeconds, one.reportedSeconds],
        ...features.map((name) => Object.hasOwn(one.features, name) ? one.features[name] : null),
      ]),
    );
  }
}

function* asJson(store: Store, runs: Run[], casesOf: (run: Run) => ScoredCase[]): Generator<string> {
  yield '{"runs":[';
  for (const run of runs) {
    yield (run === runs[0] ? "" : ",") +
      JSON.stringify({ ...publicRun(store, run), cases: casesOf(run).map(publicCase) });
  }
  yield "]}\n";
}

/** `runs export`: one row per case, written one run at a time. */
export function exportRuns(store: Store, runs: Run[], args: Arguments): void {
  const out = args.text("out");
  const format = args.choice("format", ["csv", "json"]) ??
    (args.has("json") || /\.json$/i.test(out ?? "") ? "json" : "csv");
  const pieces = (format === "csv" ? asCsv : asJson)(
    store,
    runs,
    (run) => filtered(scoredCases(store, run), args.texts("where")),
  );
  if (out === undefined) return pieces.forEach(write);
  // The first run is read before the file is touched, so that a bad --where leaves it alone.
  writeWhole(out, [pieces.next().value, pieces.next().value].join(""));
  try {
    for (const piece of pieces) Deno.writeTextFileSync(out, piece, { append: true });
  } catch (error) {
    throw fileError(out, error);
  }
  note(`wrote ${counted(runs.length, "run")} to ${out}`);
}
