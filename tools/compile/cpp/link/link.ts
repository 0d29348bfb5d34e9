/** The last pass: names and orders the pieces, and puts them in one file with the runtime that they need. */
import { bytesLiteral } from "../emit/code.ts";
import { freeName, mayBeMacro, RUNTIME_TYPES } from "../represent/names.ts";
import { type Piece, type Pieces, PLACE_MARK, TOKEN } from "../represent/pieces.ts";
import { mentionsOf, mergeEqual } from "./merge.ts";
import { placeTable } from "./places.ts";
import { bareCode, compact, namesIn, runtimeFile, runtimeFor, runtimeFunctions } from "./runtime.ts";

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

const KINDS: Piece["kind"][] = ["constant", "struct", "global", "function"];

/** The pieces that the first one reaches, each after those that it needs. */
function inOrder(start: Piece, mentions: (piece: Piece) => Piece[]): Piece[] {
  const walk = (roots: Piece[], next: (piece: Piece) => Piece[]): Piece[] => {
    const [seen, done] = [new Set<Piece>(), [] as Piece[]];
    const visit = (piece: Piece): void => {
      if (seen.has(piece)) return;
      seen.add(piece);
      next(piece).forEach(visit);
      done.push(piece);
    };
    roots.forEach(visit);
    return done;
  };
  const reached = walk([start], mentions);
  // A struct needs only those that it holds by value.
  const held = (piece: Piece): Piece[] =>
    piece.kind !== "struct" ? [] : mentions(piece).filter(({ token }) => !piece.text.includes(`${token}*`));
  const ordered = walk(reached, held);
  return KINDS.flatMap((kind) => ordered.filter((piece) => piece.kind === kind));
}

/** The pieces that depend on `Num`, and so belong to the template. */
function genericAmong(pieces: Piece[], mentions: (piece: Piece) => Piece[]): Set<Piece> {
  const generic = new Set(pieces.filter(({ text }) => /\bNum(32)?\b/.test(bareCode(text))));
  for (let size = 0; size < (size = generic.size);) {
    for (const piece of pieces) if (mentions(piece).some((other) => generic.has(other))) generic.add(piece);
  }
  return generic;
}

