import { MEMORY_BASE } from "./field_tags.ts";
import { restyle, type Restyled } from "./restyle.ts";
import type { Source } from "./sources.ts";
import { wasm2c } from "./wasm2c.ts";
import { toWebAssembly } from "./webassembly.ts";

/** The files in `runtime/`, in the order in which they build on each other. */
const RUNTIME = ["prelude", "memory", "arithmetic", "host", "copies"];
/** Segments with fewer zero bytes than this between them are written as one. */
const SEGMENT_GAP = 48;
const LITERAL_BYTES_PER_LINE = 64;

/** How to build a C++ program. */
export interface CppOptions {
  /** Whether to keep the bounds checks. */
  checked: boolean;
  /** Values for settings that the environment does not give, by their name without `PODIUM_`. */
  baked: Record<string, string>;
}

/** One self-contained C++ file for a portable program. Needs no C++ compiler. */
export async function toCpp(sources: Source[], { checked, baked }: CppOptions): Promise<string> {
  const { code, segments, pages } = restyle(await wasm2c(await toWebAssembly(sources, checked)));
  const text = (value: string) => literal(new TextEncoder().encode(value));
  return [
    ...RUNTIME.map((part) =>
      Deno.readTextFileSync(new URL(`runtime/${part}.hpp`, import.meta.url)).replaceAll("\r", "")
    ),
    `// ---- The program.\n\n${code}\n`,
    "static const char* baked(const char* name) {",
    ...Object.entries(baked).map(([name, value]) => `  if (!strcmp(name, ${text(name)})) return ${text(value)};`),
    `  return "";\n}\n`,
    "int main() {",
    "  explain_crashes();",
    `  reserve_memory(${MEMORY_BASE}, ${pages});`,
    ...merged(segments).map(({ address, bytes }) => `  place(${address}, ${literal(bytes)}, ${bytes.length});`),
    "  run();",
    "}\n",
  ].join("\n");
}

/** A comment that says how the C++ was made, and holds all of its source. */
export function listing(sources: Source[]): string {
  const lines = [
    "The program is the TypeScript below. AssemblyScript compiled it to WebAssembly, and wasm2c that to the C++ which",
    "follows it, after a short runtime of Podium's.",
    ...sources.flatMap(({ label, listing }) => ["", `======== ${label} ========`, ...listing.trimEnd().split("\n")]),
    "",
    "======== end of the source ========",
  ];
  return lines.map((line) => `// ${line}`.trimEnd() + "\n").join("") + "\n";
}

function merged(segments: Restyled["segments"]): Restyled["segments"] {
  const runs: Restyled["segments"] = [];
  for (const { address, bytes } of segments) {
    const last = runs.at(-1);
    const gap = last ? address - last.address - last.bytes.length : -1;
    if (last && gap >= 0 && gap < SEGMENT_GAP) last.bytes = last.bytes.concat(Array(gap).fill(0), bytes);
    else runs.push({ address, bytes });
  }
  return runs;
}

function literal(bytes: ArrayLike<number>): string {
  let text = "";
  for (let i = 0; i < bytes.length; i++) {
    const letter = String.fromCharCode(bytes[i]);
    const beforeDigit = bytes[i + 1] >= 48 && bytes[i + 1] <= 57;
    if (i > 0 && i % LITERAL_BYTES_PER_LINE === 0) text += `"\n    "`;
    text += /(?![\\"?])[ -~]/.test(letter) ? letter : `\\${bytes[i].toString(8).padStart(beforeDigit ? 3 : 1, "0")}`;
  }
  return `"${text}"`;
}
