/** How `try` and `stress` show a verdict, and a failure in full. */
import { pathToFileURL } from "node:url";
import { stripVTControlCharacters } from "node:util";
import { dirname, join } from "@std/path";
import { scoreText } from "../../base/numbers.ts";
import { shown } from "../../base/places.ts";
import { memoryCell } from "../../base/table.ts";
import { styled } from "../../base/terminal.ts";
import { readText } from "../../base/text.ts";
import { clipped, printable } from "../../base/words.ts";
import type { CaseResult } from "../../problem/result.ts";
import { type Site, sitesIn } from "../../round/sites.ts";
import type { Failure } from "../../round/failure.ts";
import { diffLines } from "./diff_text.ts";
import { excerpt, linesOf, reportWidth } from "./excerpt.ts";

const INDENT = "    ";
const HEADING_WIDTH = 60;
/** How many lines are shown from the start and from the end of each text. */
const SHOWN = { input: [12, 0], output: [8, 4], transcript: [4, 12], stderr: [6, 8] };
/** What Deno adds to an error: a prefix, its own quotation of a line with a syntax error, and its own stack. */
const DENO_NOISE =
  /^error: (Uncaught (\(in promise\) )?|(?=SyntaxError))|^ +\|\n\d+ \|.*\n +\| +~+\n|^Stack backtrace:\n( +\d+: .*\n)+/gm;

/** A judge's message without what the rest of the report says. */
function remarkOn({ verdict, message }: CaseResult): string {
  if (verdict === "RE") return message.replace(/^exit code 1: (error: )?(Uncaught (\(in promise\) )?)?/, "");
  return message.replace(/^output:(\d+):/, "line $1:").replace(/^output: /, "").replace(/ ?\(?run again alone.*/, "");
}

/** One line for a result, with `name` in front. */
export function verdictLine(name: string, result: CaseResult): string {
  const { verdict, seconds, megabytes, score } = result;
  const [mark, colour] = verdict === "AC" ? ["✓", "green"] as const : ["✗", "red"] as const;
  const memory = memoryCell(megabytes) ?? "";
  const usage = seconds === null ? "" : styled("dim", `${seconds.toFixed(2)} s ${memory.padStart(7)}`);
  const remarks = [score !== null && score !== 1 && `score ${scoreText(score)}`, printable(remarkOn(result))];
  const parts = [`${styled(colour, mark)} ${printable(name)}`, styled([colour, "bold"], verdict.padEnd(3)), usage];
  return [...parts, ...remarks].filter(Boolean).join("  ");
}

/** The line above one of several failures. */
export function failureHeading(name: string): string {
  const title = `── ${printable(name)} `;
  return styled("red", title.padEnd(Math.min(reportWidth(), HEADING_WIDTH), "─"));
}

function siteLines({ path, line }: Site, width: number): string[] {
  const lines = linesOf(readText(path));
  return [line - 1, line, line + 1].filter((number) => lines[number - 1] !== undefined).map((number) => {
    const margin = `${number}`.padStart(`${line + 1}`.length);
    const text = clipped(lines[number - 1], width - margin.length - 3);
    return number === line ? `${styled("red", `${margin} ▶`)} ${text}` : styled("dim", `${margin} │ ${text}`);
  });
}

/** stderr without other people's stack frames, and with short paths. */
function stderrLines({ stderr, solution, site }: Failure): string[] {
  const folder = join(dirname(solution), "/");
  const short = shown(folder) === "." ? "" : join(shown(folder), "/");
  const lines = linesOf(stripVTControlCharacters(stderr).replace(DENO_NOISE, ""));
  // A runtime's own quotation of the line ends in a row of carets.
  const isCarets = (line = ""): boolean => site !== undefined && /^\s*[~^]*\^[~^]*\s*$/.test(line);
  return lines
    .filter((line, i) => !isCarets(line) && !isCarets(lines[i + 1]))
    .filter((line) => !/^\s+at .*(:\d+|<anonymous>)\)?$/.test(line) || sitesIn(line, solution).length > 0)
    .map((line) =>
      [pathToFileURL(folder).href, `file://${folder}`, folder].reduce(
        (text, long) => text.replaceAll(long, () => short),
        line,
      )
    );
}

/** The lines that follow a failure's {@linkcode verdictLine}. */
export function failureLines(failure: Failure): string[] {
  const { result, input, inputPath, output, expected, matches, transcript, site } = failure;
  const width = reportWidth() - INDENT.length;
  const section = (title: string, lines: string[]): string[] =>
    lines.length > 0 ? [`  ${title}`, ...lines.map((line) => INDENT + line)] : [];
  const text = (title: keyof typeof SHOWN, lines: string[], where?: string): string[] =>
    section(styled("bold", title), excerpt(lines, SHOWN[title], width, where));
  const place = site && styled("bold", printable(`${shown(site.path)}:${site.line}`));
  const isSilent = result.verdict === "WA" && !output.trim();
  const answer = expected?.trim()
    ? diffLines(expected, output, width, matches).map((line) => ` ${line}`)
    : text("output", isSilent ? ["(nothing)"] : linesOf(output));
  const sections = [
    text("input", linesOf(input ?? ""), inputPath && printable(shown(inputPath))),
    transcript ? text("transcript", linesOf(transcript)) : answer,
    text("stderr", stderrLines(failure)),
    site ? section(`${place}${site.finding ? `: ${printable(site.finding)}` : ""}`, siteLines(site, width)) : [],
  ];
  return sections.filter((lines) => lines.length > 0).flatMap((lines, i) => i > 0 ? ["", ...lines] : lines);
}
