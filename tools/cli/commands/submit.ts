import { join } from "@std/path";
import { UsageError } from "../../base/errors.ts";
import { kindOf } from "../../base/files.ts";
import { interruption } from "../../base/interrupt.ts";
import { readJson } from "../../base/json.ts";
import { shown } from "../../base/places.ts";
import { note } from "../../base/terminal.ts";
import { TARGET_NAMES } from "../../bundle/targets.ts";
import { type Page, pageAt } from "../../round/judges.ts";
import { deliver, SUBMIT_PORT } from "../../round/mailbox.ts";
import { findSolution, problemsUnder, type Solution } from "../../round/solution.ts";
import type { Submission } from "../../round/submission.ts";
import { openInBrowser } from "../../view/open.ts";
import type { Arguments, Command } from "../arguments.ts";
import { overridesFrom, SOLUTION_FLAGS, SUBMISSION_FLAGS } from "../flags/solution.ts";
import { copy, describe, submissionFrom } from "../round/hand_in.ts";
import { MOST_DETAILED, trySolution } from "../round/try_solution.ts";

/** The extension asks every 3 s. */
const PATIENCE_SECONDS = 12;

function pageOf({ problem }: Solution): Page | undefined {
  const file = join(problem.folder, "problem.json");
  return kindOf(file) ? pageAt(String(readJson(file).url)) : undefined;
}

async function send(submission: Submission, { url, id }: Page, languageId: number, port: number): Promise<void> {
  const parcel = { url, problemName: id!.split(" ")[1].replaceAll("/", ""), sourceCode: submission.code, languageId };
  const signal = AbortSignal.any([interruption(), AbortSignal.timeout(1000 * PATIENCE_SECONDS)]);
  const onWaiting = (port: number): void => note(`waiting for the cph-submit extension on port ${port}`);
  if (await deliver(parcel, port, signal, onWaiting)) {
    return note(`handed to the browser: ${describe(submission)}, for ${url}`);
  }
  throw new UsageError(
    `no extension asked within ${PATIENCE_SECONDS} s, so nothing was submitted\n` +
      'Install cph-submit in your browser and keep a window open, or paste what "podium try --copy" copies.',
    1,
  );
}

async function run(args: Arguments): Promise<number> {
  const [path = "."] = args.expect([], 1);
  args.choice("target", TARGET_NAMES);
  const port = args.integer("port", 0, 65535) ?? SUBMIT_PORT;
  const [first] = problemsUnder(path);
  if (first) throw new UsageError(`submit needs one problem, such as ${shown(first)}`);
  const found = await findSolution(path, overridesFrom(args));
  const page = pageOf(found);
  const solution = { ...found, problem: { ...found.problem, target: found.problem.target ?? page?.target } };
  const isUntried = args.has("force") && solution.samples.length === 0;
  const passed = isUntried ? [] : await trySolution(solution, args, MOST_DETAILED, interruption());
  if (passed.length < solution.samples.length && !args.has("force")) {
    note("nothing was submitted; --force submits it all the same");
    return 1;
  }

  const submission = await submissionFrom({ ...solution, samples: passed }, args, interruption());
  const { languageId } = submission;
  if (page?.isServed && languageId !== undefined) {
    if (args.has("copy")) await copy(submission);
    await send(submission, page, languageId, port);
    return 0;
  }
  await copy(submission);
  const form = page?.form ?? page?.url;
  if (!form) note('nothing was submitted, since no problem.json gives the "url"; paste it into the judge\'s form');
  else note(`${await openInBrowser(form) ? "opened" : "open"} ${form}; paste it there to submit`);
  return 0;
}

const command: Command = {
  usage: ["submit [FILE or DIR] [--force]"],
  description: `Tries the samples, bundles and checks, and hands the result to the cph-submit browser extension, which
    submits it to Codeforces or CSES. For any other judge it copies the result and opens the page to paste it in.`,
  flags: {
    force: { help: "Submit even if a sample fails." },
    copy: { short: "c", help: "Put it on the clipboard too." },
    port: { value: "N", help: `Where the extension asks. Default: ${SUBMIT_PORT}.` },
    ...SUBMISSION_FLAGS,
    ...SOLUTION_FLAGS,
  },
  examples: ["submit A", "submit B --engine native"],
  run,
};
export default command;
