/** What the checks print under Deno, which each other engine must print too. */
import { assertEquals } from "@std/assert";
import { join } from "@std/path";
import { run } from "../../tools/bundle/run.ts";
import { type Check, GRAPHS_AND_STRINGS, KIT, NUMBERS, report, STRUCTURES } from "./main.ts";

const MAIN = join(import.meta.dirname!, "main.ts");
export const LISTS = { NUMBERS, STRUCTURES, GRAPHS_AND_STRINGS, KIT };
export const CHECKS = Object.values(LISTS).flat();
const reports = new Map<string, string>();

export function reportOf([file, check]: Check) {
  if (!reports.has(file)) reports.set(file, report(file, check));
  return reports.get(file)!;
}

export async function assertSameReport(argv: string[], name: string, checks: Check[]) {
  const stdout = checks.map((check) => reportOf(check) + "\n").join("");
  assertEquals(await run(argv, name), { code: 0, stderr: "", stdout });
}

/** The source of a program that runs those lists. */
export function programOf(lists: string[]) {
  return `import { main, ${lists} } from ${JSON.stringify(MAIN)};\nmain([${lists.map((list) => `...${list}`)}]);`;
}
