/**
 * Takes from `runtime/` only what a program uses. A declaration, or a method, is linked if linked code refers to it; an
 * overload, an operator or a specialisation only if the types in its signature are linked too. What else a piece of
 * code needs it declares itself, with `#if SWITCH` or `#if USES(name)`, which are decided here.
 */
import { type Condition, parseParts, type Part, referencesIn, type Run } from "./parts.ts";
import { type Section, shorten } from "./shorten.ts";
import { compactTokens, LONG_LINE, type Token, tokenise } from "./text.ts";

/** How the runtime behaves. A switch that is left out is off. */
export interface Switches {
  /** Whether there is a collector. Without one, nothing is freed. */
  COLLECTS?: boolean;
  /** Whether the program assigns pointers to fields with `js::store`, so that most collections can skip old cells. */
  BARRIERS?: boolean;
  /** Whether to collect at every allocation, which tests the collector. */
  COLLECT_ALWAYS?: boolean;
  /** Whether `items[index]` checks its index. */
  CHECK_INDEX?: boolean;
  /** Whether a bad index there ends the program with a message, in place of starting it over. */
  REPORT_INDEX?: boolean;
  /** Whether the runtime's errors are thrown, in place of ending the program. */
  CATCHES?: boolean;
  /** Whether each CR before a LF is dropped from the input. */
  DROPS_CR?: boolean;
  /** Whether to keep the comments and the layout of the source. */
  readable?: boolean;
}

/** The files, in the order in which they build on each other. */
const FILES = [
  ...["base", "streams", "clock", "memory", "maybe", "number", "sort", "sequence", "array", "typed_array", "string"],
  ...["cells", "encoding", "format", "parse", "unicode", "limbs", "bigint", "bigint_text", "value", "table", "sparse"],
  ...["pattern_syntax", "pattern", "console", "errors", "start"],
];

/** The types that a program names without `js::`. */
export const RUNTIME_TYPES: string[] = [
  ...["i64", "u64", "i128", "BigInt", "Nullish", "Maybe", "Optional", "Value", "String", "Function", "Pattern"],
  ...["Index", "Array", "InlineArray", "Sparse", "Table", "Int8Array", "Uint8Array", "Int16Array", "Uint16Array"],
  ...["Int32Array", "Uint32Array", "Float32Array", "Float64Array", "BigInt64Array", "BigUint64Array"],
];

function runtimeFile(name: string): string {
  return Deno.readTextFileSync(new URL(`../runtime/${name}.hpp`, import.meta.url)).replaceAll("\r", "");
}

let parsed: Part[] | undefined;

function runtimeParts(): Part[] {
  return parsed ??= FILES.flatMap((name) => parseParts(`\n${runtimeFile(name)}`));
}

function allParts(parts: Part[]): Part[] {
  return parts.flatMap((part) => [part, ...allParts(part.members ?? [])]);
}

/** The names of the runtime's functions. */
export function runtimeFunctions(): Set<string> {
  return new Set(runtimeParts().filter(({ symbols }) => symbols[0]?.endsWith("()")).map(({ name }) => name));
}

function referencesOf(run: Run, { owner }: Part): string[] {
  return run.references ??= referencesIn(run.tokens, (name, isCall) => {
    if (!isCall) return [name];
    const isMethod = owner?.members?.some((member) => member.name === name && member.symbols.length);
    return isMethod ? [`${owner!.name}.${name}()`] : [name, `${name}()`];
  });
}

/** The state of linking one program. */
class Linker {
  readonly #linked = new Set<Run>();
  /** The switches that are on, and the names of the linked parts. */
  readonly #facts: Set<string>;
  readonly #referenced: Set<string>;
  readonly #types = new Set(runtimeParts().filter(({ isType }) => isType).map(({ name }) => name));
  readonly #bySymbol = Map.groupBy(runtimeParts(), ({ symbols }) => symbols[0]);

