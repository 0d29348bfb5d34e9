/** The last pass: puts the pieces in one file with the runtime that they need. */
import { bytesLiteral } from "../emit/code.ts";
import { mayBeMacro, RUNTIME_TYPES } from "../represent/names.ts";
import { type Piece, type Pieces, unmarked } from "../represent/pieces.ts";
import { arrange, type Arrangement } from "./arrange.ts";
import { placeTable } from "./places.ts";
import { runtimeFile, runtimeFor } from "./runtime.ts";
import { bareCode, compact, namesIn } from "./text.ts";

/** What the file is to do besides running the program. */
export interface LinkOptions {
  /** The values of the runtime's switches, such as `CHECK_INDEX`. */
  switches: Record<string, boolean>;
  /** Whether garbage is collected. */
  collects: boolean;
  minify: boolean;
  /** Values for the settings that the environment does not give. */
  baked: Record<string, string>;
}

function indented(lines: string[]): string[] {
  let depth = 0;
  return lines.map((line) => {
    const isComment = line.startsWith("//");
    if (line.startsWith("}")) depth--;
    const result = line && "  ".repeat(depth) + line;
    if (line.endsWith("{") && !isComment) depth++;
    return result;
  });
}

/** The runtime's own globals that point to the heap. */
const RUNTIME_ROOTS = ["patterns", "thrown_text", "frozen_objects", "match_details", "copies_made"];

/** The function that shows the collector every global that may point to something. */
function markGlobals({ plain, templated, names }: Arrangement, runtime: string): string {
  const roots = (pieces: Piece[], prefix: string): string[] =>
    pieces.filter(({ isRoot }) => isRoot).map((piece) => prefix + names.get(piece));
  const own = RUNTIME_ROOTS.filter((name) => runtime.includes(name));
  const lines = [
    ["", [...own, ...roots(plain, "program::")]],
    ["if (fallback) ", roots(templated, "program::Program<i64, int>::")],
    ["else ", roots(templated, "program::Program<double, double>::")],
  ] as const;
  const body = lines.filter(([, list]) => list.length).map(([head, list]) => `  ${head}mark(${list.join(", ")});\n`);
  return `void js::mark_globals() {\n${body.join("")}}\n`;
}

/** The definition of the runtime's `baked`. */
function bakedSettings(baked: Record<string, string>): string {
  const lines = Object.entries(baked)
    .map(([name, value]) => `  if (!strcmp(name, ${bytesLiteral(name)})) return ${bytesLiteral(value)};\n`);
  return `const char* js::baked(const char* name) {\n${lines.join("")}  return "";\n}\n`;
}

/** One C++ file. */
export function link(emitted: Pieces, { switches, baked, collects, minify }: LinkOptions): string {
  const { all, places, features } = emitted;
  const arrangement = arrange(all, places);
  const { templated, names } = arrangement;
  const pieces = [...names.keys()];
  const marked = arrangement.lines.filter((line) => !minify || compact(line));
  const lines = marked.map(unmarked);
  const program = (minify ? lines.map(compact) : indented(lines)).join("\n");
  const code = bareCode(lines.join("\n"));
  const types = [...new Set(["i64", ...code.match(RUNTIME_TYPES) ?? [], ...code.includes('""_s') ? ["String"] : []])]
    .sort();
  const macros = [...new Set(pieces.flatMap((piece) => [names.get(piece)!, ...piece.locals]))].filter(mayBeMacro);
  const start = names.get(all[0]);

  const runtime = runtimeFor([
    ...["run(", "print_place(", ...switches.CHECK_INDEX ? [] : ["explain_crashes("], ...types],
    ...features,
    ...collects ? ["collect(", "mark("] : [],
    ...namesIn((code.match(/(js::|::|\.)\w+[(<]?/g) ?? []).join(" ")),
    ...code.includes(", true>") ? ["HOLE"] : [],
  ]);
  return [
    runtimeFile("headers"),
    "// ---- The parts of Podium's runtime that the program uses.\n",
    "namespace {\nnamespace js {",
    `constexpr bool ${Object.entries(switches).map(([name, value]) => `${name} = ${value}`).join(", ")};`,
    `${runtime}}  // namespace js\n`,
    "// ---- The program.\n",
    ...macros.map((name) => `#undef ${name}`),
    "constexpr int FIRST_LINE = __LINE__ + 2;",
    "namespace program {",
    `using ${[...types, ...code.includes('""_s') ? ['operator""_s'] : []].map((name) => `js::${name}`).join(", ")};`,
    program,
    "\n}  // namespace program\n",
    ...collects ? [markGlobals(arrangement, runtime)] : [],
    ...code.includes("js::setting(") ? [bakedSettings(baked)] : [],
    placeTable(marked.map((line) => emitted.placeOf(line))),
    "\n}  // namespace\n",
    "int main() {",
    ...switches.CHECK_INDEX ? [] : ["  js::explain_crashes();"],
    templated.length
      ? `  return js::run(program::Program<js::i64, int>::${start}, program::Program<double, double>::${start});`
      : `  return js::run(program::${start});`,
    "}\n",
  ].join("\n");
}
