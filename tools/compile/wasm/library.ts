/** Changes to AssemblyScript's standard library, so that it behaves as JavaScript's does and compiles to faster C++. */

type Patch = [file: string, pattern: RegExp, replacement: string];

const ELEMENT_KINDS = ["i8", "u8", "i16", "u16", "i32", "u32", "f32", "f64"];
const KIND = `(${ELEMENT_KINDS.join("|")})`;
const ELEMENT_ADDRESS = String.raw`this\.dataStart \+ \(?<usize>index(?: << alignof<\w+>\(\)\))?`;

/** The C++ runtime reads and writes the elements of typed arrays, as a type that nothing else has. */
const ELEMENT_ACCESSORS = ELEMENT_KINDS.map((kind) => {
  const wide = kind === "u32" ? kind : kind[0] === "f" ? "f64" : "i32";
  return `
    type wide_${kind} = ${wide};
    @external("element", "get_${kind}") declare function get_${kind}(array: usize, index: i32): ${wide};
    @external("element", "set_${kind}") declare function set_${kind}(array: usize, index: i32, value: ${wide}): void;`;
}).join("");

const PATCHES: Patch[] = [
  // An element reads as a plain number, and a store cuts any number down to size.
  ["typedarray", new RegExp(String.raw`(__u?get\(index: i32\)): ${KIND} `, "g"), "$1: wide_$2 "],
  ["typedarray", /(__u?set\(index: i32, value): f32/g, "$1: f64"],
  [
    "typedarray",
    new RegExp(String.raw`(?<=__u?get\(.*\n(?:.*throw.*\n)? +return )load<${KIND}>\(${ELEMENT_ADDRESS}\)`, "g"),
    "get_$1(changetype<usize>(this), index)",
  ],
  [
    "typedarray",
    new RegExp(String.raw`(?<=__u?set\(.*\n(?:.*throw.*\n)? +)store<${KIND}>\(${ELEMENT_ADDRESS}`, "g"),
    "set_$1(changetype<usize>(this), index",
  ],
  ["typedarray", /(fill\(value): f32([^]*?this\.length, )value/, "$1: f64$2f32(value)"],
  ["typedarray", /$/, ELEMENT_ACCESSORS],
  // A store just past the end of an array makes it longer, with or without bounds checks.
  [
    "array",
    /(?=@operator\("\[\]="\))/,
    `@operator("{}=") private __uset(index: i32, value: T): void { this.__set(index, value); }\n`,
  ],
  // Without a collector, memory is new to the program and so zero already. Pages cost nothing until they are used.
  ["arraybuffer", /if \(ASC_RUNTIME != Runtime\.Incremental\)/g, "if (false)"],
  ["rt/stub", /(?=offset = changetype<usize>\(block\);)/, "memory.fill(ptr, 0, block.mmInfo); block.mmInfo = 0;\n"],
  ["rt/stub", /else if \(isLast\)/, "else if (false)"],
  // The library's conversions between floats and text are sometimes off in the last digit. C's are exact.
  [
    "util/number",
    /let len = grisu2\(.*/,
    "let found = shortest(value, buffer + (sign << 1)), len = sign + (found & 255); _K = found >> 8;",
  ],
  ["util/number", /$/, `\n@external("env", "shortest") declare function shortest(value: f64, digits: usize): i32;`],
  ["util/string", /let savedPtr = ptr;[^]*?\n\}/, "return sign * decimal(ptr, len);\n}"],
  ["util/string", /$/, `\n@external("env", "decimal") declare function decimal(text: usize, length: i32): f64;`],
  // A whole float prints as 3, not 3.0.
  ["util/number", /return (length|kk) \+ 2;(?=\n {2}\}(?:\n\n {2}let kk| else if \(kk > 0))/g, "return $1;"],
  ["util/number", /return "0\.0";/, `return "0";`],
  ["util/number", /(CharCode\._0, {2}4\);\s+return) 3/, "$1 1"],
];

/** Applies the changes to the compiler's table of library sources. */
export function patchLibrary(files: Record<string, string>): void {
  for (const [file, pattern, replacement] of PATCHES) {
    const patched = files[file].replace(pattern, replacement);
    if (patched === files[file]) throw new Error(`AssemblyScript's ${file}.ts has changed: ${pattern} is not in it`);
    files[file] = patched;
  }
}
