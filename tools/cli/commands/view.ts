import { extname } from "@std/path";
import { cacheEntry } from "../../base/cache.ts";
import { digest } from "../../base/digest.ts";
import { UsageError } from "../../base/errors.ts";
import { kindOf, writeWhole } from "../../base/files.ts";
import { interruption } from "../../base/interrupt.ts";
import { shown } from "../../base/places.ts";
import { note, print } from "../../base/terminal.ts";
import { printable } from "../../base/words.ts";
import { findRun, runsOf } from "../../store/find_runs.ts";
import { requireStore } from "../../store/open.ts";
import { answerPage, answerSvg } from "../../view/answer.ts";
import { openInBrowser } from "../../view/open.ts";
import { reportPage } from "../../view/report/page.ts";
import { type Subject, subjectInFiles, subjectInStore } from "../../view/subject.ts";
import type { Arguments, Command } from "../arguments.ts";

async function subjectFrom(args: Arguments): Promise<Subject> {
  const reference = args.text("run");
  if (reference === undefined) {
    if (args.has("case")) throw new UsageError("--case needs --run");
    const [input, answer] = args.expect(["CASE.in"], 2);
    return await subjectInFiles(input, answer, args.text("problem"));
  }
  args.expect([]);
  using store = await requireStore();
  return await subjectInStore(store, findRun(runsOf(store.runs(), args.text("problem")), reference), args.text("case"));
}

function refuseToReplace(out: string | undefined, { testCase, answerName }: Subject): void {
  if (out === undefined || !kindOf(out) || !Deno.statSync(out).isFile) return;
  const isOut = (path?: string): boolean =>
    path !== undefined && kindOf(path) === "file" && Deno.statSync(path).isFile &&
    Deno.realPathSync(path) === Deno.realPathSync(out);
  if (isOut(testCase.path) || isOut(answerName)) {
    throw new UsageError(`-o would replace ${shown(out)}, which is being shown`);
  }
}

function save(path: string, text: string): void {
  writeWhole(path, text);
  note(`wrote ${shown(path)} (${Math.ceil(text.length / 1024)} KB)`);
}

/** Writes a page to `-o`, or else to the cache, and opens it. The same command line reuses its file. */
async function deliver(args: Arguments, page: string): Promise<void> {
  const out = args.text("out");
  if (out !== undefined) return save(out, page);
  const asked = [Deno.cwd(), args.positionals, ...["problem", "run", "case"].map((name) => args.text(name))];
  const path = cacheEntry("views", `${digest(JSON.stringify(asked)).slice(0, 12)}.html`);
  writeWhole(path, page);
  if (!await openInBrowser(path)) note("no browser is at hand; the page is here:");
  print(path);
}

async function showWindow(args: Arguments): Promise<number> {
  const idle = args.firstOf(["out", "svg", "step", "frames", "pad", "runs"]);
  if (idle) throw new UsageError(`--${idle} does not go with --window`);
  const { testCase: { problem }, showing: { input, answer }, answerName } = await subjectFrom(args);
  if (!problem.referee.showInWindow) throw new UsageError(`--window needs Topcoder's tester; ${problem.name} has none`);
  if (answer === undefined) throw new UsageError(`${shown(answerName)}: no saved answer`);
  note("opening the tester's window; close it to end");
  const said = await problem.referee.showInWindow(input, answer, interruption());
  for (const line of said) print(printable(line));
  return 0;
}

async function run(args: Arguments): Promise<number> {
  if (args.has("window")) return await showWindow(args);
  const out = args.text("out");
  const wantsSvg = args.has("svg") || extname(out ?? "").toLowerCase() === ".svg";
  if (args.has("runs")) {
    const idle = wantsSvg ? "svg" : args.firstOf(["run", "case", "step", "frames", "pad"]);
    if (idle) throw new UsageError(`--${idle} is for one answer, and does not go with --runs`);
    using store = await requireStore();
    await deliver(args, await reportPage(store, args.positionals, args.text("problem")));
    return 0;
  }
  const options = { step: args.integer("step", 0, 1e9), frames: args.integer("frames", 1, 1e5), pad: args.text("pad") };
  const subject = await subjectFrom(args);
  refuseToReplace(out, subject);
  if (!wantsSvg) await deliver(args, await answerPage(subject, options));
  else if (out !== undefined) save(out, await answerSvg(subject, options));
  else print((await answerSvg(subject, options)).trimEnd());
  if (subject.showing.answer === undefined) {
    note(`${shown(subject.answerName)}: no saved answer; showing the input alone`);
  }
  return 0;
}

const command: Command = {
  usage: ["view CASE.in [ANSWER]", "view --run RUN [--case NAME]", "view --runs [RUN...]"],
  description: `Plays an answer move by move, in one web page that works offline. ANSWER defaults to the one saved
    beside the case. An invalid answer plays up to its fault.

With --runs, the page is a report on stored runs (default: the latest three), with a way from each case to its replay.`,
  flags: {
    out: { value: "FILE", short: "o", help: "Write to this file, and open no browser." },
    svg: { help: "Write one frame as SVG, to -o or to stdout." },
    step: { value: "N", help: "Show the state after N moves. Default: the start for a page, the end for --svg." },
    frames: { value: "N", help: "Have the contest's vis draw N steps. Default: as many as it can in 5 seconds." },
    pad: {
      value: "LINE",
      help: "For a vis that wants every turn: fill up each part of the answer with this idle line.",
    },
    problem: { value: "PROBLEM", help: "The problem, if the case's folder or the run's name does not tell." },
    run: { value: "RUN", help: 'Play an answer from this stored run: its name, its number or "last".' },
    case: { value: "NAME", help: "With --run: the case's name or seed. Default: the run's worst case." },
    window: { help: "Play the answer in the window of Topcoder's own tester, instead of a page." },
    runs: { help: "Write a report on stored runs." },
  },
  examples: [
    "view cases/slider/0001.in",
    "view cases/slider/0001.in --svg --step 20 -o frame.svg",
    "view --run last --case 0007",
    "view --runs before after -o report.html",
  ],
  run,
};
export default command;
