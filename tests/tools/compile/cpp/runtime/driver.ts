import { assertEquals } from "@std/assert";
import { compile, findCompiler } from "../../../../../tools/compile/cpp/compiler.ts";
import { runtimeFor, type Switches } from "../../../../../tools/compile/cpp/link/runtime.ts";
import { scratch } from "../../../../support/scratch.ts";

/** Undefined behaviour ends the program, which needs no library of the sanitiser's. */
const SANITISED = ["-O0", "-fsanitize=undefined,float-cast-overflow", "-fsanitize-undefined-trap-on-error"];

/** One file of a hand-written program and the runtime. The program defines `first`, and perhaps `second`. */
export function linkDriver(program: string, switches: Switches) {
  const { headers, code } = runtimeFor(program, switches);
  return `${headers}namespace {\nnamespace js {\n${code}void print_place(int line) { fprintf(stderr, "%d: ", line); }
${switches.COLLECTS && !program.includes("js::mark_globals") ? "void mark_globals() {}" : ""}
}\nusing namespace js;\n#line 1\n${program}\n}
int main() { return js::run(first${program.includes("void second()") ? ", second" : ""}); }\n`;
}

/** The program of that name in this folder. */
export function driverSource(name: string) {
  return Deno.readTextFileSync(new URL(`${name}.cpp`, import.meta.url));
}

/** Builds one of them. */
export async function buildDriver(name: string, switches: Switches, flags = SANITISED) {
  const folder = scratch({ "a.cpp": linkDriver(driverSource(name), switches) });
  const binary = folder.join("a");
  assertEquals(
    await compile((await findCompiler())!, ["-std=c++17", ...flags], folder.join("a.cpp"), binary),
    undefined,
  );
  return { binary, folder, [Symbol.dispose]: () => folder[Symbol.dispose]() };
}
