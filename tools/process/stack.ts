/** A large stack, as judges give. A native program needs only the system's limit raised; a runtime must be told too. */
import { readFileSync } from "node:fs";
import { totalmem } from "node:os";
import process from "node:process";
import type { ChildOptions } from "./child.ts";

const USUAL_MEGABYTES = 8;
const MACOS_MEGABYTES = 63;
/** The most that each runtime accepts. */
const JAVA_MEGABYTES = 1024;
const JAVASCRIPT_MEGABYTES = 2047;
/** The part of the stack that JavaScript leaves to the native code around it. */
const MARGIN_MEGABYTES = 1;

const QUOTED = /'[^']*'|"(?:\\.|[^"\\])*"|\\./.source;
const BEFORE_COMMAND = String.raw`(?:^|[;&|(\n])\s*(?:(?:exec|env|time|\w+=(?:${QUOTED}|[^\s'"\\])*)\s+)*`;
/** `node` or `java` where a shell expects a command; or else quoted text, which must be passed over. */
const RUNTIME_IN_SHELL = new RegExp(String.raw`${BEFORE_COMMAND}(?:[^\s'"]*/)?(node|java)(?=\s)|${QUOTED}`, "g");

let largest: number | undefined;

function largestStack(): number {
  // On Windows the size is fixed when a program is linked.
  if (process.platform !== "linux") return process.platform === "win32" ? 0 : MACOS_MEGABYTES;
  const hardLimit = /^Max stack size +\S+ +(\d+)/m.exec(readFileSync("/proc/self/limits", "latin1"))?.[1];
  // Each new thread reserves as much again, which Linux refuses if it is more than the machine has.
  return Math.min(Number(hardLimit ?? Infinity), totalmem() / 2) / 2 ** 20;
}

/** A program with a stack of `wanted` MB, or as near as the system allows. With 0 it is left as it is. */
export function withStack(
  argv: string[],
  environment: ChildOptions["environment"],
  wanted: number,
): Pick<ChildOptions, "argv" | "environment" | "stackMegabytes"> {
  const megabytes = wanted && Math.floor(Math.min(Math.max(wanted, USUAL_MEGABYTES), largest ??= largestStack()));
  if (megabytes < USUAL_MEGABYTES) return { argv, environment, stackMegabytes: 0 };
  const kilobytes = 1024 * Math.min(megabytes - MARGIN_MEGABYTES, JAVASCRIPT_MEGABYTES);
  const v8 = `--stack-size=${kilobytes}`;
  // Each goes first, so that a flag of the user's own wins.
  const flags: Record<string, string> = { node: v8, java: `-Xss${Math.min(megabytes, JAVA_MEGABYTES)}m` };
  const inShell = (command: string): string =>
    command.replace(RUNTIME_IN_SHELL, (text, runtime) => runtime ? `${text} ${flags[runtime]}` : text);
  const [program, ...args] = argv.map((word, i) => argv[i - 2] === "sh" && argv[i - 1] === "-c" ? inShell(word) : word);
  const runtime = /(?:^|\/)(node|java)$/.exec(program)?.[1];
  return {
    argv: [program, ...runtime ? [flags[runtime]] : [], ...args],
    environment: {
      BUN_JSC_maxPerThreadStackUsage: `${1024 * kilobytes}`,
      ...environment,
      DENO_V8_FLAGS: [v8, environment.DENO_V8_FLAGS].filter(Boolean).join(","),
    },
    stackMegabytes: megabytes,
  };
}
