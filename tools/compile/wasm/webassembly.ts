import { type DiagnosticMessage, Module } from "assemblyscript";
import asc from "assemblyscript/asc";
import binaryen from "assemblyscript/binaryen";
import { type Diagnostic, lineAt } from "../refusal.ts";
import { addChecks, CHECKED } from "./checked.ts";
import { MEMORY_BASE, tagFields } from "./field_tags.ts";
import { withHint } from "./hints.ts";
import { hook } from "./hook.ts";
import { patchLibrary } from "./library.ts";
import { trimShadowStack } from "./shadow_stack.ts";
import { notPortable, type Source } from "./sources.ts";
import { closeSilentDifferences } from "./strictness.ts";

/** Imports the entry, so that what the entry exports for its tests is not kept in the program. */
const ROOT = "podium/root.ts";
/** `DiagnosticCategory.Error`, which as a constant enum cannot be imported. */
const ERROR = 3;
const NO_COLLECTOR = /^\s*\/\/ podium: no-gc\s*$/m;
/** The collector's record of live references; enough for deeper recursion than JavaScript allows. */
const SHADOW_STACK_BYTES = 2 << 20;

patchLibrary(asc.libraryFiles);
closeSilentDifferences();
addChecks();
trimShadowStack();
// Functions stay functions, for the sake of profiles and of whoever reads the C++.
hook(Module, "setOneCallerInlineMaxSize", () => binaryen.setOneCallerInlineMaxSize(0));

/** Compiles a program, whose entry is the first source. Throws a `Refusal` for code that is not portable. */
export async function toWebAssembly(sources: Source[], checked: boolean): Promise<Uint8Array> {
  const files = new Map(sources.map(({ label, code }) => [label, code]));
  files.set(ROOT, `import "../${sources[0].label.slice(0, -3)}";`);
  const complaints: Diagnostic[] = [];
  let wasm: Uint8Array | undefined;
  const { error, stderr } = await asc.main([
    ROOT,
    ...["--outFile", "m.wasm", "--exportStart", "start", "--debug", "--memoryBase", `${MEMORY_BASE}`],
    // The C++ compiler does the inlining; doing it here as well would only make the file larger.
    ...["--optimizeLevel", "2", "--shrinkLevel", "0", "--noAssert", "--runPasses", "untee"],
    ...(checked ? ["--use", `${CHECKED}=1`] : ["--uncheckedBehavior", "always"]),
    ...(NO_COLLECTOR.test(sources[0].text) ? ["--runtime", "stub"] : ["--stackSize", `${SHADOW_STACK_BYTES}`]),
  ], {
    readFile: (name) => files.get(name.replace(/^\.\//, "")) ?? null,
    writeFile: (_name, contents) => void (wasm = contents as Uint8Array),
    listFiles: () => [],
    reportDiagnostic: (diagnostic) => complaints.push(...complaintOf(diagnostic as DiagnosticMessage, sources)),
    transforms: [{ afterCompile: tagFields } as never],
  });
  if (wasm && !error) return wasm;
  if (complaints.length > 0) throw notPortable(complaints);
  const message = `AssemblyScript gave up: ${stderr.toString().trim() || error?.message}`;
  throw notPortable([{ module: sources[0], line: 1, message }]);
}

function complaintOf({ category, message, range, relatedRange }: DiagnosticMessage, sources: Source[]): Diagnostic[] {
  if (category !== ERROR) return [];
  for (const place of [range, relatedRange]) {
    const source = sources.find(({ label }) => label === place?.source.normalizedPath);
    if (source) return [{ module: source, line: lineAt(source.code, place!.start), message: withHint(message) }];
  }
  return [];
}
