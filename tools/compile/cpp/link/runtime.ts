/**
 * Takes from `runtime/` only what a program uses. A declaration is kept if its name is mentioned, and an overload or
 * operator only if the types of its parameters are too. A line that ends in `// with NAME` also needs that name, and
 * one that ends in `// with !NAME` needs its absence.
 *
 * A name is written `name` for a type or a variable, `name(` for a function and `.name(` for a method.
 */
import { bareCode, compact, namesIn } from "./text.ts";

/** The files, in the order in which they build on each other. */
const FILES = [
  ...["process", "memory", "maybe", "function", "iterator", "sort", "sequence", "array", "typed_array", "number"],
  ...["bigint", "string", "text", "value", "map", "side_tables", "pattern", "regexp", "console", "start"],
];
const CONDITION = / {2}\/\/ with (!?\w+)$/;

/** A declaration. */
interface Unit {
  lines: string[];
  /** A mention of any of these brings it in. One without names, such as an operator, needs no mention. */
  names: string[];
  /** It is left out unless all of these are mentioned. */
  conditions: string[];
  /** The types of its parameters, which it needs if it is one of several with its name. */
  parameters: string[];
  /** For a struct, what stands between `lines` and its closing brace. */
  members?: Unit[];
  isMember: boolean;
}

/** The text of one file of the runtime. */
export function runtimeFile(name: string): string {
  return Deno.readTextFileSync(new URL(`../runtime/${name}.hpp`, import.meta.url)).replaceAll("\r", "");
}

function parse(lines: string[], owner?: string): Unit[] {
  const units: Unit[] = [];
  let [start, depth] = [0, 0];
  lines.forEach((line, i) => {
    const code = bareCode(line).trim();
    depth += code.split("{").length - code.split("}").length;
    if (!code && start === i) start++;
    if (depth || !/[;}]$/.test(code)) return;
    units.push(unitOf(lines.slice(start, i + 1), owner));
    start = i + 1;
  });
  return units;
}

function unitOf(lines: string[], owner?: string): Unit {
  const unit: Unit = {
    lines,
    names: [],
    conditions: CONDITION.exec(lines[0])?.slice(1) ?? [],
    parameters: [],
    isMember: !!owner,
  };
  const head = bareCode(lines[0]).trim().replace(/^template <(?:[^<>]|<(?:[^<>]|<[^<>]*>)*>)*> /, "")
    .replace(/__attribute__\(\(.*?\)\)+ |\[\[\w+\]\] /g, "");
  const [, keyword, outer, type] = /^(struct|using|enum) (?:(\w+)::)?(\w+)/.exec(head) ?? [];
  if (outer) unit.conditions.push(outer);
  if (keyword === "enum") return { ...unit, names: owner ? [] : head.match(/\b[A-Z]\w+/g)! };
  if (keyword && !head.endsWith("{")) return { ...unit, names: [type] };
  if (keyword) return { ...unit, lines: [lines[0]], names: [type], members: parse(lines.slice(1, -1), type) };
  const [, holder, name, parameters] = /^[^=({]*?(?:(\w+)::)?(operator[^(]+|~?\w+)\((?!\*)([^)]*)/.exec(head) ?? [];
  if (!name) {
    const declared = [...head.replace(/(<.*>)? = .*/, ";").matchAll(/(\w+)(?:[,;[]|\)\()/g)].map(([, name]) => name);
    return { ...unit, names: owner && !head.startsWith("static") ? [] : declared };
  }
  if (holder) unit.conditions.push(holder);
  const isImplicit = name.startsWith("operator") || name.replace("~", "") === owner;
  const names = isImplicit ? [] : [`${owner || holder ? "." : ""}${name}(`];
  return { ...unit, names, parameters: owner || holder ? [] : parameters.match(/\b([A-Z][a-z]\w+|i128)/g) ?? [] };
}

let parsed: Unit[] | undefined;

function allUnits(): Unit[] {
  return parsed ??= FILES.flatMap((name) => parse(runtimeFile(name).split("\n")));
}

/** The names of the runtime's functions. */
export function runtimeFunctions(): Set<string> {
  return new Set(
    allUnits().flatMap(({ names }) => names).filter((name) => /^\w+\($/.test(name)).map((name) => name.slice(0, -1)),
  );
}

/** The part of the runtime that is needed for `wanted`. */
export function runtimeFor(wanted: Iterable<string>): string {
  const units = allUnits();
  const declared = Map.groupBy(units.flatMap(({ names }) => names), (name) => name);
  const used = new Set(wanted);
  const isUsed = (name: string): boolean =>
    name[0] === "!" ? !isUsed(name.slice(1)) : used.has(name) || used.has(`${name}(`) || used.has(`.${name}(`);
  const write = ({ lines, names, conditions, parameters, members, isMember }: Unit): string => {
    const isOverload = !names.length || (declared.get(names[0])?.length ?? 0) > 1;
    const needs = [...conditions, ...isOverload ? parameters.filter((type) => declared.has(type)) : []];
    if ((names.length && !names.some((name) => used.has(name))) || !needs.every(isUsed)) return "";
    const own = lines.filter((line) => !CONDITION.test(line) || isUsed(CONDITION.exec(line)![1]));
    // Declaring a function does not count as a mention of it.
    const code = own.join("\n").replace(names[0]?.endsWith("(") ? names[0].replace(".", "") : "", " (");
    for (const name of namesIn(code, isMember)) used.add(name);
    const text = own.map(compact).map((line) => line.startsWith("#") ? `\n${line}\n` : line.replace(/\w$/, "$& ")).join(
      "",
    );
    return members ? `${text}\n${members.map(write).join("")}};\n` : `${text}\n`;
  };
  for (;;) {
    const size = used.size;
    const text = units.map(write).join("");
    if (used.size === size) return text.replaceAll("\n\n", "\n");
  }
}
