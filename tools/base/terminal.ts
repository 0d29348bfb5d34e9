import { styleText } from "node:util";
import { log, writeOutput } from "../../lib/host/process.ts";
import { printable } from "./words.ts";

const BAR_WIDTH = 24;
const CLEAR_LINE = "\r\x1b[K";

let status = "";

/** Whether stderr can show a line that rewrites itself. */
export const LIVE: boolean = Deno.stderr.isTerminal() && Deno.env.get("TERM") !== "dumb";

function drawStatus(text: string): void {
  if (LIVE) Deno.stderr.writeSync(new TextEncoder().encode(CLEAR_LINE + text));
}

function aboveStatus(write: () => void): void {
  if (status) drawStatus("");
  write();
  if (status) drawStatus(status);
}

/** Writes a line of results to stdout. */
export function print(line: string): void {
  aboveStatus(() => writeOutput(line + "\n"));
}

/** Writes a line for the user to stderr. */
export function note(line: string): void {
  aboveStatus(() => log(line));
}

/** On a terminal, shows a progress bar and `text` on the last line of stderr, in place of the last one. */
export function showProgress(fraction: number, text: string): void {
  if (!LIVE) return;
  const filled = Math.round(Math.min(1, Math.max(0, fraction)) * BAR_WIDTH);
  const line = `${"█".repeat(filled)}${"░".repeat(BAR_WIDTH - filled)} ${printable(text)}`;
  status = line.slice(0, (Deno.consoleSize().columns || 80) - 1);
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
