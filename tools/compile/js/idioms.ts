/** Habits of contest solutions that rely on where and how their file is run, and what a bundle makes of them. */
import { mask } from "./mask.ts";

const MAIN = String.raw`\b(?:import\.meta\??\.main\b|require\.main *===? *module\b|module *===? *require\.main\b)`;
const IS_MAIN = new RegExp(String.raw`${MAIN}|! *module\.parent\b`, "g");
const IS_NOT_MAIN = /\b(?:require\.main *!==? *module|module *!==? *require\.main|module\.parent)\b/g;
const CREATE_REQUIRE = String.raw`(?:\b\w+\.)?createRequire\(import\.meta\.url\)`;
const OWN_FILE = /(?:\b\w+\.)?fileURLToPath\(import\.meta\.url\)|\bimport\.meta\.filename\b/g;

/** Whether a program was written for V8's own shell, with `readline()` and `print()` in place of Node's modules. */
export function usesD8(source: string): boolean {
  const code = mask(source);
  return /(?<![.\w$])(readline|print)\(/.test(code) && !/\b(require|import|process|Deno)\b/.test(code);
}

/** Whether a script asks for strict mode. */
export function saysUseStrict(source: string): boolean {
  return /^["']use strict["']/.test(source.slice(mask(source.replace(/^#!/, "//")).search(/\S/)));
}

/** One of the user's modules as it must read inside a bundle. Everything else in it stays where it was. */
export function rewriteIdioms(
  source: string,
  { isEntry, onWindows }: { isEntry: boolean; onWindows: boolean },
): string {
  const rewrites: [RegExp, string][] = [
    [IS_MAIN, `${isEntry}`],
    [IS_NOT_MAIN, `${!isEntry}`],
    // With the usual `require` in its place, what it loads is bundled.
    [new RegExp(String.raw`\b(?:const|let|var) +require *= *${CREATE_REQUIRE}(?! *,)`, "g"), ";"],
    [new RegExp(CREATE_REQUIRE, "g"), "require"],
    [OWN_FILE, "process.argv[1]"],
    [/\bimport\.meta\.dirname\b/g, "process.cwd()"],
  ];
  // `process.platform === "linux" ? "/dev/stdin" : "input.txt"` tells the judge from the author's machine.
  if (onWindows && source.includes("dev/stdin")) rewrites.push([/(?<![.\w$])process\.platform\b/g, '"linux"']);

  let text = source.replace(/(["'`])(\.\/)?dev\/stdin\1/g, (path) => '"/dev/stdin"'.padEnd(path.length));
  for (const [pattern, replacement] of rewrites) {
    if (text.search(pattern) < 0) continue;
    for (const { index, 0: found } of mask(text).matchAll(pattern)) {
      text = text.slice(0, index) + replacement.padEnd(found.length) + text.slice(index + found.length);
    }
  }
  return text;
}
