import { columns, wrapped } from "../base/wrap.ts";
import type { Command } from "./arguments.ts";

/** The text of `--help`. `program` is how the user starts Podium. */
export function helpFor(command: Command, program: string): string {
  const calls = (lines: string[]): string => lines.map((line) => `  ${program} ${line}`).join("\n");
  const flags = Object.entries(command.flags).map(([name, flag]): [string, string] => [
    `${flag.short ? `-${flag.short}, ` : ""}--${name}${flag.value ? ` ${flag.value}` : ""}`,
    flag.help,
  ]);
  return [
    `Usage:\n${calls(command.usage)}`,
    ...command.description.split("\n\n").map((paragraph) => wrapped(paragraph, 0)),
    `Flags:\n${columns([...flags, ["-h, --help", "Show this help."]])}`,
    `Examples:\n${calls(command.examples)}`,
  ].join("\n\n");
}