  constructor(references: string[], switches: Switches) {
    this.#referenced = new Set(references);
    this.#facts = new Set(Object.entries(switches).filter(([, isOn]) => isOn).map(([name]) => name));
    for (let size = -1; size < this.#linked.size;) {
      size = this.#linked.size;
      this.#visit(runtimeParts());
    }
  }

  #holds(condition: Condition): boolean {
    return condition.every((terms) => terms.some(({ name, isNegated }) => this.#facts.has(name) !== isNegated));
  }

  #isWanted({ symbols, signature, owner, runs }: Part): boolean {
    if (symbols.length && !symbols.some((symbol) => this.#referenced.has(symbol))) return false;
    const isOverload = !owner && (this.#bySymbol.get(symbols[0])?.length ?? 0) > 1;
    if (isOverload && signature.some((name) => this.#types.has(name) && !this.#referenced.has(name))) return false;
    return this.#holds(runs[0].condition);
  }

  #visit(parts: Part[]): void {
    for (const part of parts.toReversed()) {
      if (!this.#linked.has(part.runs[0]) && !this.#isWanted(part)) continue;
      if (part.symbols.length) this.#facts.add(part.name);
      for (const run of part.runs) {
        if (this.#linked.has(run) || !this.#holds(run.condition)) continue;
        this.#linked.add(run);
        for (const symbol of referencesOf(run, part)) this.#referenced.add(symbol);
      }
      if (part.members) this.#visit(part.members);
    }
  }

  /** The code of those `parts` that are linked. */
  sectionsOf(parts: Part[], outer?: Section): Section[] {
    return parts.filter((part) => this.#isWanted(part)).flatMap(({ runs, isFunction, members, closing }) => {
      const tokens = ([] as Token[]).concat(
        ...runs.filter((run) => this.#holds(run.condition)).map((run) => run.tokens),
      );
      const head = { tokens, isFunction, outer };
      return members ? [head, ...this.sectionsOf(members, head), { tokens: closing!, isFunction }] : [head];
    });
  }
}

/** What the rest of the file may name, though the program's text does not. */
const INTERFACE = [
  "run()",
  "print_place()",
  "mark()",
  "mark_globals()",
  "baked_setting()",
  "size()",
  "code",
  "scope",
  "gc",
];

function wrapped(tokens: Token[]): string {
  const lines: Token[][] = [[]];
  let length = 0;
  for (const token of tokens) {
    lines.at(-1)!.push(token);
    length = token.kind === "directive" ? 0 : length + token.text.length;
    if (length < LONG_LINE || token.text !== ";") continue;
    lines.push([]);
    length = 0;
  }
  return lines.map((line) => `${compactTokens(line)}\n`).join("");
}

/**
 * The lines that start the file, and the parts of the runtime that `program` needs, to go inside `namespace js`. The
 * program refers to them as `js::name`, as methods, or by the names of {@linkcode RUNTIME_TYPES}.
 */
export function runtimeFor(program: string, switches: Switches): { headers: string; code: string } {
  const tokens = tokenise(program);
  const references = referencesIn(tokens, (name) => RUNTIME_TYPES.includes(name) ? [name] : []);
  if (/[\w)\]]\[(?!\]|1\] = )/.test(program)) references.push("[");
  const sections = new Linker(["run()", "print_place()", ...references], switches).sectionsOf(runtimeParts());
  const headers = runtimeFile("headers");
  if (switches.readable) {
    return {
      headers,
      code: `${sections.flatMap(({ tokens }) => tokens).map(({ before, text }) => before + text).join("")}\n`,
    };
  }
  const defined = new Set(allParts(runtimeParts()).flatMap(({ symbols }) => symbols));
  const kept = references.filter((symbol) => defined.has(symbol)).map((symbol) => symbol.replace(".", ""));
  // By argument-dependent lookup, the program's calls would also find a function that had been given the same name.
  const called = new Set(tokens.filter((_, i) => tokens[i + 1]?.text === "(").map(({ text }) => text));
  return {
    headers: wrapped(tokenise(headers)),
    code: wrapped(shorten(sections, new Set([...INTERFACE, ...RUNTIME_TYPES, ...kept]), called)),
  };
}
