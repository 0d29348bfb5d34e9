import { join } from "@std/path";
import { existsSync } from "node:fs";
import { digest } from "../../base/digest.ts";
import { cachePath } from "../../base/places.ts";
import { Refusal } from "../refusal.ts";
import { compile, findCompiler, LOCAL_FLAGS, noCompiler } from "./compiler.ts";
import { readSources } from "./sources.ts";

/** The text of the build itself and the versions it uses, so that a change to either makes a new binary. */
function buildCode(): string[] {
  const files = ["./", "runtime/"].map((way) => new URL(way, import.meta.url)).flatMap((folder) =>
    [...Deno.readDirSync(folder)].filter(({ isFile }) => isFile).map(({ name }) => new URL(name, folder))
  );
  return [
    ...files.sort().map((file) => Deno.readTextFileSync(file)),
    ...["assemblyscript", "wabt"].map((name) => import.meta.resolve(name)),
  ];
}

/**
 * The path of an executable of the portable program at `entry`, built unless the cache has it. The file never changes
 * afterwards, and its C++ lies beside it as `solver.cpp`. With `checked`, an index out of range ends the program.
 */
export async function nativeBinary(entry: string, { checked }: { checked: boolean }): Promise<string> {
  const sources = readSources(entry);
  const compiler = await findCompiler();
  if (!compiler) throw noCompiler();
  const inputs = [sources.map(({ label, code }) => [label, code]), checked, compiler, Deno.build.target, buildCode()];
  const folder = cachePath("native", digest(JSON.stringify(inputs)).slice(0, 24));
  const name = Deno.build.os === "windows" ? "solver.exe" : "solver";
  const binary = join(folder, name);
  if (existsSync(binary)) return binary;

  // Named by URL, or Deno would load AssemblyScript for a cache hit too.
  const { toCpp }: typeof import("./cpp.ts") = await import(new URL("cpp.ts", import.meta.url).href);
  const cpp = await toCpp(sources, { checked, baked: {} });
  await Deno.mkdir(folder, { recursive: true });
  // Built aside and renamed, so that builds at the same time never see half a file.
  const scratch = await Deno.makeTempDir({ dir: folder });
  try {
    await Deno.writeTextFile(join(scratch, "solver.cpp"), cpp);
    const complaint = await compile(compiler, LOCAL_FLAGS, join(scratch, "solver.cpp"), join(scratch, name));
    await Deno.rename(join(scratch, "solver.cpp"), join(folder, "solver.cpp"));
    if (complaint) throw new Refusal(`${join(folder, "solver.cpp")}: ${complaint}`);
    if (!existsSync(binary)) await Deno.rename(join(scratch, name), binary);
  } finally {
    await Deno.remove(scratch, { recursive: true });
  }
  return binary;
}
