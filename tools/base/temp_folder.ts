import { join } from "@std/path";

/** A temporary folder that holds `files`, removed at the end of the block: `using folder = tempFolder()`. */
export function tempFolder(files: Record<string, string> = {}): Disposable & { path: string } {
  const path = Deno.makeTempDirSync({ prefix: "podium-" });
  for (const [name, text] of Object.entries(files)) Deno.writeTextFileSync(join(path, name), text);
  return { path, [Symbol.dispose]: () => Deno.removeSync(path, { recursive: true }) };
}
