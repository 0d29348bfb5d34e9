/** What `runs show` says of a case that was played against a tester. */
import { shellWord } from "../../base/shell.ts";
import { clipped, counted, printable } from "../../base/words.ts";

const LAST_LINES = 12;
const LINE_CHARACTERS = 200;

/** The end of a transcript, where a game most often went wrong, and how to get the rest. */
export function transcriptText(transcript: string, runId: number, caseName: string): string {
  const lines = transcript.replace(/\n$/, "").split("\n");
  const shown = lines.slice(-LAST_LINES).map((line) => clipped(line, LINE_CHARACTERS));
  const skipped = lines.length - shown.length;
  return [
    "transcript (< read by the solver, > written by it):",
    ...skipped > 0 ? [`(${counted(skipped, "line")} before these; --transcript prints all)`] : [],
    ...shown,
    "",
    `To debug without the tester: runs show ${runId} ${printable(shellWord(caseName))} --stdin > stdin.txt`,
  ].join("\n");
}
