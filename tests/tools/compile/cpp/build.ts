import { assertEquals } from "@std/assert";
import { join } from "@std/path";
import { compile, findCompiler } from "../../../../tools/compile/cpp/compiler.ts";
import { translate } from "../../../../tools/compile/cpp/translate.ts";
import { denoProgram } from "../../../../tools/solver/program.ts";
import { scratch } from "../../../support/podium.ts";
import { run } from "../../bundle/run.ts";

export const FIXTURES = join(import.meta.dirname!, "fixtures");

/** Undefined behaviour ends the program, which needs no library of the sanitiser's. */
export const SANITISED = ["-O0", "-fsanitize=undefined,float-cast-overflow", "-fsanitize-undefined-trap-on-error"];

/** Builds a program in a folder of its own. Unless told otherwise, it collects garbage at every allocation. */
export async function build(entry: string, { flags = SANITISED, collectAlways = true } = {}) {
  const { code } = translate(entry, { checked: false, collectAlways });
  const folder = scratch({ "a.cpp": code });
  const failure = await compile(
    (await findCompiler())!,
    ["-std=c++17", ...flags],
    folder.join("a.cpp"),
    folder.join("a"),
  );
  assertEquals(failure, undefined);
  return {
    code,
    binary: folder.join("a"),
    run: (input = "") => run([folder.join("a")], input),
    [Symbol.dispose]: () => folder[Symbol.dispose](),
  };
}

/** Checks that a program prints the same in both engines, on each input. */
export async function assertAgrees(entry: string, inputs = [""], options = {}) {
  using program = await build(entry, options);
  for (const input of inputs) {
    const [source, native] = await Promise.all([run(denoProgram(entry).argv, input), program.run(input)]);
    assertEquals(source.code, 0, source.stderr);
    assertEquals([native.code, native.stderr, ...native.stdout.split("\n")], [
      0,
      source.stderr,
      ...source.stdout.split("\n"),
    ]);
  }
}

/** The part of a C++ file that is the program itself. */
export function programIn(code: string) {
  return /^namespace program \{\n.*\n\n([^]*)\n\n\} {2}\/\/ namespace program/m.exec(code)![1];
}
