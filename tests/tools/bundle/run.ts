import { feed } from "../../support/podium.ts";

/** Runs a program on some input, and decodes what it printed. */
export function run([program, ...args]: string[], input = "", env: Record<string, string> = {}) {
  const child = new Deno.Command(program, {
    args,
    env: { NO_COLOR: "1", ...env },
    stdin: "piped",
    stdout: "piped",
    stderr: "piped",
  }).spawn();
  return feed(child, input);
}

/** The command that runs a file with no import map and, unless some are added, no permissions. */
export function deno(file: string, program = Deno.execPath()) {
  return [program, "run", "--quiet", "--no-config", "--no-prompt", file];
}
