/** Flags that make a build quicker and leave its machine code the same: precompiled headers, and a faster linker. */
import { existsSync } from "node:fs";
import { delimiter, join } from "@std/path";
import { cacheEntry } from "../../base/cache.ts";
import { digest } from "../../base/digest.ts";
import { writeWhole } from "../../base/files.ts";
import { wasInterrupted } from "../../base/interrupt.ts";
import { compilerEnvironment } from "../../process/compiler.ts";
import { type Compiler, compileWhole } from "./compiler.ts";

/** The lines that every translation starts with. */
const HEADERS = new URL("./runtime/headers.hpp", import.meta.url);
const LINKERS = ["lld", "gold"];

/** GCC reads the header itself if its precompiled form is missing or no longer fits. Clang would stop. */
function takesHeader({ version }: Compiler): boolean {
  return !/clang/i.test(version);
}

/** What to add to `flags` to build `code`. It is prepared once for each compiler and set of flags. */
export async function shortcutsFor(code: string, compiler: Compiler, flags: string[]): Promise<string[]> {
  const headers = Deno.readTextFileSync(HEADERS);
  const path = Deno.build.os === "linux" ? Deno.env.get("PATH")?.split(delimiter) : undefined;
  const linker = LINKERS.find((name) => path?.some((folder) => existsSync(join(folder, `ld.${name}`))));
  const key = JSON.stringify([headers, linker, compiler, flags, compilerEnvironment()]);
  const folder = cacheEntry("native", digest(key).slice(0, 24));
  const [header, trial, done] = ["headers.hpp", "trial", "done"].map((name) => join(folder, name));
  const linkerFlag = `-fuse-ld=${linker}`;
  if (!existsSync(done)) {
    writeWhole(header, headers);
    writeWhole(`${trial}.cpp`, "int main() {}\n");
    await Promise.all([
      takesHeader(compiler) && compileWhole(compiler, [...flags, "-c", "-x", "c++-header"], header, `${header}.gch`),
      // A linker that is installed may not be for this compiler's target.
      linker && compileWhole(compiler, [linkerFlag], `${trial}.cpp`, trial),
    ]);
    if (!wasInterrupted()) writeWhole(done, "");
  }
  // Other C++ must not get the headers' pragmas.
  const hasHeaders = code.includes(headers.match(/.*/)![0]) && existsSync(`${header}.gch`);
  return [...hasHeaders ? ["-include", header] : [], ...existsSync(trial) ? [linkerFlag] : []];
}
