/** Samples a solver as C++: sampler.cpp notes the stacks, and addr2line reads them by the C++'s `#line` directives. */
import { spawnSync } from "node:child_process";
import { join } from "@std/path";
import { digest } from "../base/digest.ts";
import { UsageError } from "../base/errors.ts";
import { kindOf } from "../base/files.ts";
import { tempFolder } from "../base/temp_folder.ts";
import { binaryOf } from "../compile/cpp/binary.ts";
import { cachedTranslation } from "../compile/cpp/cached.ts";
import { findCompiler, LOCAL_FLAGS, noCompiler } from "../compile/cpp/compiler.ts";
import { withdrawnFor } from "../compile/cpp/withdrawn.ts";
import { isScript } from "../problem/paths.ts";
import type { Sample, Sampler } from "./sample.ts";

const SAMPLER = join(import.meta.dirname!, "sampler.cpp");

/** A function of the C++, and its place by the `#line` directives. */
interface Frame {
  name: string;
  file: string;
  line: number;
}

function stacksIn(file: string): bigint[][] {
  const bytes = kindOf(file) ? Deno.readFileSync(file) : new Uint8Array();
  const stacks: bigint[][] = [[]];
  for (const address of new BigUint64Array(bytes.buffer, 0, bytes.length >> 3)) {
    const stack = stacks.at(-1)!;
    // A caller's address is just past its call, and may be on the next line.
    if (address !== 0n) stack.push(stack.length === 0 ? address : address - 1n);
    else stacks.push([]);
  }
  return stacks.slice(0, -1);
}

/** The frames at each address, from the innermost inlined one outwards. */
function resolve(binary: string, addresses: bigint[]): Map<bigint, Frame[]> {
  const input = addresses.map((address) => `${address.toString(16)}\n`).join("");
  const args = ["--addresses", "--functions", "--inlines", "--demangle", "--exe", binary];
  const { error, stdout } = spawnSync("addr2line", args, { input, encoding: "utf8", maxBuffer: Infinity });
  if (error) throw new UsageError("profile --engine native needs addr2line; get it with `sudo apt install binutils`");
  const answers = stdout.split(/^0x\w+\n/m).slice(1).map((text) =>
    Array.from(
      text.matchAll(/(.*)\n(.*):([\d?]+).*\n/g),
      ([, name, file, line]) => ({ name, file, line: Number(line) }),
    )
  );
  return new Map(addresses.map((address, index) => [address, answers[index]]));
}

export const sample: Sampler = async (entry, { checked, run }) => {
  if (Deno.build.os !== "linux") throw new UsageError("profile --engine native needs Linux or WSL; use --engine js");
  const compiler = await findCompiler();
  if (!compiler) throw noCompiler();
  const { code } = await cachedTranslation(entry, { checked, withdrawn: withdrawnFor(entry), lineDirectives: true });
  // The sampler's digest makes it part of the key under which the build is cached. Older addr2line misreads DWARF 5.
  const flags = [
    ...LOCAL_FLAGS,
    "-gdwarf-4",
    "-g1",
    "-no-pie",
    SAMPLER,
    `-DSAMPLER=${digest(Deno.readFileSync(SAMPLER))}`,
  ];
  const binary = await binaryOf(code, compiler, flags);
  using folder = tempFolder();
  const file = join(folder.path, "samples");
  const execution = await run({ argv: [binary], environment: { PROFILE_SAMPLES_FILE: file } });

  const stacks = stacksIn(file);
  const frames = resolve(binary, [...new Set(stacks.flat())]);
  const samples = stacks.map((addresses): Sample => {
    const own = addresses.flatMap((address) => frames.get(address)!);
    const stack = own.filter(({ file, line }) => isScript(file) && line > 0).map(({ file, line }) => ({
      path: file,
      line,
    }));
    return { stack, isCollecting: own.some(({ name }) => /\bgc::/.test(name)) };
  });
  return { execution, samples };
};
