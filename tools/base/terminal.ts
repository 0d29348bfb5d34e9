import { styleText } from "node:util";
import { log, writeOutput } from "../../lib/host/process.ts";
import { ignoringErrors } from "./errors.ts";
import { interrupt } from "./interrupt.ts";
import { printable } from "./words.ts";

const BAR_WIDTH = 24;
const CLEAR_LINE = "\r\x1b[K";

let status = "";
let stdoutError: unknown;

/** Whether stderr can show a line that rewrites itself. */
export const LIVE: boolean = Deno.stderr.isTerminal() && Deno.env.get("TERM") !== "dumb";

// Once stderr fails, as when the terminal has closed, there is nowhere left to say so.
function drawStatus(text: string): void {
  if (LIVE) ignoringErrors(() => Deno.stderr.writeSync(new TextEncoder().encode(CLEAR_LINE + text)));
}

function aboveStatus(write: () => void): void {
  if (status) drawStatus("");
  write();
  if (status) drawStatus(status);
}

/** Writes results to stdout. A failure interrupts the command, which can then wind up as after Ctrl-C. */
export function write(text: string): void {
  try {
    if (!stdoutError) aboveStatus(() => writeOutput(text));
  } catch (error) {
    stdoutError = error;
    interrupt();
  }
}

/** Writes a line of results to stdout. */
export function print(line: string): void {
  write(line + "\n");
}

/** Why stdout stopped taking results, if it has. */
export function stdoutFailure(): unknown {
  return stdoutError;
}

/** Passes the lines of the user's own program to stderr, with any colours. */
export function relay(lines: string): void {
  aboveStatus(() => ignoringErrors(() => log(lines)));
}

/** Writes lines for the user to stderr. Escape codes, as in a file's name, are spelled out. */
export function note(lines: string): void {
  relay(lines.split(/\r?\n/).map(printable).join("\n"));
}

/** On a terminal, shows a progress bar and `text` on the last line of stderr, in place of the last one. */
export function showProgress(fraction: number, text: string): void {
  if (!LIVE) return;
  const filled = Math.round(Math.min(1, Math.max(0, fraction)) * BAR_WIDTH);
  const line = `${"█".repeat(filled)}${"░".repeat(BAR_WIDTH - filled)} ${printable(text)}`;
  ignoringErrors(() => status = line.slice(0, (Deno.consoleSize().columns || 80) - 1));
  drawStatus(status);
}

/** Removes the progress bar. */
export function hideProgress(): void {
  if (status) drawStatus("");
  status = "";
}

/** A colour or a weight of type. */
export type Style = Parameters<typeof styleText>[0];

/** Colours `text` if stdout is a terminal that wants colour. */
export function styled(style: Style, text: string): string {
  return Deno.stdout.isTerminal() && !Deno.noColor ? styleText(style, text, { validateStream: false }) : text;
}
