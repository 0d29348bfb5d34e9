/** The last pass: puts the declarations in one file with the runtime that they need. */
import type { Emitted } from "../emit/emit.ts";
import { bytesLiteral } from "../emit/literals.ts";
import { mayBeMacro } from "../emit/names.ts";
import type { Declaration, Line } from "../emit/declarations.ts";
import { abbreviate } from "./abbreviate.ts";
import { arrange, type Listing } from "./arrange.ts";
import { placeTable } from "./places.ts";
import { RUNTIME_TYPES, runtimeFor, type Switches } from "./runtime.ts";
import { compact, LONG_LINE, tokenise } from "./text.ts";

/** What the file is to do besides running the program. */
export interface LinkOptions {
  switches: Switches;
  minify: boolean;
  /** Whether to tell the C++ compiler where each line comes from, for a profiler. */
  lineDirectives: boolean;
  /** Values for the settings that the environment does not give. */
  baked: Record<string, string>;
}

/** One C++ file, and the lines of the program in it. */
export interface Linked {
  code: string;
  lines: Line[];
}

/** A line of the file. */
interface LaidOut extends Line {
  isCompact?: boolean;
}

function indented(lines: Line[]): Line[] {
  let depth = 0;
  return lines.map((line) => {
    const { text } = line;
    if (text.startsWith("}")) depth--;
    const result = { ...line, text: text && "  ".repeat(depth) + text };
    if (text.endsWith("{") && !text.startsWith("//")) depth++;
    return result;
  });
}

/** Lines without comments or spaces. They are joined for as long as no message could tell. */
function compacted(lines: Line[]): LaidOut[] {
  const joined: Line[] = [];
  for (const line of lines.filter(({ text }) => text && !text.startsWith("//"))) {
    const [last, text] = [joined.at(-1), compact(line.text)];
    const isElsewhere = last?.mayFail && line.mayFail &&
      (last.place!.line !== line.place!.line || last.place!.module !== line.place!.module);
    if (!last || isElsewhere || last.text.length > LONG_LINE) {
      joined.push({ ...line, text });
      continue;
    }
    const guesses = [...last.guesses ?? [], ...line.guesses ?? []];
    joined[joined.length - 1] = { ...line.mayFail ? line : last, text: last.text + text, guesses };
  }
  return joined.map((line) => ({ ...line, isCompact: true }));
}

/** The user's own code is laid out for a reader, and the rest for size. */
function layOut(listings: Listing[]): LaidOut[] {
  const hidden: Line[] = [];
  return listings.flatMap(({ declaration, lines, isShown }, i) => {
    if (!isShown) {
      hidden.push(...lines);
      return listings[i + 1]?.isShown === false ? [] : compacted(hidden.splice(0));
    }
    const isSpaced = declaration.kind === "struct" || declaration.kind === "function" ||
      declaration.kind !== listings[i - 1]?.declaration.kind;
    const comments = declaration.comments.filter((line) => line).map((line) => ({ text: `// ${line}` }));
    return [...isSpaced ? [{ text: "" }] : [], ...comments, ...indented(lines)];
  });
}

function withDirectives(lines: Line[]): Line[] {
  let last: Line["place"];
  return lines.flatMap((line) => {
    last = line.place ?? last;
    const file = last?.module.origin === "prelude" ? "runtime" : last?.module.path;
    return last ? [{ text: `#line ${last.line} ${bytesLiteral(file!)}` }, line] : [line];
  });
}

/** The runtime and the program, with macros for what the runtime and the program's compact lines repeat. */
function abbreviated(runtime: string, program: LaidOut[]): { definitions: string[]; runtime: string; program: string } {
  const own = runtime.split("\n");
  const names = new Set([runtime, ...program.map(({ text }) => text)].join(" ").match(/\b[A-Z]\w{0,2}\b/g));
  const compact = program.filter(({ isCompact }) => isCompact).map(({ text }) => text);
  const { definitions, lines } = abbreviate([...own, ...compact], (name) => names.has(name));
  return {
    definitions,
    runtime: lines.splice(0, own.length).join("\n"),
    program: program.map(({ text, isCompact }) => isCompact ? lines.shift() : text).join("\n"),
  };
}

/** The definition of the runtime's `baked_setting`. */
function bakedSettings(baked: Record<string, string>): string {
  const lines = Object.entries(baked).map(([name, value]) =>
    `  if (!strcmp(name, ${bytesLiteral(name)})) return ${bytesLiteral(value)};\n`
  );
  return `const char* js::baked_setting(const char* name) {\n${lines.join("")}  return "";\n}`;
}

/** One C++ file. The second half, if there is one, makes no guesses. */
export function link(
  declarations: Declaration[],
  halves: Emitted[],
  { switches, baked, minify, lineDirectives }: LinkOptions,
): Linked {
  const shows = minify ? "none" : switches.readable ? "all" : "users";
  const { sections: [first, second = []], names, starts } = arrange(declarations, halves, shows);
  const heading = [
    "",
    "// ---- The same program without guesses. It takes over, on the same input, if one turns out wrong.",
  ];
  const lines: LaidOut[] = [
    ...layOut(first),
    ...second.length && !minify ? heading.map((text) => ({ text })) : [],
    ...layOut(second),
  ];
  const program = (lineDirectives ? withDirectives(lines) : lines).map(({ text }) => text).join("\n");
  const words = new Set(tokenise(program).map(({ text }) => text));
  const used = [...RUNTIME_TYPES.filter((name) => words.has(name)), ...program.includes('"_s') ? ['operator""_s'] : []];
  const macros = [...new Set([...names].flatMap(([declaration, name]) => [name, ...declaration.locals]))].filter(
    mayBeMacro,
  );
  const roots = [...names].filter(([{ isRoot }]) => isRoot).map(([, name]) => `program::${name}`);
  const hooks = [
    ...switches.COLLECTS ? [`void js::mark_globals() { js::mark(${roots.join(", ")}); }`] : [],
    ...words.has("baked") ? [bakedSettings(baked)] : [],
  ];
  const main = `int main() { return js::run(${starts.map((name) => `program::${name}`).join(", ")}); }\n`;
  const { headers, code } = runtimeFor(
    [program, ...hooks, ...starts.length > 1 ? ["js::start_over(0)"] : []].join("\n"),
    switches,
  );
  const file = switches.readable ? { definitions: [], runtime: code, program } : abbreviated(code, lines);
  const text = [
    headers,
    "// ---- The parts of Podium's runtime that the program uses.",
    ...file.definitions,
    ...lineDirectives ? ['#line 1 "runtime"'] : [],
    `namespace {\nnamespace js {\n${file.runtime}}\n`,
    "// ---- The program.",
    ...macros.map((name) => `#undef ${name}`),
    "constexpr int FIRST_LINE = __LINE__ + 2;",
    "namespace program {",
    used.length ? `using ${used.map((name) => `js::${name}`).join(", ")};` : "",
    file.program,
    "\n}  // namespace program\n",
    ...lineDirectives ? ['#line 1 "runtime"'] : [],
    ...hooks,
    placeTable(lineDirectives ? [] : lines.map(({ place, mayFail }) => mayFail ? place : undefined)),
    "}\n",
    main,
  ];
  return { code: text.join("\n"), lines };
}
