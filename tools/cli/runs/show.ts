import { filtered } from "../../analysis/features.ts";
import { meanRelative, type ScoredCase, scoredCases } from "../../analysis/relative.ts";
import { UsageError } from "../../base/errors.ts";
import { fixedCell, memoryCell, percentCell, tableText, timeCell } from "../../base/table.ts";
import { note, print, write } from "../../base/terminal.ts";
import { counted, printable } from "../../base/words.ts";
import { isCut, stdinOf } from "../../problem/testers/transcript.ts";
import { withoutProgress } from "../../process/stderr_lines.ts";
import { findCase, labelOf } from "../../store/find_runs.ts";
import { stateOf } from "../../store/running.ts";
import type { Run, Store } from "../../store/store.ts";
import type { Arguments } from "../arguments.ts";
import { publicCase, publicRun } from "./json.ts";
import { transcriptText } from "./transcript.ts";

/** The switches of `runs show` that each print one text of a case. */
export const TEXTS = ["input", "answer", "stderr", "transcript", "stdin"] as const;
const MAX_FEATURE_COLUMNS = 8;

function caseTable(cases: ScoredCase[]): string {
  const features = [...new Set(cases.flatMap(({ features }) => Object.keys(features)))].slice(0, MAX_FEATURE_COLUMNS);
  return tableText([
    { title: "case", text: true, cell: ({ name }) => name },
    { title: "verdict", text: true, cell: ({ verdict }) => verdict },
    { title: "score", cell: ({ score }) => score ?? "-" },
    { title: "bound", cell: ({ bound }) => bound },
    { title: "best", cell: ({ best }) => best },
    { title: "relative", cell: ({ relative }) => percentCell(relative) },
    { title: "time", cell: ({ seconds }) => fixedCell(seconds, 2, " s") },
    { title: "clock", text: true, cell: ({ reportedSeconds }) => reportedSeconds === null ? null : "tester's" },
    { title: "cpu", cell: ({ cpuSeconds }) => fixedCell(cpuSeconds, 2, " s") },
    { title: "memory", cell: ({ megabytes }) => memoryCell(megabytes) },
    ...features.map((title) => ({
      title,
      cell: ({ features }: ScoredCase) => Object.hasOwn(features, title) ? features[title] : null,
    })),
    { title: "", text: true, cell: ({ message, outdated }) => outdated ? `(by earlier rules) ${message}` : message },
  ], cases);
}

/** What the solver read from a tester. */
function stdinIn({ transcript }: { transcript?: string }): string | undefined {
  if (transcript && isCut(transcript)) note("the game was too long to keep whole; this is its start");
  return transcript && stdinOf(transcript);
}

function showCase(store: Store, run: Run, name: string, args: Arguments): void {
  const one = findCase(scoredCases(store, run), name);
  const texts = store.texts(run, one.position);
  const asked = TEXTS.filter((text) => args.has(text));
  for (const name of asked) {
    const text = name === "stdin" ? stdinIn(texts) : texts[name];
    if (text === undefined) {
      throw new UsageError(`${labelOf(run)} has no ${name === "stdin" ? "transcript" : name} for case ${one.name}`);
    }
    write(text);
  }
  if (asked.length > 0) return;
  if (args.has("json")) return print(JSON.stringify({ ...publicCase(one), ...texts }));
  print(caseTable([one]));
  if (texts.transcript) print(`\n${transcriptText(texts.transcript, run.id, one.name)}`);
  const stderr = withoutProgress(texts.stderr ?? "");
  if (stderr) print(`\nstderr:\n${stderr.trimEnd().split("\n").map(printable).join("\n")}`);
}

/** `runs show`: a run with its cases, or one case with its texts. */
export function show(store: Store, run: Run, caseName: string | undefined, args: Arguments): void {
  if (caseName !== undefined) return showCase(store, run, caseName, args);
  const text = args.firstOf(TEXTS);
  if (text) throw new UsageError(`--${text} needs a case: runs show ${run.id} CASE --${text}`);
  const cases = filtered(scoredCases(store, run), args.texts("where"));
  if (args.has("json")) return print(JSON.stringify({ ...publicRun(store, run), cases: cases.map(publicCase) }));
  const accepted = cases.filter(({ verdict }) => verdict === "AC").length;
  const unjudged = cases.filter(({ relative }) => relative === null).length;
  const facts = {
    run: `${run.id}${run.name === null ? "" : ` (${run.name})`}`,
    comment: run.comment,
    problem: run.problem,
    command: run.command,
    commit: run.commit,
    started: timeCell(run.started),
    state: run.done < run.planned ? `${stateOf(store, run)} at ${run.done} of ${run.planned}` : null,
    accepted: `${accepted} of ${counted(cases.length, "case")}`,
    unjudged: unjudged > 0 ? `${counted(unjudged, "case")}, counted as 0` : null,
    relative: percentCell(meanRelative(cases)),
  };
  for (const [name, value] of Object.entries(facts)) if (value) print(`${name.padEnd(10)}${printable(value)}`);
  if (cases.length > 0) print(`\n${caseTable(cases)}`);
}
