/**
 * Turns what `wasm2c` writes for a sandbox into plain C++ for `runtime/`: static variables in place of an instance,
 * the source's own names, and typed access to memory. Only the program itself is kept, none of the support code.
 *
 * @module
 */
import { untag } from "./field_tags.ts";
import { fold } from "./fold.ts";
import { layOut } from "./layout.ts";

/** A program as C++. */
export interface Restyled {
  /** Variables and functions, the last of them `run()`. */
  code: string;
  /** What memory holds at the start. */
  segments: { address: number; bytes: number[] }[];
  /** The size of memory at the start, in pages of 64 KiB. */
  pages: number;
}

const FUNCTION = /^(\w+) (w2c_m_\w+)\((w2c_m\* instance[^)]*)\) \{\n((?:(?!#if).*\n)(?:.*\n)*?)\}\n/gm;
const MEMORY_ACCESS = /\b([if])(32|64)_(load|store)(\d*)(_[su])?_default32\(&\S+ \(u64\)\((\w+)\)(?: \+ (\d+)u?)?/g;

function asCalls(types: string[], operand: string): string {
  return types.join("(") + operand + ")".repeat(types.length - 1) + ";";
}

const REWRITES: [RegExp, string | ((...match: string[]) => string)][] = [
  [/^ +/gm, ""],
  [/^(FUNC_\w+;|#if .*\n.*\n#endif|[uf](32|64) var_[ijfd]\d[^;]*;)\n/gm, ""],
  [/ \/\*.*?\*\//g, ""],
  [/&instance->w2c_memory, |w2c_m\* instance(, )?|(?<=\()instance(->w2c_\w+_instance)?(, |(?=\)))/g, ""],
  [/\bI32_TRUNC_SAT_S_F(32|64)/g, "to_int"],
  [/\bwasm_quietf?/g, ""],
  [/instance->w2c_memory\.pages/g, "pages"],
  [
    /CALL_INDIRECT\(\S+ (\w+ \(\*\)\()void\*(?:, )?(.*?\)), \w+, (\w+), \S+module_instance(?:, )?/g,
    "(($1$2)table[$3])(",
  ],
  [/\bw2c_(?:element_|(?=system_|env_|checked_))/g, ""],
  [/(?<=\benv_\w+)0x2E/g, "_"],
  // Slot 32 of the floats would otherwise be called f32.
  [/\bvar_f(?=\d)/g, "r"],
  [/\bvar_/g, ""],
  [/\(u(?:32|64)\)\((\(s\d+\)\w+ [<>]=? \(s\d+\)\w+)\)/g, "$1"],
  // Casts become calls, so that an expression can take the place of their operand.
  [/\(([suf](?:8|16|32|64))\)(\w+)/g, "$1($2)"],
  [/((?:\([suf](?:8|16|32|64)\))+)(\(.*\));/g, (_, casts, operand) => asCalls(casts.match(/\w+/g)!, operand)],
  [/^(\w+:) $/gm, "$1;"],
];

function typedAccesses(code: string): string {
  return code.replace(MEMORY_ACCESS, (_, kind, bits, verb, narrow, sign, address, offset = "0") => {
    const type = `${kind === "f" ? "f" : sign === "_s" ? "s" : "u"}${narrow || bits}`;
    const field = untag(Number(offset));
    const name = verb === "load" && narrow ? `load${bits}` : verb;
    if (field) return `${name}<${type},${field.offset},${field.tag}>(${address}`;
    return `${name}<${type},${offset}>(${address}`;
  });
}

/** Gives each function and variable its name in the source. The number keeps it apart from all others, C++'s too. */
function namer(): (mangled: string) => string {
  const names = new Map<string, string>();
  return (mangled) => {
    if (!names.has(mangled)) {
      const plain = mangled.replace(/0x([\dA-F]{2})/g, (_, hex) => String.fromCharCode(parseInt(hex, 16)))
        .replace(/^w2c_(m_)?|<.*>/g, "").replace(/.*\//, "").replace(/[^a-z\d]+/gi, "_").replace(/^[_\d]+|_$/g, "");
      names.set(mangled, `${plain || "unnamed"}_${names.size}`);
    }
    return names.get(mangled)!;
  };
}

/** Restyles the header and source that `wasm2c` wrote for a module named `m`. */
export function restyle({ header, source }: { header: string; source: string }): Restyled {
  const nameOf = namer();
  const rename = (text: string) => text.replace(/\bw2c_m_\w+|instance->(w2c_\w+)/g, (all, own) => nameOf(own ?? all));
  const plain = (text: string) =>
    rename(REWRITES.reduce((text, [pattern, replacement]) => text.replace(pattern, replacement as string), text));
  const hasEffect = (expression: string) => /_\d+\(|table\[|\b(system|env|checked|wasm_rt)_/.test(expression);

  const functions = [...source.matchAll(FUNCTION)].map(([, result, name, parameters, body]) => ({
    name: nameOf(name),
    inLibrary: name.startsWith("w2c_m_0x7Elib"),
    signature: `${result} ${nameOf(name)}(${plain(parameters)})`,
    statements: fold(plain(typedAccesses(body).replace(/,\s*\n\s*/g, ", ")).trimEnd().split("\n"), hasEffect),
  }));
  const globals = [...header.matchAll(/^ +([uf](?:32|64)) (w2c_\w+);$/gm)].map(([, type, name]) => {
    const [, value] = new RegExp(`^ +instance->${name} = (.*);$`, "m").exec(source)!;
    return `static ${type} ${nameOf(name)} = ${plain(value)};`;
  });
  const table = [...source.matchAll(/\(wasm_rt_function_ptr_t\)wrap_(\w+)/g)].map(([, name]) => nameOf(name));
  const [, start] = /^void w2c_m_start\([^]*?(w2c_m_\w+)\(instance\)/m.exec(source)!;
  const { declarations, definitions } = layOut(functions, [...table, nameOf(start)]);

  return {
    code: [
      ...globals,
      ...declarations,
      `TABLE(${["0", ...table.map((name) => `(void*)${name}`)].join(", ")})`,
      ...definitions,
      `static void run() { CALL(${nameOf(start)}); }`,
    ].join("\n"),
    segments: [...source.matchAll(/LOAD_DATA\(instance->w2c_memory, (\d+)u, (\w+),/g)].map(([, address, name]) => ({
      address: Number(address),
      bytes: new RegExp(`${name}\\[\\] = \\{([^}]*)`).exec(source)![1].match(/0x\w+/g)!.map(Number),
    })),
    pages: Number(/wasm_rt_allocate_memory\(&instance->w2c_memory, (\d+)/.exec(source)![1]),
  };
}
