import { join } from "@std/path";
import { createRequire } from "node:module";
import process from "node:process";

/** Translates a WebAssembly module, which it calls `m`, to a C header and source with WABT's `wasm2c`. */
export async function wasm2c(wasm: Uint8Array): Promise<{ header: string; source: string }> {
  const script = new URL("bin/wasm2c", import.meta.resolve("wabt"));
  const folder = await Deno.makeTempDir({ prefix: "podium-" });
  try {
    await Deno.writeFile(join(folder, "m.wasm"), wasm);
    // The package has wasm2c as a script only. Giving it a `process` of its own saves starting a second runtime.
    const own = Object.create(process, {
      argv: { value: ["", "wasm2c", join(folder, "m.wasm"), "-n", "m", "-o", join(folder, "m.c")] },
      exitCode: { value: 0, writable: true },
    });
    const run = new Function("Module", "require", "process", "__dirname", `//${await Deno.readTextFile(script)}`);
    await new Promise((postRun, onAbort) => run({ postRun, onAbort }, createRequire(script), own, folder));
    if (own.exitCode !== 0) throw new Error(`wasm2c ended with code ${own.exitCode}`);
    return {
      header: await Deno.readTextFile(join(folder, "m.h")),
      source: await Deno.readTextFile(join(folder, "m.c")),
    };
  } finally {
    await Deno.remove(folder, { recursive: true });
  }
}
