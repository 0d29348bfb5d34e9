/** Habits of contest solutions that rely on where and how their file is run, and what a bundle makes of them. */
import type ts from "typescript";

const MAIN = String.raw`\b(?:import\.meta\??\.main\b|require\.main *===? *module\b|module *===? *require\.main\b)`;
const IS_MAIN = new RegExp(String.raw`${MAIN}|! *module\.parent\b`, "g");
const IS_NOT_MAIN = /\b(?:require\.main *!==? *module|module *!==? *require\.main|module\.parent)\b/g;
const CREATE_REQUIRE = String.raw`(?:\b\w+\.)?createRequire\(import\.meta\.url\)`;
const OWN_FILE = /(?:\b\w+\.)?fileURLToPath\(import\.meta\.url\)|\bimport\.meta\.filename\b/g;
const D8_CALL = /(?<![.\w$])(readline|print)\(/g;
const D8_NAME_DECLARED = /\b(?:function|const|let|var|import|as) +(readline|print)\b/g;

/** The matches of `pattern` that are code, and not part of a comment or a string. */
async function codeMatches(source: string, pattern: RegExp): Promise<RegExpExecArray[]> {
  const matches = [...source.matchAll(pattern)];
  if (matches.length === 0) return [];
  // Named by URL, or it would load at the start of every solver.
  const { default: parser }: { default: typeof ts } = await import(import.meta.resolve("typescript"));
  const file = parser.createSourceFile("module.ts", source, parser.ScriptTarget.ESNext);
  const holds = (node: ts.Node, offset: number): boolean =>
    node.pos <= offset && offset < node.end &&
    (node.getStart(file) === offset || Boolean(node.forEachChild((child) => holds(child, offset))));
  return matches.filter(({ index }) => holds(file, index));
}

/** Whether a program may call the `readline()` or `print()` of V8's own shell. A comment can make it say yes in vain. */
export function mayUseD8(source: string): boolean {
  const declared = Array.from(source.matchAll(D8_NAME_DECLARED), ([, name]) => name);
  return source.matchAll(D8_CALL).some(([, name]) => !declared.includes(name));
}

/** Whether a program was written for that shell, with those functions in place of Node's modules. */
export async function usesD8(source: string): Promise<boolean> {
  return mayUseD8(source) && (await codeMatches(source, D8_CALL)).length > 0 &&
    (await codeMatches(source, /\b(require|import|process|Deno)\b/g)).length === 0;
}

/** One of the user's modules as it must read inside a bundle. Everything else in it stays where it was. */
export async function rewriteIdioms(
  source: string,
  { isEntry, onWindows }: { isEntry: boolean; onWindows: boolean },
): Promise<string> {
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
    for (const { index, 0: found } of await codeMatches(text, pattern)) {
      text = text.slice(0, index) + replacement.padEnd(found.length) + text.slice(index + found.length);
    }
  }
  return text;
}