function nameAll(pieces: Piece[], mentions: (piece: Piece) => Piece[]): Map<Piece, string> {
  const hidden = new Map(pieces.map((piece) => [piece, new Set<string>()]));
  for (const user of pieces) {
    for (const piece of new Set(mentions(user))) {
      if (piece !== user || piece.kind === "struct" || user.text.split(user.token).length > 2) {
        user.locals.forEach((name) => hidden.get(piece)!.add(name));
      }
    }
  }
  const taken = new Set<string>();
  // C++ also looks for a function beside the types of its arguments.
  const rivals = runtimeFunctions();
  const isContested = ({ kind, text }: Piece, name: string): boolean =>
    kind === "function" && rivals.has(name) &&
    !/\(((bool|int|[iu]\d+|double|Num\d*) \w+(, )?)*\) \{$/.test(text.split("\n")[0]);
  return new Map(pieces.map((piece) => {
    const name = freeName(
      piece.name,
      (wish) => taken.has(wish) || hidden.get(piece)!.has(wish) || isContested(piece, wish),
    );
    taken.add(name);
    return [piece, name];
  }));
}

/** The lines for some pieces, with declarations of those that are mentioned before they are defined. */
function section(pieces: Piece[], mentions: (piece: Piece) => Piece[], inTemplate: boolean): string[] {
  const early = new Set(pieces.flatMap((piece, i) => mentions(piece).filter((other) => pieces.indexOf(other) > i)));
  const qualified = ({ kind, text }: Piece): string =>
    kind === "struct" || (!inTemplate && (kind !== "function" || text.includes("\uE003INLINE "))) ? text : text.replace(
      /^(\uE002\d+\uE003)?(\[\[noreturn\]\] )?/,
      kind === "global" ? "static inline " : inTemplate ? "$&static " : "$&inline ",
    );
  return KINDS.flatMap((kind) => {
    const own = pieces.filter((piece) => piece.kind === kind);
    const declarations = own.filter((piece) => early.has(piece) && (kind === "struct" || !inTemplate))
      .map(({ text }) => text.split("\n")[0].replace(/( : .*)? \{$/, ";"));
    const isSpaced = kind === "struct" || kind === "function";
    const definitions = own.flatMap((piece) => [
      ...isSpaced ? [""] : [],
      ...piece.comments.filter((line) => line).map((line) => `// ${line}`),
      ...qualified(piece).split("\n"),
    ]);
    return [...own.length && (!isSpaced || declarations.length) ? [""] : [], ...declarations, ...definitions];
  });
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

/** The function that shows the collector every global that may point to something. */
function markGlobals(plain: Piece[], templated: Piece[], names: Map<Piece, string>, runtime: string): string {
  const roots = (pieces: Piece[], prefix: string): string[] =>
    pieces.filter(({ isRoot }) => isRoot).map((piece) => prefix + names.get(piece));
  const own = ["patterns", "thrown_text"].filter((name) => runtime.includes(name));
  const lines = [
    ["", [...own, ...roots(plain, "program::")]],
    ["if (fallback) ", roots(templated, "program::Program<i64, int>::")],
    ["else ", roots(templated, "program::Program<double, double>::")],
  ] as const;
  const body = lines.filter(([, list]) => list.length).map(([head, list]) => `  ${head}mark(${list.join(", ")});\n`);
  return `void js::mark_globals() {\n${body.join("")}}\n`;
}

/** One C++ file. */
export function link({ all, places, features }: Pieces, { switches, baked, collects, minify }: LinkOptions): string {
  const merged = mergeEqual(all, places);
  const known = new Map(all.map((piece) => [piece, mentionsOf(piece, merged)]));
  const mentions = (piece: Piece): Piece[] => known.get(piece)!;
  const pieces = inOrder(all[0], mentions);
  const generic = genericAmong(pieces, mentions);
  const names = nameAll(pieces, mentions);
  const [plain, templated] = [
    pieces.filter((piece) => !generic.has(piece)),
    pieces.filter((piece) => generic.has(piece)),
  ];

  const marked = [
    ...section(plain, mentions, false),
    ...!generic.size ? [] : [
      "",
      "// Num and Num32 are integers. If a number that was taken to be whole is not, it starts over with doubles.",
      "template <class Num, class Num32> struct Program {",
      ...section(templated, mentions, true).slice(1),
      "};",
    ],
  ].map((line) => line.replace(TOKEN, (_, number) => names.get(merged[number])!))
    .filter((line) => !minify || compact(line));
  const lines = marked.map((line) => line.replace(PLACE_MARK, ""));
  const program = (minify ? lines.map(compact) : indented(lines)).join("\n");
  const code = bareCode(lines.join("\n"));
  const types = [...new Set(["i64", ...code.match(RUNTIME_TYPES) ?? [], ...code.includes('""_s') ? ["String"] : []])]
    .sort();
  const macros = [...new Set(pieces.flatMap((piece) => [names.get(piece)!, ...piece.locals]))].filter(mayBeMacro);
  const start = names.get(all[0]);
  const hasSettings = code.includes("js::setting(");

  const runtime = runtimeFor([
    ...["run(", "print_place(", ...switches.CHECK_INDEX ? [] : ["explain_crashes("], ...types],
    ...features,
    ...collects
      ? ["collect(", ...pieces.some(({ isRoot }) => isRoot) || /RegExp|raise/.test(code) ? ["mark("] : []]
      : [],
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
    ...collects ? [markGlobals(plain, templated, names, runtime)] : [],
    ...hasSettings
      ? [
        "const char* js::baked(const char* name) {",
        ...Object.entries(baked).map(([name, value]) =>
          `  if (!strcmp(name, ${bytesLiteral(name)})) return ${bytesLiteral(value)};`
        ),
        '  return "";\n}\n',
      ]
      : [],
    placeTable(marked.map((line) => places[+([...line.matchAll(PLACE_MARK)][0]?.[1] ?? -1)])),
    "\n}  // namespace\n",
    "int main() {",
    ...switches.CHECK_INDEX ? [] : ["  js::explain_crashes();"],
    generic.size
      ? `  return js::run(program::Program<js::i64, int>::${start}, program::Program<double, double>::${start});`
      : `  return js::run(program::${start});`,
    "}\n",
  ].join("\n");
}
